// Keeps the screen on while a game is being played.
let held = null; // the promise of a lock

async function stayAwake() {
  const wanted = !document.hidden && document.querySelector("#playing[data-awake]");
  if (wanted && !held) {
    const asked = (held = navigator.wakeLock.request("screen").catch(() => null));
    const forget = () => held === asked && (held = null);
    const lock = await asked;
    // A browser lets go by itself when the page is hidden or the battery is low.
    if (lock) lock.addEventListener("release", forget);
    else forget();
  } else if (!wanted && held) {
    const asked = held;
    held = null;
    (await asked)?.release();
  }
}

if (navigator.wakeLock) {
  // Safari grants it only after a tap.
  for (const event of ["updated", "visibilitychange", "click"]) document.addEventListener(event, stayAwake);
  stayAwake();
}
