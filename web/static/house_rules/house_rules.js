// As the rules are edited, the server says which settings apply and what the example throws score.
import { parsePage } from "../shared/live.js";

const TYPING_PAUSE_MS = 200; // so that a number being typed makes one request
const editor = document.querySelector("#editor");
let timer;
let latest;

async function tryOut() {
  const request = (latest = fetch("/rules/try", { method: "POST", body: new FormData(editor) }));
  const text = await (await request).text();
  if (request !== latest) return;
  const page = parsePage(text);
  for (const { id, hidden } of page.querySelectorAll("[data-shown]")) document.getElementById(id).hidden = hidden;
  for (const part of page.querySelectorAll("[data-tried]")) document.getElementById(part.id).replaceChildren(...part.childNodes);
}

document.querySelector("#try").hidden = true;
document.addEventListener("input", ({ target }) => {
  if (target.form !== editor) return;
  clearTimeout(timer);
  timer = setTimeout(tryOut, TYPING_PAUSE_MS);
});
// Enter in the example would save the rules.
editor.elements.throw.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
