// Keep the notebook's shortcuts, such as "b" for a new cell, away from the controls of a widget.
const CONTROL = ":is(.cardlib-widget :not(input, textarea), .cardlib-canvas, .cardlib-canvas *)";
const NOT_FOR_LAB = "data-lm-suppress-shortcuts";

function guardKeys() {
  const forLab = ({ key, target, ctrlKey, metaKey, altKey, shiftKey }) => {
    if (ctrlKey || metaKey || altKey || (shiftKey && key === "Enter")) return true;
    if (target.matches("select, .noUi-handle")) return false;
    return key.startsWith("Page");
  };
  const onKey = (event) => {
    if (!event.target.matches?.(CONTROL)) return;
    event.forLab = forLab(event);
    const { target } = event;
    target.toggleAttribute(NOT_FOR_LAB, !event.forLab);
    setTimeout(() => target.removeAttribute(NOT_FOR_LAB));
    if (event.key === "Escape") target.closest(".jp-Cell")?.focus({ preventScroll: true });
  };
  // A button that is disabled drops the focus, and all keys with it. The picture takes it instead.
  const disabling = new MutationObserver(([{ target }]) => {
    if (!target.disabled || ![target, document.body].includes(document.activeElement)) return;
    const pictures = target.closest(".cardlib-widget")?.querySelectorAll(".cardlib-canvas") ?? [];
    [...pictures].at(-1)?.dispatchEvent(new Event("cardlib-hold"));
  });
  const onFocus = ({ target }) => {
    disabling.disconnect();
    if (target.matches?.(".cardlib-widget button")) disabling.observe(target, { attributeFilter: ["disabled"] });
  };
  window.addEventListener("keydown", onKey, true);
  window.addEventListener("focusin", onFocus, true);
  return true;
}

window.cardlibGuardsKeys ??= guardKeys(); // each widget loads its own copy of this file

