// Safari keeps the screen on, and speaks, only for a page that has asked for it during a tap.
const request = document.querySelector("#tap-once");

export function onTap(listener) {
  // An iPhone sends no click for a tap on plain text.
  for (const event of ["click", "touchend", "keydown"]) addEventListener(event, listener, { capture: true });
}

export function askForTap() {
  request.hidden = false;
}

onTap(() => (request.hidden = true));
