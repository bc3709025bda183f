// A television shows no controls. As in a video player, the menu comes up for a moment when the screen is touched.
import { closeMenu } from "../shared/menus.js";

const SHOWN_MS = 4000; // time enough to reach Menu
const root = document.documentElement;
const fullScreen = document.querySelector("#full-screen");
let hiding;

function showControls() {
  root.classList.add("touched");
  clearTimeout(hiding);
  hiding = setTimeout(() => root.classList.remove("touched"), SHOWN_MS);
}
for (const event of ["pointermove", "pointerdown", "keydown"]) addEventListener(event, showControls);

fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => {
  closeMenu();
  if (document.fullscreenElement) document.exitFullscreen();
  else root.requestFullscreen();
});
