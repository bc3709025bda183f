// The script that every page loads. It starts live updates and the outbox, and has the small things that any page may
// show: the theme's switch, file inputs that send at once, the winner's countdown and the camera's preview.
import "./polyfills.js";
import { openOutbox } from "../outbox/sender.js";
import { goLive } from "./live.js";
import "./wake_lock.js";

const PREVIEW_MS = 250; // enough to aim a camera by, and light on the Wi-Fi
const TICK_MS = 500; // twice a second, so that the countdown skips no second
const root = document.documentElement;
if (localStorage.theme) root.dataset.theme = localStorage.theme;
document.querySelector("#theme").addEventListener("click", () => {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = localStorage.theme = dark ? "light" : "dark";
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-sends]") && target.files.length) target.form.requestSubmit();
});

let reign = { seconds: null, ends: 0 };
/** Counts the winner's reign down from the seconds that the server last gave. At 0, CSS hides what belongs to it. */
function countDown() {
  const timer = document.querySelector("[data-seconds]");
  const seconds = timer?.dataset.seconds;
  if (seconds !== reign.seconds) reign = { seconds, ends: Date.now() + 1000 * seconds };
  const left = Math.max(0, Math.round((reign.ends - Date.now()) / 1000));
  if (timer) timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  root.classList.toggle("reign-over", left === 0);
}
setInterval(countDown, TICK_MS);
document.addEventListener("updated", countDown);
countDown();

const addresses = new WeakMap(); // each preview's own, since its src becomes that of a blob
/** Fetches the preview one picture at a time. A stream would take one of the six connections that a browser allows. */
async function refreshPreview() {
  const image = document.querySelector("img[data-refresh]");
  if (image && !document.hidden) {
    if (!addresses.has(image)) addresses.set(image, image.src);
    const picture = await fetch(addresses.get(image)).then((r) => r.status === 200 && r.blob()).catch(() => null);
    if (picture) {
      URL.revokeObjectURL(image.src);
      image.src = URL.createObjectURL(picture);
    }
  }
  setTimeout(refreshPreview, PREVIEW_MS);
}

if (document.body.dataset.changeCount) {
  goLive();
  refreshPreview();
}
openOutbox(); // on every page, since the one before may have left taps waiting
