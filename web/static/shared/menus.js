// A menu is a <dialog popover>, which opens without JavaScript. Before Safari 17 and Firefox 125 there are no
// popovers, and it is opened as a dialog instead.
const hasPopovers = "popover" in HTMLElement.prototype;

export const openMenu = () => document.querySelector(hasPopovers ? ":popover-open" : "dialog[open]");

/** Returns the menu that a button opens or closes, if any. */
export const menuOf = (button) => document.getElementById(button.getAttribute("popovertarget"));

export function closeMenu() {
  if (hasPopovers) openMenu()?.hidePopover();
  else openMenu()?.close();
}

export function onMenuClosed(listener) {
  const closed = ({ target }) => target.matches("dialog") && target !== openMenu() && listener(target);
  document.addEventListener(hasPopovers ? "toggle" : "close", closed, { capture: true });
}

function isBeside(menu, { clientX: x, clientY: y }) {
  const { left, top, right, bottom } = menu.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

if (!hasPopovers) {
  document.addEventListener("click", (event) => {
    const open = openMenu();
    const button = event.target.closest("[popovertarget]");
    if (button && !open) menuOf(button).showModal();
    else if (button || (event.target === open && isBeside(open, event))) closeMenu();
  });
}
