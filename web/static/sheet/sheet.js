// The sheet opens at its latest round and the player on turn, and follows both unless somebody has scrolled back.
const AT_END_PIXELS = 8; // a zoomed page never scrolls quite to its end
const grid = document.querySelector("#grid");
let atEnd = true;
let column; // of the player on turn

function showLatest() {
  if (!atEnd) return;
  grid.scrollTop = grid.scrollHeight;
  const now = grid.querySelector(".now")?.closest("td");
  if (!now || now.cellIndex === column) return;
  column = now.cellIndex;
  grid.scrollLeft = now.offsetLeft + now.offsetWidth / 2 - grid.clientWidth / 2;
}
grid.addEventListener("scroll", () => (atEnd = grid.scrollHeight - grid.scrollTop - grid.clientHeight < AT_END_PIXELS));
document.addEventListener("updated", showLatest);
// Its columns move with the screen's width, and as the typeface arrives.
new ResizeObserver(() => {
  column = null;
  showLatest();
}).observe(grid);
document.fonts.ready.then(showLatest);
