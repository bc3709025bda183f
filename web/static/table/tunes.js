// The sounds, as notes for oscillators. Each has its own shape and timbre, so that it is known without a look.
const LOUDNESS = 0.2; // so that the fanfare's chord does not clip
const FADES_TO = 1 / 50; // of a note's gain. An exponential ramp cannot reach 0
const ATTACK_SECONDS = 0.006; // any less clicks

const note = (hz, at, seconds, wave = "sine", gain = 1, toHz = hz) => ({ hz, at, seconds, wave, gain, toHz });
const run = (pitches, step, ...rest) => pitches.map((hz, place) => note(hz, place * step, ...rest));

/** The notes to play, by the type of table event. */
export const TUNES = {
  // Two dry knocks, as of dice on wood.
  throw: [note(900, 0, 0.05, "triangle", 1, 450), note(700, 0.07, 0.06, "triangle", 0.8, 350)],
  // A quick, bright run upwards.
  clear: run([784, 988, 1175, 1568, 1976], 0.055, 0.25, "triangle", 0.7),
  // A trombone that gives up.
  zonk: [note(233, 0, 0.24, "sawtooth", 0.6, 220), note(208, 0.22, 0.6, "sawtooth", 0.7, 131)],
  // A coin in the till.
  bank: [note(988, 0, 0.09, "square", 0.35), note(1319, 0.08, 0.45, "square", 0.35)],
  // Three bubbles.
  hit: [260, 330, 420].map((hz, place) => note(hz, place * 0.12, 0.13, "sine", 1.4, hz * 2.2)),
  // A soft doorbell that rises, as a question does.
  question: run([659, 880], 0.18, 0.9, "sine", 0.6),
  // A fanfare, which ends on a chord.
  win: [
    ...run([392, 523, 659], 0.13, 0.2, "sawtooth", 0.45),
    ...[523, 659, 784, 1047].map((hz) => note(hz, 0.42, 1.1, "triangle", 0.6)),
  ],
};

/** Plays a tune from that moment on the context's clock, and returns the moment at which it ends. */
export function play(audio, tune, start) {
  for (const { hz, at, seconds, wave, gain, toHz } of tune) {
    const [from, to] = [start + at, start + at + seconds];
    const [tone, fade] = [new OscillatorNode(audio, { type: wave, frequency: hz }), new GainNode(audio, { gain: 0 })];
    tone.frequency.setValueAtTime(hz, from);
    tone.frequency.exponentialRampToValueAtTime(toHz, to);
    fade.gain.setValueAtTime(0, from);
    fade.gain.linearRampToValueAtTime(LOUDNESS * gain, from + ATTACK_SECONDS);
    fade.gain.exponentialRampToValueAtTime(LOUDNESS * gain * FADES_TO, to);
    tone.connect(fade).connect(audio.destination);
    tone.start(from);
    tone.stop(to);
  }
  return start + Math.max(...tune.map(({ at, seconds }) => at + seconds));
}
