// A soft chime for each new question of the camera's, so that nobody need look up to know of it.
const SETTLE_MS = 2000; // a late die often answers one before anybody could
const NOTES_HZ = [659, 880];
const NOTE_SECONDS = 0.18;
const FADE_SECONDS = 0.9;
const LOUDNESS = 0.12;

const open = () => document.querySelector("#doubts").dataset.questions.split(" ").filter(Boolean);
const known = new Set(open());
let audio;

function chime() {
  if (audio.state !== "running") return; // a browser stays silent until its page is tapped
  NOTES_HZ.forEach((frequency, place) => {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const [tone, fade] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    fade.gain.setValueAtTime(LOUDNESS, start);
    fade.gain.exponentialRampToValueAtTime(LOUDNESS / 100, start + FADE_SECONDS);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + FADE_SECONDS);
  });
}

if ("AudioContext" in window) {
  const wake = () => (audio ??= new AudioContext()).resume();
  for (const event of ["click", "keydown"]) document.addEventListener(event, wake);
  document.addEventListener("updated", () => {
    const fresh = open().filter((id) => !known.has(id));
    if (!fresh.length) return;
    for (const id of fresh) known.add(id);
    wake();
    setTimeout(() => open().some((id) => fresh.includes(id)) && chime(), SETTLE_MS);
  });
}
