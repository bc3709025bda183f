// Runs the outbox. It turns a live page's forms into taps, sends each to the server, and reports what came of it.
//
// The state machine in machine.js decides what happens. `dispatch` feeds it an event and carries out the effects that
// it returns. Then view.js draws the new state, and storage.js stores it.
//
// A request has the header X-Outbox. The server answers it with a redirect to the page if the tap counted, and
// otherwise with JSON: an error, or a question.
import { restoreTyped, isOvertaken, takeTyped } from "../shared/drafts.js";
import { RESTORED, KEY_PREFIX, randomId, store } from "./storage.js";
import { RETRY_MS, catchUp, parsePage, refresh, show } from "../shared/live.js";
import { closeMenu, openMenu } from "../shared/menus.js";
import { clearNotices, notify, setOffline } from "../shared/notices.js";
import { EMPTY, step } from "./machine.js";
import { showOutbox } from "./view.js";

const ANSWER_MS = [8000, 16000, 30000]; // for each try, so that even a very slow link gets an answer through
const UPLOAD_MS = 60000; // a photo of several megabytes over bad Wi-Fi
const BUSY = 503; // which is no refusal, so the tap is sent again
let state = EMPTY;
let tapsMade = 0;

/** Returns the taps that have no answer yet, the oldest first. The document's "outbox" event says when they change. */
export const waitingTaps = () => state.queue;

function dispatch(event) {
  const before = state;
  const [after, effects] = step(before, { ...event, at: Date.now() });
  state = after;
  for (const effect of effects) EFFECTS[effect.type](effect);
  showOutbox(state, dispatch);
  document.dispatchEvent(new Event("outbox"));
  store(before, after);
}

/** Sends a tap, and returns the answer as an event for the machine, with the page as it is now. Throws if there is none. */
async function post(tap, tries) {
  const body = new FormData();
  for (const [name, value] of tap.fields) body.append(name, value);
  const url = new URL(tap.url, location.href);
  if (tap.lane) url.searchParams.set("back", document.body.dataset.address ?? "/"); // an earlier page may have made it
  const timeoutMs = tap.isUpload ? UPLOAD_MS : ANSWER_MS[Math.min(tries, ANSWER_MS.length - 1)];
  const response = await fetch(url, { method: "POST", body, headers: { "X-Outbox": "1" }, signal: AbortSignal.timeout(timeoutMs) });
  if (response.status === BUSY) throw new Error(response.statusText);
  const text = await response.text();
  if (response.redirected) return { type: "counted", page: response.ok && parsePage(text), url: response.url };
  const answer = response.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : {};
  if (answer.question) return { type: "asked", question: answer };
  return { type: "refused", reason: answer.error ?? "Zonkcam could not do that.", alreadyCounted: answer.already_counted };
}

/** Shows the page that a counted tap was answered with, or goes to it if a form that is no action led elsewhere. */
function showAnswer(tap, { page, url }) {
  if (!page) return;
  if (!tap.lane && new URL(url).pathname !== location.pathname) return location.assign(url);
  if (document.body.dataset.changeCount && page.body.dataset.changeCount) show(page);
  for (const notice of page.querySelectorAll("#notices p")) notify(notice.textContent, notice.classList[1]);
}

async function deliver({ tap, tries }) {
  const event = await post(tap, tries).catch(() => ({ type: "unanswered" }));
  setOffline(event.type === "unanswered");
  try {
    if (event.type === "refused") await catchUp();
    showAnswer(tap, event);
  } finally {
    dispatch(event);
  }
}

const EFFECTS = {
  send: deliver,
  wait: () => setTimeout(dispatch, RETRY_MS, { type: "due" }),
  restoreTyped: ({ tap, reopens }) => restoreTyped(tap.typed, reopens),
};

/** Returns a tap's name for the players. Bank's and Undo's own labels would not do: waiting taps may have outdated them. */
function nameOf(body, submitter) {
  const [type, points] = [body.get("type"), body.get("points")];
  if (type === "roll") return `Throw ${body.get("dice")}`;
  if (type === "score_turn" && points !== "0") return `Total ${points}`;
  const word = { bank: "Bank", undo: "Undo", redo: "Redo" }[type];
  return word ?? submitter?.ariaLabel ?? submitter?.textContent.trim() ?? (body.has("photo") ? "The photo" : "The change");
}

/** Returns the tap that a form makes. Its `id` is its idempotency key, and `place` orders taps of the same millisecond. */
function tapOf(form, submitter) {
  const body = new FormData(form);
  if (submitter?.name) body.append(submitter.name, submitter.value); // before 16.4, Safari's FormData leaves it out
  const [url, lane, isUpload] = [form.getAttribute("action"), form.dataset.lane, body.has("photo")];
  const repeats = !lane && !isUpload && JSON.stringify([url, ...body]); // Pause twice is Pause, but Zonk twice is two
  const id = KEY_PREFIX + randomId();
  body.set("tap", id);
  // This screen's own waiting taps will change the game first, and must not make this one stale.
  if (lane && !isOvertaken(form)) body.set("follows", KEY_PREFIX);
  return { id, at: Date.now(), place: ++tapsMade, name: nameOf(body, submitter), url, lane, isUpload, repeats, fields: [...body] };
}

/** Puts a form in the outbox, and empties it for the next tap. */
export function send(form, submitter) {
  const tap = tapOf(form, submitter);
  if (openMenu()?.contains(form)) closeMenu();
  tap.typed = takeTyped(form);
  if (tap.typed.length) refresh(form);
  if (!state.queue.length) clearNotices();
  if (!tap.url.includes("/advice")) return dispatch({ type: "tapped", tap });
  // The coach may think for a while, and no move waits for it. Its advice comes with the page's next redraw.
  const asked = post(tap, Infinity).catch(() => ({ reason: "The coach could not be reached. Ask again." }));
  asked.then((answer) => (answer.reason ? notify(answer.reason) : showAnswer(tap, answer)));
}

/** Takes over the forms in live parts, and sends whatever an earlier page left waiting. */
export function openOutbox() {
  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented || !event.target.matches("[data-live] [method=post]:not([data-leaves])")) return;
    event.preventDefault();
    send(event.target, event.submitter);
  });
  addEventListener("online", () => dispatch({ type: "due" }));
  addEventListener("beforeunload", (event) => state.queue.some((tap) => tap.isUpload) && event.preventDefault());
  dispatch({ type: "restored", ...RESTORED });
}
