// Optimistic updates. While a screen's taps wait in the outbox, the table that it shows is behind them. This keeps its
// controls right for what comes next: Bank comes on after a waiting throw, labels that may be untrue by now are hidden,
// and a die shows its hold. A button that the server drew disabled is marked data-off.
import { waitingTaps } from "../outbox/sender.js";
import { onMenuClosed, openMenu } from "../shared/menus.js";

const ENDS_A_TURN = ["bank", "score_turn", "skip"];
const fieldsOf = (tap) => Object.fromEntries(tap.fields);

/** Returns the waiting taps that are actions in this game. */
function waitingActions() {
  const action = document.querySelector("#key-u").form.getAttribute("action");
  return waitingTaps().filter((tap) => tap.lane && tap.url.split("?")[0] === action.split("?")[0]);
}

/** Enables the buttons that waiting taps may make legal. If one turns out not to be, the server refuses it in words. */
function switchButtons(taps) {
  const moves = taps.filter((tap) => !tap.lane.startsWith("hits"));
  for (const button of document.querySelectorAll("#key-b, #bar button.zonk, #bar .total-button")) {
    button.disabled = !moves.length && "off" in button.dataset;
  }
  const [bank, undo] = ["#key-b", "#key-u"].map((id) => document.querySelector(id));
  if (bank && moves.length) bank.disabled = ENDS_A_TURN.includes(fieldsOf(moves.at(-1)).type);
  undo.disabled = !taps.length && "off" in undo.dataset;
}

/** Shows each die as its waiting tap will leave it, and makes its next tap do the opposite. */
function showHolds(taps) {
  const holds = taps.map(fieldsOf).filter(({ type }) => type === "hold_die");
  for (const die of document.querySelectorAll(".spot .scoring")) {
    const { about, place, held } = die.form.elements;
    const last = holds.filter((hold) => hold.about === about.value && hold.place === place.value).pop();
    const isHeld = last ? last.held === "on" : die.ariaPressed === "true";
    die.classList.toggle("held", isHeld);
    held.value = isHeld ? "off" : "on";
  }
}

function update() {
  const taps = waitingActions();
  switchButtons(taps);
  showHolds(taps);
  // An open menu is not redrawn, so what it says stays in doubt until it closes.
  if (taps.length || !openMenu()) document.documentElement.classList.toggle("taps-waiting", taps.length > 0);
}

for (const event of ["outbox", "updated"]) document.addEventListener(event, update);
onMenuClosed(update);
update();
