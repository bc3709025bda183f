// Plays a sound for each table event that is new to this page, so that nobody need look up.
// Those that the page was loaded with count as heard, so neither a reload nor a reconnect plays one twice.
import { askForTap, onUserGesture } from "../shared/user_gesture.js";
import { play, TUNES } from "./tunes.js";

const SETTLE_MS = 2000; // a late die often answers a question before anybody could
const MOST_AT_ONCE = 5; // as many as one move makes. A screen that was cut off does not play all that it missed
const MOST_BEHIND_SECONDS = 3; // quick play does not wait for the sounds before it
const WAKING_MS = 500; // a browser that is going to allow sound has done so by then

const button = document.querySelector("#sounds");
const events = () => [...document.querySelector("#events").children];
const openQuestions = () => document.querySelector("#events").dataset.questions.split(" ");
const isOn = () => localStorage.sounds !== "off";
const heard = new Set(events().map(({ id }) => id));
let audio;
let quietFrom = 0; // when the sounds that are queued will have ended, on the audio clock

function wake() {
  if (isOn()) (audio ??= new AudioContext()).resume();
}

function sound(type) {
  if (!isOn() || audio?.state !== "running") return; // a browser stays silent until its page is tapped
  const now = audio.currentTime;
  quietFrom = play(audio, TUNES[type], quietFrom > now + MOST_BEHIND_SECONDS ? now : Math.max(now, quietFrom));
}

function soundIfStillOpen(question) {
  setTimeout(() => openQuestions().includes(question) && sound("question"), SETTLE_MS);
}

function soundWhatIsNew() {
  const unheard = events().filter(({ id }) => !heard.has(id));
  for (const { id } of unheard) heard.add(id);
  const types = unheard.map(({ value }) => value).filter((type) => type in TUNES);
  for (const type of types.slice(-MOST_AT_ONCE)) {
    if (type === "question") soundIfStillOpen(openQuestions().at(-1));
    else sound(type);
  }
}

if ("AudioContext" in window) {
  button.hidden = false;
  button.ariaPressed = isOn();
  button.addEventListener("click", () => {
    localStorage.sounds = isOn() ? "off" : "on";
    button.ariaPressed = isOn();
    wake();
    audio?.resume().then(() => sound("bank"));
  });
  onUserGesture(wake);
  wake(); // most browsers allow it if the page before was tapped
  document.addEventListener("updated", soundWhatIsNew);
  // Whoever plays on a screen taps it anyway. A television has to ask.
  if (document.querySelector("#tv")) setTimeout(() => isOn() && audio.state !== "running" && askForTap(), WAKING_MS);
}
