// For paper: turn each slide of this page into a copy for each key press. Follows layout.js.
addEventListener("load", () => {
  for (const slide of [...document.querySelectorAll(".cardlib-stage")]) {
    const print = () => fit(slide.parentNode.insertBefore(slide.cloneNode(true), slide));
    const steps = stepsOf(slide);
    for (const node of steps.flat()) node.classList.add("cardlib-later");
    for (const nodes of steps) {
      for (const node of nodes) node.classList.remove("cardlib-later");
      print();
      for (const answer of nodes.flatMap((node) => [...node.querySelectorAll("details:not([open])")])) {
        answer.open = true;
        print();
      }
    }
    slide.remove();
  }
});
