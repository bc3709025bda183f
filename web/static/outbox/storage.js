// Keeps waiting taps and unread refusals in the browser's storage, so that they outlast a reload or a closed tab.
// Each has its own key, so tabs never overwrite each other's. Two that send the same tap do no harm: it counts once.
const [TAP, REFUSAL] = ["tap ", "refusal "];

export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("x");

function stored(kind) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(kind));
  return keys.map((key) => JSON.parse(localStorage[key])).sort((a, b) => a.at - b.at || a.place - b.place);
}

/** The taps and refusals that an earlier page left. */
export const RESTORED = { queue: stored(TAP), refusals: stored(REFUSAL) };

/** How this page's idempotency keys begin. A page that restores taps takes their prefix, and so counts as their screen. */
export const KEY_PREFIX = RESTORED.queue.at(-1)?.id.replace(/[^-]*$/, "") ?? `${randomId()}-`;

/** Returns what is to be stored of a state, by key. */
function entriesOf({ queue, refusals, tries }) {
  // Only actions are sent by a later page: a photo is too large to store, and Pause may be wrong by then. Any other tap
  // leaves a refusal in its place, unless it is small and on its first try, and so will arrive without the page.
  const mayBeLost = queue.filter((tap, place) => !tap.lane && (tap.isUpload || place > 0 || tries > 0));
  const reason = "The page was closed before Zonkcam answered, so look whether it arrived.";
  const doubts = mayBeLost.map(({ id, at, name }) => ({ id, at, reason: `${name}: ${reason}`, names: [], stays: true }));
  return new Map([
    ...queue.filter((tap) => tap.lane).map((tap) => [TAP + tap.id, tap]),
    ...[...refusals.filter(({ stays }) => stays), ...doubts].map((refusal) => [REFUSAL + refusal.id, refusal]),
  ]);
}

/** Stores the difference between two states of the outbox. */
export function store(before, after) {
  const [was, is] = [entriesOf(before), entriesOf(after)];
  for (const [key, value] of is) if (value !== was.get(key)) localStorage[key] = JSON.stringify(value);
  for (const key of was.keys()) if (!is.has(key)) localStorage.removeItem(key);
}
