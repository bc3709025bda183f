// Sends a live page's forms, one at a time and in the order of their taps. Each has an identity, so one that gets no
// answer can be sent again until it does.
import { isOvertaken } from "./drafts.js";
import { RETRY_MS, SCREEN, parse, pause, refresh, show } from "./live.js";
import { closeMenu, openMenu } from "./menus.js";
import { clearNotices, notify, setOffline, setUnsent } from "./notices.js";
import { whileBusy } from "./steady.js";

const ANSWER_MS = 8000;
const UPLOAD_MS = 60000;
const unanswered = [];
let queue = Promise.resolve();
let taps = 0;
let cutOff = false;

async function post(url, body) {
  for (;;) {
    try {
      const response = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout(body.has("photo") ? UPLOAD_MS : ANSWER_MS) });
      if (response.status === 503) throw new Error(response.statusText);
      const page = parse(await response.text());
      setOffline((cutOff = false));
      return { response, page };
    } catch {
      setOffline((cutOff = true));
      await pause(RETRY_MS);
    }
  }
}

function giveBack(typed) {
  for (const [id, text] of typed) {
    const input = document.getElementById(id);
    if (input && input.value === input.defaultValue && input.checkVisibility()) {
      input.value = text;
      if (input === document.activeElement) input.select();
      input.dispatchEvent(new Event("input", { bubbles: true }));
    } else {
      notify(`“${text}” was not entered.`);
    }
  }
}

async function deliver(url, body, typed) {
  const { response, page } = await post(url, body);
  if (response.redirected && new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
  if (!page.body.dataset.pulse) {
    notify(page.querySelector("h1")?.textContent ?? "Zonkcam could not do that.");
    return giveBack(typed);
  }
  show(page);
  for (const notice of page.querySelectorAll("#notices p")) notify(notice.textContent, notice.classList[1]);
  if (page.querySelector("#notices .error")) giveBack(typed);
}

/** Take what was typed out of a form, which is then ready for more. */
function takeTyped(form) {
  const typed = [...form.querySelectorAll("input[id]")].map(({ id, value }) => [id, value]);
  form.reset();
  refresh(form);
  return typed;
}

export function send(form, submitter) {
  const body = new FormData(form);
  if (submitter?.name) body.append(submitter.name, submitter.value); // before 16.4, Safari's FormData leaves it out
  const url = form.getAttribute("action");
  body.set("tap", `${SCREEN}-${++taps}`);
  const ahead = unanswered.filter((other) => other.leads).pop();
  if (ahead && body.has("type") && !isOvertaken(form)) body.set("follows", ahead.tap);
  const name = body.get("type") === "roll" ? `the throw ${body.get("dice")}` : (submitter?.ariaLabel ?? submitter?.textContent.trim() ?? "the photo");

  if (openMenu()?.contains(form)) closeMenu();
  const typed = takeTyped(form);
  if (!unanswered.length) clearNotices();
  // The coach may think for a moment, and no move waits for it.
  if (url.includes("/advice")) return deliver(url, body, typed);

  // A hold changes no other tap's subject, and may turn out to change nothing at all.
  unanswered.push({ tap: body.get("tap"), leads: ![null, "hold_die"].includes(body.get("type")), name });
  setUnsent(unanswered.map((each) => each.name));
  queue = queue.then(() => deliver(url, body, typed)).catch(reportError).then(() => {
    unanswered.shift();
    setUnsent(unanswered.map((each) => each.name));
  });
  return queue;
}

export function openOutbox() {
  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || !form.matches("[data-live] [method=post]:not([data-leaves])")) return;
    event.preventDefault();
    const tapped = submitter && !form.querySelector("input[id]");
    const answered = send(form, submitter);
    if (tapped && submitter.form) whileBusy(submitter, answered);
  });
  // One that is on its way arrives without the page. Any other would be lost with it.
  addEventListener("beforeunload", (event) => unanswered.length > (cutOff ? 0 : 1) && event.preventDefault());
}
