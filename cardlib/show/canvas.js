// Show the kernel's SVG, and tell the kernel which part was clicked.
function render({ model, el }) {
  el.classList.add("cardlib-canvas");
  const draw = () => {
    const focused = el.contains(document.activeElement) && document.activeElement.dataset.key;
    el.innerHTML = model.get("svg");
    if (focused) el.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  };
  const press = (event) => {
    const part = event.target.closest("[data-key]");
    if (!part || (event.type === "keydown" && ![" ", "Enter"].includes(event.key))) return;
    event.preventDefault();
    event.stopPropagation();
    model.send({ key: part.dataset.key });
  };
  el.addEventListener("click", press);
  el.addEventListener("keydown", press);
  model.on("change:svg", draw);
  draw();
}

export default { render };
