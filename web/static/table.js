// Keyboard play, following a rematch, and the spoken caller.
import { inTurn, submit } from "./live.js";

function press(id) {
  inTurn(() => {
    const button = document.getElementById(id);
    return button && !button.disabled && submit(button.form, button);
  });
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not(#dice, [type=file]), select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  const field = document.querySelector("#dice");
  if (["b", "u", "r"].includes(key)) {
    event.preventDefault();
    press(`key-${key}`);
  } else if (/^[\ds]$/.test(key)) {
    field?.focus();
  }
});

document.addEventListener("submit", (event) => {
  const field = event.target.querySelector("#dice");
  if (!field) return;
  event.preventDefault();
  const typed = field.value;
  field.value = "";
  inTurn(() => {
    if (document.getElementById(`off-${typed.trim()}`)) return press(`off-${typed.trim()}`);
    const current = document.querySelector("#dice");
    if (!current) return;
    const typedSince = current.value;
    current.value = typed;
    const sent = submit(current.form);
    current.value = typedSince;
    return sent;
  });
}, { capture: true });

// When one screen starts the rematch, the others follow it there.
let lookingBack = document.querySelector("#next-game");
document.addEventListener("updated", () => {
  const next = document.querySelector("#next-game");
  if (next && !lookingBack) location.assign(next.href);
  lookingBack = next;
});

const caller = document.querySelector("#caller");
const call = () => document.querySelector("#call");
let called = call().dataset.version;

function speak(text) {
  // Whatever is still being said may be a total that has just been corrected.
  speechSynthesis.cancel();
  if (!text || !localStorage.caller) return;
  const utterance = new SpeechSynthesisUtterance(text);
  const voices = speechSynthesis.getVoices();
  // Some browsers' voices send their text to a server.
  const local = voices.filter((voice) => voice.localService);
  if (voices.length && !local.length) return;
  utterance.voice = local.find((voice) => voice.lang.startsWith("en")) ?? local[0] ?? null;
  speechSynthesis.speak(utterance);
}

if ("speechSynthesis" in window) {
  speechSynthesis.getVoices();
  caller.hidden = false;
  caller.ariaPressed = Boolean(localStorage.caller);
  caller.addEventListener("click", () => {
    localStorage.caller = localStorage.caller ? "" : "on";
    caller.ariaPressed = Boolean(localStorage.caller);
    speak("The caller is on.");
  });
  document.addEventListener("updated", () => {
    if (!call() || call().dataset.version === called) return;
    called = call().dataset.version;
    speak(call().textContent);
  });
}
