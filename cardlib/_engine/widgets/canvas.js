// Show the kernel's SVG, and tell the kernel which part was clicked.
// A picture is one tab stop, and the arrow keys move among its parts.

// The parts of a picture and where they lie in it, in reading order.
function partsOf(el) {
  const origin = el.firstElementChild?.getBoundingClientRect();
  const parts = [...el.querySelectorAll("[data-key]")].map((node) => {
    const box = node.firstElementChild.getBoundingClientRect();
    const x = box.x - origin.x + box.width / 2;
    const y = Math.round(box.y - origin.y + box.height / 2);
    return { node, key: node.dataset.key, x, y, width: box.width };
  });
  return parts.sort((a, b) => a.y - b.y || a.x - b.x);
}

// The part closest to another, preferring those in its column.
function nearest(parts, to) {
  const distance = ({ x, y, width }) => {
    const across = Math.abs(x - to.x);
    return Math.abs(y - to.y) + across / 100 + 2 * Math.max(0, across - (width + to.width) / 2 + 1);
  };
  return parts.reduce((best, part) => (distance(part) < distance(best) ? part : best), parts[0]);
}

const MOVES = {
  ArrowLeft: (parts, i) => parts[i - 1],
  ArrowRight: (parts, i) => parts[i + 1],
  ArrowUp: (parts, i) => nearest(parts.filter(({ y }) => y < parts[i].y), parts[i]),
  ArrowDown: (parts, i) => nearest(parts.filter(({ y }) => y > parts[i].y), parts[i]),
  Home: (parts) => parts[0],
  End: (parts) => parts.at(-1),
};

function render({ model, el }) {
  el.classList.add("cardlib-canvas");
  el.setAttribute("role", "group");
  el.setAttribute("aria-label", "Picture. Arrow keys move, and Enter chooses.");
  let last; // the part that last had the focus
  let holding = false; // the picture is taking the focus itself, and not for a part

  const hold = () => {
    holding = true;
    el.focus({ preventScroll: true });
    holding = false;
  };
  const enter = () => {
    const parts = partsOf(el);
    const part = last ? (parts.find(({ key }) => key === last.key) ?? nearest(parts, last)) : parts[0];
    if (part) part.node.focus({ preventScroll: true });
    else hold();
  };
  // While a part has the focus the picture is no tab stop, so that Shift+Tab can leave it.
  const setTabStop = (inside) => (el.tabIndex = !inside && el.querySelector("[data-key]") ? 0 : -1);
  const draw = () => {
    const inside = el.contains(document.activeElement);
    const onPart = inside && document.activeElement !== el;
    el.innerHTML = model.get("svg");
    el.style.setProperty("--cardlib-width", `${el.firstElementChild?.getAttribute("width") ?? 0}px`);
    if (onPart) enter();
    setTabStop(inside);
  };
  const press = (event, again) => {
    const part = event.target.closest("[data-key]");
    if (!part) return;
    event.preventDefault();
    event.stopPropagation();
    if (!again) model.send({ key: part.dataset.key });
  };

  el.addEventListener("cardlib-hold", hold);
  el.addEventListener("cardlib-reveal", () => model.send({ reveal: true })); // from the slide show
  el.addEventListener("focusin", ({ target }) => {
    setTabStop(true);
    if (target !== el) last = partsOf(el).find(({ node }) => node === target);
    else if (!holding) enter();
  });
  el.addEventListener("focusout", () => setTabStop(false));
  // A double click is one move. In the card picker, quick clicks are meant to add up.
  el.addEventListener("click", (event) => press(event, event.detail > 1 && !el.closest(".cardlib-picker")));
  el.addEventListener("keydown", (event) => {
    if (event.forLab) return;
    if ([" ", "Enter"].includes(event.key)) return press(event, event.repeat);
    const parts = partsOf(el);
    if (!MOVES[event.key] || !parts.length) return;
    event.preventDefault();
    event.stopPropagation();
    const i = parts.findIndex(({ node }) => node === event.target);
    if (i < 0) enter();
    else MOVES[event.key](parts, i)?.node.focus();
  });
  model.on("change:svg", draw);
  draw();
}

export default { render };
