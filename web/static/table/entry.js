// Entering a throw, by the keypad of dice or by the keyboard. Both write to one text field, and the tray that lies over
// the field draws its text as dice. The keys B, U and R are Bank, Undo and Redo.
import { send } from "../outbox/sender.js";
import { openMenu } from "../shared/menus.js";
import { notify } from "../shared/notices.js";
import { warnIfJustChanged } from "../shared/tap_guard.js";

const field = () => document.querySelector("#dice");
const diceIn = (text) => text.replace(/[^\dsS]/g, "");

function enter(text) {
  field().value = text;
  field().dispatchEvent(new Event("input", { bubbles: true }));
}

function fillTray() {
  const text = field()?.value ?? "";
  const dice = /^[1-6S]{1,8}$/.test(text) ? [...text] : [];
  const shown = dice.map((sign) => Object.assign(document.createElement("span"), { className: `die v${Number(sign) || 0}` }));
  document.querySelector("#tray")?.replaceChildren(...shown);
}
for (const event of ["input", "updated"]) document.addEventListener(event, fillTray);

document.addEventListener("click", ({ target, detail }) => {
  // A button that was tapped lets go of the focus, or Enter would press it again rather than throw.
  if (detail && target.closest("#bar > :not(dialog), .spot")) target.closest("button")?.blur();
  const sign = target.dataset.types;
  if (sign === undefined) return;
  const { value, dataset } = field();
  if (!sign) enter(value.slice(0, -1));
  else if (diceIn(value).length < dataset.most) enter(value + sign);
});

/** Says whether a form may be sent while dice are entered but not thrown. A bank may not, and a total erases them. */
function maySend(form) {
  const kind = form.elements.type?.value;
  if (!field()?.value.trim()) return true;
  if (kind === "score_turn") enter("");
  if (kind !== "bank" && !form.elements.bank) return true;
  notify(`${field().value} has not been thrown yet. Throw it or clear it, and then bank.`);
  return false;
}
document.addEventListener("submit", (event) => maySend(event.target) || event.preventDefault(), { capture: true });

document.addEventListener("keydown", (event) => {
  const elsewhere = event.target.matches("input:not(#dice), select") || openMenu() || document.querySelector("dialog[open]");
  if (elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (["b", "u", "r"].includes(key)) {
    event.preventDefault();
    // A button that is off may be about to come on, by a move that has not been answered. The server knows.
    const button = document.getElementById(`key-${key}`);
    if (button && !event.repeat && !warnIfJustChanged(button) && maySend(button.form)) send(button.form, button);
  } else if (key === "escape" && field()) {
    enter("");
  } else if (/^[\ds]$/.test(key) || (key === "enter" && field()?.value && event.target === document.body)) {
    field()?.focus();
  }
});
