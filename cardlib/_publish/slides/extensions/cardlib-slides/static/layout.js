// One slide of 1280 × 720, live or on paper.
// The slide's parts are its children of class "cardlib-text" or "cardlib-picture".

const WIDTH = 1200, HEIGHT = 664, GAP = 14; // inside the margins
const TYPE = [34, 32, 30, 28, 26, 24, 22, 20, 18, 16]; // pixels
const ROOMY = 24; // type is made smaller than this only if a picture would have to shrink
const MOST_ZOOM = 2.2, MOST_BESIDE = 640;

// What each key press brings on: a fragment with the parts after it, or one item of a numbered list.
export function stepsOf(stage) {
  const steps = [[]];
  for (const part of stage.querySelectorAll(":scope > :is(.cardlib-text, .cardlib-picture)")) {
    if (part.matches(".cardlib-step")) steps.push([]);
    steps.at(-1).push(part);
    const items = part.matches(".cardlib-text") ? [...part.querySelectorAll("ol > li, ol ~ *")] : [];
    if (items[0] && !items[0].parentElement.previousElementSibling) items.shift();
    steps.push(...items.map((item) => [item]));
  }
  return steps;
}

// Choose the largest type that fits, with pictures that fill the rest.
export function fit(stage) {
  const parts = (kind) => [...stage.querySelectorAll(`:scope > .cardlib-${kind}`)];
  const texts = parts("text"), pictures = parts("picture");
  const height = (nodes) => nodes.reduce((sum, node) => sum + node.offsetHeight + GAP, 0);
  const arrange = ({ type, column = 0, zoom = 1 }) => {
    stage.classList.toggle("cardlib-beside", column > 0);
    for (const [name, value] of Object.entries({ type: `${type}px`, column: `${column}px`, zoom }))
      stage.style.setProperty(`--cardlib-${name}`, value);
  };

  arrange({ type: TYPE[0] });
  const wide = Math.max(1, ...pictures.map((node) => node.offsetWidth));
  const tall = Math.max(1, height(pictures));
  const fits = (layout) => {
    arrange(layout);
    return HEIGHT + GAP - height(texts) * (texts.every((n) => n.scrollWidth <= n.clientWidth + 1) ? 1 : 9);
  };
  const stacked = (type) => {
    const room = fits({ type });
    const zoom = pictures.length ? Math.min(MOST_ZOOM, WIDTH / wide, room / tall) : MOST_ZOOM;
    return { type, zoom: room < 0 ? 0 : zoom };
  };
  const beside = (type) => {
    const zoom = Math.min(MOST_ZOOM, MOST_BESIDE / wide, HEIGHT / tall);
    const column = Math.round(zoom * wide) + 36;
    return { type, column, zoom: pictures.length === 1 && fits({ type, column }) >= 0 ? zoom : 0 };
  };
  // Steps that come one at a time stand beside their picture, unless it is too wide for that.
  const steps = texts.some((node) => node.matches(".cardlib-step") || node.querySelector("ol"));
  const layouts = TYPE.flatMap((type) => [stacked(type), beside(type)]);
  const worth = ({ type, zoom, column }) =>
    Math.min(zoom, 1.35) * Math.min(type / ROOMY, 1) ** 1.2 * (1 + type / 120 + zoom / 50) *
    (column ? (steps && zoom >= 0.9 ? 1.35 : 0.95) : 1);
  const best = layouts.reduce((one, other) => (worth(other) > worth(one) ? other : one));
  arrange(best.zoom > 0 ? best : { type: TYPE.at(-1) }); // what cannot fit must scroll
}
