// Where the scores have to scroll, the player on turn is brought into view each time that the turn passes.
let shown;

function showThrower() {
  const lit = document.querySelector("#scores .lit");
  if (!lit || lit.id === shown) return;
  shown = lit.id;
  const list = lit.parentElement;
  const [row, frame] = [lit, list].map((each) => each.getBoundingClientRect());
  list.scrollTop += Math.min(0, row.top - frame.top) + Math.max(0, row.bottom - frame.bottom);
}

document.addEventListener("updated", showThrower);
// Their room changes with the screen, the typeface, and a question that takes up the felt.
new ResizeObserver(() => {
  shown = null;
  showThrower();
}).observe(document.querySelector("#scores"));
