// Keeps a tap from landing on what it was not meant for: the second half of a double tap, a tap on a button that
// another screen's move has just changed or moved, and a tap that only dismisses a menu.
import { menuOf, openMenu } from "./menus.js";
import { notify } from "./notices.js";

const DOUBLE_TAP_MS = 450;
const REACTION_MS = 500; // nobody can have read a button that is newer than this
const MOVED_PIXELS = 20;
const settling = new WeakMap();

/** Cover the spot that was tapped. It lasts into the next page, where Start has become some other button. */
function shield({ x, y, until }, within) {
  if (until <= Date.now()) return;
  const cover = Object.assign(document.createElement("span"), { className: "shield" });
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
  within.append(cover);
  setTimeout(() => cover.remove(), until - Date.now());
}

function settle(button, warns) {
  clearTimeout(settling.get(button)?.timer);
  button.ariaDisabled = "true";
  const timer = setTimeout(() => (button.ariaDisabled = null), REACTION_MS);
  settling.set(button, { timer, warns });
}

function meaningOf(button) {
  const fields = [...button.form.querySelectorAll("input[type=hidden]:not([name=version], [name=tap])")];
  return [button.form.getAttribute("action"), button.value, ...fields.map(({ value }) => value)].join();
}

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
 * Run a redraw. Buttons that somebody else's move has changed or moved take no tap for a moment. Nor does a die that
 * one's own tap has just taken along, since people tap each die of a triple.
 */
export function steadily(redraw, byThisScreen) {
  const before = buttons();
  redraw();
  for (const [button, now] of buttons()) {
    const was = before.get(button);
    const moved = !was || Math.hypot(now.x - was.x, now.y - was.y) > MOVED_PIXELS;
    const changed = was && !was.off && was.meaning !== now.meaning;
    if (byThisScreen ? changed && button.ariaPressed : changed || moved) settle(button, !byThisScreen);
  }
}

/** Says so, if it is another screen's move that keeps this button from taking a tap. */
export function isUnsettled(button) {
  const unsettled = Boolean(button.ariaDisabled && settling.get(button)?.warns);
  if (unsettled) notify("The game moved on just then. Look, and tap again if you still mean it.");
  return unsettled;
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
  if ((dismissing && byPointer) || isUnsettled(control) || control.ariaDisabled) {
    event.preventDefault();
    event.stopPropagation();
  } else if (byPointer && !control.matches("[data-types]")) {
    const tap = { x: event.clientX, y: event.clientY, until: Date.now() + DOUBLE_TAP_MS };
    const opens = control.getAttribute("popovertargetaction") !== "hide" && menuOf(control);
    const staysOpen = !control.form && !menuOf(control) && control.closest("dialog");
    shield(tap, opens || staysOpen || document.body);
    sessionStorage.tap = JSON.stringify(tap);
  }
}, { capture: true });

if (sessionStorage.tap) shield(JSON.parse(sessionStorage.tap), document.body);
