// What every page gets from JavaScript. Each page also works without it.
import "./polyfills.js";
import { openOutbox } from "../outbox/sender.js";
import { goLive } from "./live.js";
import "./wake_lock.js";

const PREVIEW_MS = 250;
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
function countDown() {
  const timer = document.querySelector("[data-seconds]");
  const seconds = timer?.dataset.seconds;
  if (seconds !== reign.seconds) reign = { seconds, ends: Date.now() + 1000 * seconds };
  const left = Math.max(0, Math.round((reign.ends - Date.now()) / 1000));
  if (timer) timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  root.classList.toggle("reign-over", left === 0);
}
setInterval(countDown, 500);
document.addEventListener("updated", countDown);
countDown();

// Single pictures rather than a stream: a browser allows a host only six connections.
const addresses = new WeakMap();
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
