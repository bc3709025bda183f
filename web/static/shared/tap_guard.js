// Keeps a tap from landing on what it was not meant for. There are three such taps:
//
// The second half of a double tap lands on a shield, a small element that covers the spot for a moment. A tap on a
// button that another screen's move has just changed or moved finds it aria-disabled for a moment. A tap that dismisses
// a menu is stopped before it reaches what lies behind.
import { menuOf, openMenu } from "./menus.js";
import { notify } from "./notices.js";

const DOUBLE_TAP_MS = 450; // about what operating systems allow a double click
const REACTION_MS = 500; // nobody can have read a button that is newer than this
const MOVED_PIXELS = 20; // less than half a button, so a finger that was on its way still lands on it
const suspended = new WeakMap();

/** Covers the spot that was tapped. It lasts into the next page, where Start has become some other button. */
function shield({ x, y, until }, within) {
  if (until <= Date.now()) return;
  const cover = Object.assign(document.createElement("span"), { className: "shield" });
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
  within.append(cover);
  setTimeout(() => cover.remove(), until - Date.now());
}

/** Makes a button take no tap for a moment. With `warns`, a tap on it is answered with a notice. */
function suspend(button, warns) {
  clearTimeout(suspended.get(button)?.timer);
  button.ariaDisabled = "true";
  const timer = setTimeout(() => (button.ariaDisabled = null), REACTION_MS);
  suspended.set(button, { timer, warns });
}

/** Returns what a button would send, without the fields that change at every move. */
function meaningOf(button) {
  const fields = [...button.form.querySelectorAll("input[type=hidden]:not([name=version], [name=tap])")];
  return [button.form.getAttribute("action"), button.value, ...fields.map(({ value }) => value)].join();
}

/** Returns each visible button that sends a form, with its place and its meaning. */
function buttons() {
  const sending = [...document.querySelectorAll("[data-live] form[method=post] button:not([type=button])")];
  // What is typed takes care of its own subject.
  const seen = sending.filter((button) => button.checkVisibility() && !button.form.querySelector("input[id]"));
  return new Map(seen.map((button) => {
    const { x, y } = button.getBoundingClientRect();
    return [button, { x, y, meaning: meaningOf(button), off: button.disabled }];
  }));
}

/**
 * Runs a redraw. Buttons that somebody else's move has changed or moved take no tap for a moment. Nor does a die that
 * one's own tap has just taken along, since people tap each die of a triple.
 */
export function guardRedraw(redraw, byThisScreen) {
  const before = buttons();
  redraw();
  for (const [button, now] of buttons()) {
    const was = before.get(button);
    const moved = !was || Math.hypot(now.x - was.x, now.y - was.y) > MOVED_PIXELS;
    const changed = was && !was.off && was.meaning !== now.meaning;
    if (byThisScreen ? changed && button.ariaPressed : changed || moved) suspend(button, !byThisScreen);
  }
}

/** Shows a notice if another screen's move keeps this button from taking a tap, and returns whether it does. */
export function warnIfJustChanged(button) {
  const justChanged = Boolean(button.ariaDisabled && suspended.get(button)?.warns);
  if (justChanged) notify("The game moved on just then. Look, and tap again if you still mean it.");
  return justChanged;
}

let dismissing = false;
addEventListener("pointerdown", ({ target }) => {
  const open = openMenu();
  dismissing = Boolean(open) && !open.contains(target);
}, { capture: true });

addEventListener("click", (event) => {
  const control = event.target.closest("button, a");
  const byPointer = event.detail > 0;
  if (!control) return;
  if ((dismissing && byPointer) || warnIfJustChanged(control) || control.ariaDisabled) {
    event.preventDefault();
    event.stopPropagation();
  } else if (byPointer && !control.matches("[data-types]")) {
    const tap = { x: event.clientX, y: event.clientY, until: Date.now() + DOUBLE_TAP_MS };
    // A menu lies above the whole page, so the shield goes into one that will be open.
    const opens = control.getAttribute("popovertargetaction") !== "hide" && menuOf(control);
    const staysOpen = !control.form && !menuOf(control) && control.closest("dialog");
    shield(tap, opens || staysOpen || document.body);
    sessionStorage.tap = JSON.stringify(tap);
  }
}, { capture: true });

if (sessionStorage.tap) shield(JSON.parse(sessionStorage.tap), document.body);
