// Keeps waiting taps and unread refusals in the browser's storage, so that they outlast a reload or a closed tab.
// Each has its own key, so tabs never overwrite each other's. Two that send the same tap do no harm: it counts once.
const [TAP, REFUSAL] = ["tap ", "refusal "];

export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("x");

function stored(kind) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(kind));
  return keys.map((key) => JSON.parse(localStorage[key])).sort((a, b) => a.at - b.at || a.place - b.place);
}

/** What an earlier page left. */
export const KEPT = { queue: stored(TAP), refusals: stored(REFUSAL) };

/** Every tap from this page has an identity that begins so. A page that takes taps over is their screen from then on. */
export const SCREEN = KEPT.queue.at(-1)?.id.replace(/[^-]*$/, "") ?? `${randomId()}-`;

function entriesOf({ queue, refusals, tries }) {
  // Only actions are sent by a later page: a photo is too large to keep, and Pause may be wrong by then. The others leave
  // a refusal, but for a quick one that is on its way, and so arrives without the page.
  const unkept = queue.filter((tap, place) => !tap.lane && (tap.isUpload || place || tries));
  const reason = "The page was closed before Zonkcam answered, so look whether it arrived.";
  const doubts = unkept.map(({ id, at, name }) => ({ id, at, reason: `${name}: ${reason}`, names: [], stays: true }));
  return new Map([
    ...queue.filter((tap) => tap.lane).map((tap) => [TAP + tap.id, tap]),
    ...[...refusals.filter(({ stays }) => stays), ...doubts].map((refusal) => [REFUSAL + refusal.id, refusal]),
  ]);
}

/** Store the difference between two states of the outbox. */
export function keep(before, after) {
  const [was, is] = [entriesOf(before), entriesOf(after)];
  for (const [key, value] of is) if (value !== was.get(key)) localStorage[key] = JSON.stringify(value);
  for (const key of was.keys()) if (!is.has(key)) localStorage.removeItem(key);
}
