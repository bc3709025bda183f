// What becomes of a screen's taps, as a state machine. It touches no page, network, storage or clock: sender.js tells
// it what has happened, and does what it asks for.
//
// Taps go one at a time, in the order in which they were made. One leaves the queue only by being counted, or by being
// named in a refusal. Each has an idempotency key, so one that gets no answer is simply sent again.
//
//   idle ── tapped ──▶ sending ── counted, refused ──▶ sending the next, or idle
//                      sending ── unanswered ──▶ retrying ── due ──▶ sending
//                      sending ── asked ──▶ asking ── insisted ──▶ sending
//                                           asking ── withdrawn ──▶ sending the next, or idle
//
// A tap is {id, at, name, lane, fields}. Its lane is what it races for: the moves, one player's hits, or every one for
// Undo and Redo. A form that is no action in a game has none. It has `repeats` instead, which is equal for two that
// would do the same. A refusal is {id, at, reason, names, stays}, and one that `stays` is shown until it is dismissed.

const LATE_MS = 4000; // by then its maker may be looking elsewhere, so a refusal stays until it is dismissed
const READING_MS = 2000; // a newer refusal has not been read, so the next tap leaves it

export const EMPTY = { phase: "idle", queue: [], tries: 0, question: null, refusals: [] };

/** Says whether the later tap relies on the earlier one, and so cannot be meant for a game without it. */
const restsOn = (later, earlier) =>
  Boolean(later.lane && earlier.lane) && (later.lane === earlier.lane || [later.lane, earlier.lane].includes("every"));

function send(state, effects = []) {
  if (!state.queue.length) return [{ ...state, phase: "idle" }, effects];
  return [{ ...state, phase: "sending" }, [...effects, { type: "send", tap: state.queue[0], tries: state.tries }]];
}

const sendNext = (state, queue, effects) => send({ ...state, queue, tries: 0, question: null }, effects);

function enqueue(state, { tap }) {
  const isRepeat = tap.repeats && state.queue.some((other) => other.repeats === tap.repeats);
  const refusals = state.refusals.filter(({ stays, at }) => stays || tap.at - at < READING_MS);
  return [{ ...state, refusals, queue: isRepeat ? state.queue : [...state.queue, tap] }, []];
}

/** Drops the first tap, and all that rest on it. `alreadyCounted` means that somebody else had entered the very same. */
function refuse(state, { reason = "", alreadyCounted = false, at }, withdrawn = false) {
  const [first, ...behind] = state.queue;
  const dropped = [first];
  for (const tap of behind) if (dropped.some((earlier) => restsOn(tap, earlier))) dropped.push(tap);
  const names = dropped.slice(alreadyCounted ? 1 : 0).map(({ name }) => name);
  const stays = !withdrawn && (state.tries > 0 || at - first.at > LATE_MS);
  const refusals = [...state.refusals, { id: first.id, at, reason, names, stays }];
  const effects = alreadyCounted ? [] : [{ type: "restoreTyped", tap: first, reopens: withdrawn }];
  return sendNext({ ...state, refusals }, behind.filter((tap) => !dropped.includes(tap)), effects);
}

/** Sends the first tap again, marked as meant. */
function insist(state) {
  const [first, ...behind] = state.queue;
  return sendNext(state, [{ ...first, fields: [...first.fields, ["sure", "on"]] }, ...behind]);
}

const IN_ANY_PHASE = {
  tapped: enqueue,
  dismissed: (state, { id }) => [{ ...state, refusals: state.refusals.filter((each) => each.id !== id) }, []],
};

const PHASES = {
  idle: {
    restored: (state, { queue, refusals }) => sendNext({ ...state, refusals }, queue),
    tapped: (state, event) => send(enqueue(state, event)[0]),
  },
  sending: {
    counted: (state) => sendNext(state, state.queue.slice(1)),
    refused: (state, event) => refuse(state, event),
    asked: (state, { question }) => [{ ...state, phase: "asking", question }, []],
    unanswered: (state) => [{ ...state, phase: "retrying", tries: state.tries + 1 }, [{ type: "wait" }]],
  },
  retrying: {
    due: (state) => send(state),
  },
  asking: {
    insisted: insist,
    withdrawn: (state, event) => refuse(state, event, true),
  },
};

/** Returns the state after an event, and the effects to carry out. An event that does not fit the phase does nothing. */
export function step(state, event) {
  const transition = PHASES[state.phase][event.type] ?? IN_ANY_PHASE[event.type];
  return transition ? transition(state, event) : [state, []];
}
