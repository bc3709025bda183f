// Runs the outbox: it turns a live page's forms into taps, carries them to the server, and reports what came of each.
import { giveBack, isOvertaken, takeTyped } from "../shared/drafts.js";
import { KEPT, SCREEN, keep, randomId } from "./storage.js";
import { RETRY_MS, catchUp, parse, refresh, show } from "../shared/live.js";
import { closeMenu, openMenu } from "../shared/menus.js";
import { clearNotices, notify, setOffline } from "../shared/notices.js";
import { EMPTY, step } from "./machine.js";
import { showOutbox } from "./view.js";

const ANSWER_MS = [8000, 16000, 30000]; // for each try, so that even a very slow link gets an answer through
const UPLOAD_MS = 60000;
const BUSY = 503;
let state = EMPTY;
let made = 0;

/** The taps that have no answer yet, the oldest first. An "outbox" event on the document says when they change. */
export const waitingTaps = () => state.queue;

function tell(event) {
  const before = state;
  const [after, effects] = step(before, { ...event, at: Date.now() });
  state = after;
  for (const effect of effects) EFFECTS[effect.type](effect);
  showOutbox(state, tell);
  document.dispatchEvent(new Event("outbox"));
  keep(before, after);
}

/** What the server made of a tap, as an event for the outbox, with the page as it is now. Throws if there is no answer. */
async function post(tap, tries) {
  const body = new FormData();
  for (const [name, value] of tap.fields) body.append(name, value);
  const url = new URL(tap.url, location.href);
  if (tap.lane) url.searchParams.set("back", document.body.dataset.address ?? "/"); // an earlier page may have made it
  const patience = tap.isUpload ? UPLOAD_MS : ANSWER_MS[Math.min(tries, ANSWER_MS.length - 1)];
  const response = await fetch(url, { method: "POST", body, headers: { "X-Outbox": "1" }, signal: AbortSignal.timeout(patience) });
  if (response.status === BUSY) throw new Error(response.statusText);
  const text = await response.text();
  if (response.redirected) return { type: "counted", page: response.ok && parse(text), url: response.url };
  const answer = response.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : {};
  if (answer.question) return { type: "asked", question: answer };
  return { type: "refused", reason: answer.error ?? "Zonkcam could not do that.", alreadyCounted: answer.already_counted };
}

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
    tell(event);
  }
}

const EFFECTS = {
  send: deliver,
  wait: () => setTimeout(tell, RETRY_MS, { type: "due" }),
  giveBack: ({ tap, reopens }) => giveBack(tap.typed, reopens),
};

/** As the table would say it. Bank's and Undo's own labels tell of a game that waiting taps may have changed. */
function nameOf(body, submitter) {
  const [type, points] = [body.get("type"), body.get("points")];
  if (type === "roll") return `Throw ${body.get("dice")}`;
  if (type === "score_turn" && points !== "0") return `Total ${points}`;
  const word = { bank: "Bank", undo: "Undo", redo: "Redo" }[type];
  return word ?? submitter?.ariaLabel ?? submitter?.textContent.trim() ?? (body.has("photo") ? "The photo" : "The change");
}

function tapOf(form, submitter) {
  const body = new FormData(form);
  if (submitter?.name) body.append(submitter.name, submitter.value); // before 16.4, Safari's FormData leaves it out
  const [url, lane, isUpload] = [form.getAttribute("action"), form.dataset.lane, body.has("photo")];
  const repeats = !lane && !isUpload && JSON.stringify([url, ...body]); // Pause twice is Pause, but Zonk twice is two
  const id = SCREEN + randomId();
  body.set("tap", id);
  if (lane && !isOvertaken(form)) body.set("follows", SCREEN);
  return { id, at: Date.now(), place: ++made, name: nameOf(body, submitter), url, lane, isUpload, repeats, fields: [...body] };
}

export function send(form, submitter) {
  const tap = tapOf(form, submitter);
  if (openMenu()?.contains(form)) closeMenu();
  tap.typed = takeTyped(form);
  if (tap.typed.length) refresh(form);
  if (!state.queue.length) clearNotices();
  if (!tap.url.includes("/advice")) return tell({ type: "tapped", tap });
  // The coach may think for a while, and no move waits for it. Its advice comes with the page's next redraw.
  const asked = post(tap, Infinity).catch(() => ({ reason: "The coach could not be reached. Ask again." }));
  asked.then((answer) => (answer.reason ? notify(answer.reason) : showAnswer(tap, answer)));
}

export function openOutbox() {
  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented || !event.target.matches("[data-live] [method=post]:not([data-leaves])")) return;
    event.preventDefault();
    send(event.target, event.submitter);
  });
  addEventListener("online", () => tell({ type: "due" }));
  addEventListener("beforeunload", (event) => state.queue.some((tap) => tap.isUpload) && event.preventDefault());
  tell({ type: "restored", ...KEPT });
}
