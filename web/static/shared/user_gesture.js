// Safari keeps the screen on, plays sounds and speaks only for a page that has asked for it during a user gesture. So
// scripts ask again at each gesture, and a screen that nobody touches can show a request for one tap.
const request = document.querySelector("#tap-once");

export function onUserGesture(listener) {
  // An iPhone sends no click for a tap on plain text.
  for (const event of ["click", "touchend", "keydown"]) addEventListener(event, listener, { capture: true });
}

export function askForTap() {
  request.hidden = false;
}

onUserGesture(() => (request.hidden = true));
