// The spoken caller. The server writes the words for each move into #call, and this speaks them once, when the game's
// version changes. It uses only voices that run on the device.
import { askForTap, onUserGesture } from "../shared/user_gesture.js";

const button = document.querySelector("#caller");
const call = () => document.querySelector("#call");
const move = () => `${call().dataset.game} ${call().dataset.version}`;
let called = move();
let hasSpoken = false;

const isEnglish = (language) => language.startsWith("en");

/** Returns the default voice if it speaks English, as the calls do. Null lets the browser pick, if no voice is remote. */
function voiceFor(language, local, anyRemote) {
  const english = local.filter((voice) => isEnglish(voice.lang));
  const defaults = english.filter((voice) => voice.default);
  if (defaults.length === 1) return defaults[0]; // Safari calls every voice the default
  if (!anyRemote) return null;
  return english.find((voice) => voice.lang === language) ?? english[0] ?? local.find((voice) => voice.default) ?? local[0];
}

function utter(text) {
  if (!localStorage.caller) return;
  const utterance = new SpeechSynthesisUtterance(text);
  const voices = speechSynthesis.getVoices();
  // Some browsers' voices send their text to a server.
  const local = voices.filter((voice) => voice.localService);
  if (voices.length && !local.length) return;
  const language = navigator.languages.find(isEnglish) ?? "en-US";
  utterance.voice = voiceFor(language, local, local.length < voices.length);
  utterance.lang = utterance.voice?.lang ?? language;
  utterance.onstart = () => (hasSpoken = true);
  utterance.onerror = ({ error }) => text && error === "not-allowed" && askForTap();
  speechSynthesis.speak(utterance);
  // An iPhone refuses without a word.
  if (text && voices.length && !speechSynthesis.speaking && !speechSynthesis.pending) askForTap();
}

function speak(text) {
  // Whatever is still being said may be a total that has just been corrected.
  speechSynthesis.cancel();
  utter(text);
}

if ("speechSynthesis" in window) {
  speechSynthesis.getVoices();
  button.hidden = false;
  button.ariaPressed = Boolean(localStorage.caller);
  button.addEventListener("click", () => {
    localStorage.caller = localStorage.caller ? "" : "on";
    button.ariaPressed = Boolean(localStorage.caller);
    speak("The caller is on.");
  });
  onUserGesture(() => hasSpoken || utter("")); // the caller stays on from page to page, but each page needs its own tap
  document.addEventListener("updated", () => {
    if (move() === called) return;
    called = move();
    if (call().textContent) speak(call().textContent);
  });
}
