// The sheet opens at its latest round, and stays there as it grows unless somebody has scrolled back.
const grid = document.querySelector("#grid");
let atEnd = true;

function showLatest() {
  if (atEnd) grid.scrollTop = grid.scrollHeight;
}
grid.addEventListener("scroll", () => (atEnd = grid.scrollHeight - grid.scrollTop - grid.clientHeight < 8));
document.addEventListener("updated", showLatest);
document.fonts.ready.then(showLatest);
grid.querySelector(".now")?.scrollIntoView({ block: "nearest", inline: "center" });
showLatest();
