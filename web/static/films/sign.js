// Keeps the recording sign true on a page that does not follow the game.
import { parsePage } from "../shared/live.js";

const ASK_MS = 2000; // the longest that a recording may run unannounced on such a page
const sign = document.querySelector("#recording");

setInterval(async () => {
  if (document.hidden) return;
  const html = await fetch("/recording").then((response) => response.ok && response.text()).catch(() => null);
  const latest = html && parsePage(html).querySelector("#recording");
  if (latest && latest.textContent !== sign.textContent) sign.replaceChildren(...latest.childNodes);
}, ASK_MS);
