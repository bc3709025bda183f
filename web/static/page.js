// What every page gets from JavaScript. Each page also works without it.
import { goLive } from "./live.js";

const root = document.documentElement;
const themeButton = document.querySelector("#theme");
if (localStorage.theme) root.dataset.theme = localStorage.theme;
themeButton.hidden = false;
themeButton.addEventListener("click", () => {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = localStorage.theme = dark ? "light" : "dark";
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-sends]") && target.files.length) target.form.requestSubmit();
});

const deadlines = new WeakMap();
setInterval(() => {
  for (const timer of document.querySelectorAll("[data-seconds]")) {
    if (!deadlines.has(timer)) deadlines.set(timer, Date.now() + 1000 * timer.dataset.seconds);
    const left = Math.max(0, Math.round((deadlines.get(timer) - Date.now()) / 1000));
    timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}, 500);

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
  setTimeout(refreshPreview, 250);
}

if (document.body.dataset.pulse) {
  goLive();
  refreshPreview();
}
