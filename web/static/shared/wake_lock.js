// Keeps the screen on while a game is being played, or this browser is the camera.
import { askForTap, onUserGesture } from "./user_gesture.js";

let lock = null;
let asking = null; // the request that is under way
let filming = false;
let tapHelps = true; // false once the lock was refused even during a tap

export const isAwake = () => Boolean(lock);
const isWanted = () => !document.hidden && (filming || Boolean(document.querySelector("#playing[data-awake]")));

async function take() {
  const granted = (lock = await navigator.wakeLock.request("screen").catch(() => null));
  // A browser lets go by itself when the page is hidden or the battery is low.
  granted?.addEventListener("release", () => lock === granted && (lock = null));
  asking = null;
}

/** Takes or releases the lock, as is wanted now. Returns whether the browser refused it. */
async function stayAwake() {
  if (!navigator.wakeLock) return false;
  if (isWanted() && !lock) await (asking ??= take());
  if (isWanted()) return !lock;
  lock?.release();
  lock = null;
  return false;
}

export function setFilming(is) {
  filming = is;
  stayAwake();
}

onUserGesture(async () => (tapHelps = !(await stayAwake())));
// Whoever plays on this screen taps it anyway. One that only shows the game has to ask.
document.addEventListener("updated", async () => (await stayAwake()) && tapHelps && askForTap());
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
