// Keeps the recording sign true on a page that does not follow the game.
const ASK_MS = 2000;
const sign = document.querySelector("#recording");

setInterval(async () => {
  if (document.hidden) return;
  const html = await fetch("/recording").then((response) => response.ok && response.text()).catch(() => null);
  const fresh = html && new DOMParser().parseFromString(html, "text/html").querySelector("#recording");
  if (fresh && fresh.textContent !== sign.textContent) sign.replaceChildren(...fresh.childNodes);
}, ASK_MS);
