// Keeps a page in step with the server, which draws everything.
//
// The page long-polls its own address, with the change count that it was drawn at in the header X-After. The server
// answers with the whole page once the count has moved on. Each part marked data-live whose HTML differs is then
// morphed in place, so that focus and scrolling stay, and the document gets an "updated" event.
import { Idiomorph } from "../vendor/idiomorph/idiomorph-0.8.0.js";
import { keepDrafts, keepsValue } from "./drafts.js";
import { KEY_PREFIX } from "../outbox/storage.js";
import { onMenuClosed, openMenu } from "./menus.js";
import { setOffline } from "./notices.js";
import { guardRedraw } from "./tap_guard.js";

const POLL_MS = 35000; // longer than the server holds a request
const CATCH_UP_MS = 3000; // a refusal waits for it
export const RETRY_MS = 1000; // soon enough to seem at once when the link is back
const GONE = [403, 404, 507]; // the key was replaced, or the game is deleted or damaged. A reload shows which
const BROWSER_ATTRIBUTES = ["aria-disabled", "open"]; // attributes that the server knows nothing of

const address = document.body.dataset.address;
const drawn = new Map(); // by a part's id, the HTML that it was last drawn from
let latest = document.cloneNode(true); // the page as the server last sent it
let changeCount = document.body.dataset.changeCount;

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
export const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

/** Says whether a change count, "RUN.NUMBER", is older than ours. A tap's answer and a poll's can cross. */
function isOlder(other) {
  const [[run, count], [ourRun, ourCount]] = [other, changeCount].map((each) => each.split("."));
  return run === ourRun && Number(count) < Number(ourCount);
}

function beforeAttributeUpdated(name, element) {
  return !BROWSER_ATTRIBUTES.includes(name) && !(name === "value" && keepsValue(element));
}

function redrawPart(part, incoming, byThisScreen) {
  // An open menu stays as it was opened, and so do the subjects of its buttons.
  if (openMenu()?.contains(part) || part.contains(openMenu())) return;
  const restoreDrafts = keepDrafts(part, byThisScreen);
  Idiomorph.morph(part, document.importNode(incoming, true), { callbacks: { beforeAttributeUpdated } });
  drawn.set(incoming.id, restoreDrafts() ? null : incoming.outerHTML);
}

/** Redraws the parts that differ. `ownMove` says that this screen made the latest move, and `ownChange` any change. */
function redraw({ ownMove = false, ownChange = ownMove } = {}) {
  const changed = [...latest.querySelectorAll("[data-live]")].filter((incoming) => drawn.get(incoming.id) !== incoming.outerHTML);
  if (!changed.length) return;
  guardRedraw(() => {
    for (const incoming of changed) {
      const part = document.getElementById(incoming.id);
      if (part) redrawPart(part, incoming, ownMove);
    }
  }, ownChange);
  document.dispatchEvent(new Event("updated"));
}

/** Redraws the part round an element, once what was typed in it has gone. */
export function refresh(element) {
  drawn.delete(element.closest("[data-live]")?.id);
  redraw({ ownChange: true });
}

/** Shows a page that the server has sent, unless a newer one is shown already. */
export function show(page) {
  const [was, now] = [latest.body.dataset, page.body.dataset];
  if (isOlder(now.changeCount)) return;
  [latest, changeCount] = [page, now.changeCount];
  const isOurs = (key) => Boolean(key?.startsWith(KEY_PREFIX));
  redraw({
    ownMove: now.moved !== was.moved && isOurs(now.movedBy),
    ownChange: now.version !== was.version && isOurs(now.lastBy),
  });
}

/** Asks for the page now. A refusal often means that it is out of date, on a link that has only just come back. */
export async function catchUp() {
  const options = { headers: { "X-After": "" }, cache: "no-store", signal: AbortSignal.timeout(CATCH_UP_MS) };
  const textOf = (response) => response.ok && !response.redirected && response.text();
  const text = address && (await fetch(address, options).then(textOf).catch(() => ""));
  if (text) show(parsePage(text));
}

async function longPoll() {
  for (;;) {
    try {
      // Without no-store, the browser's cache makes every other request for this address wait behind this one.
      const options = { headers: { "X-After": changeCount }, cache: "no-store", signal: AbortSignal.timeout(POLL_MS) };
      const response = await fetch(address, options);
      if (GONE.includes(response.status)) return location.reload();
      if (!response.ok) throw new Error(response.statusText);
      if (response.redirected) return location.assign(response.url);
      show(parsePage(await response.text()));
      setOffline(false);
    } catch {
      setOffline(true);
      changeCount = "";
      await pause(RETRY_MS);
    }
  }
}

export function goLive() {
  for (const part of latest.querySelectorAll("[data-live]")) drawn.set(part.id, part.outerHTML);
  document.addEventListener("input", ({ target }) => target.value === target.defaultValue && refresh(target));
  onMenuClosed((menu) => {
    for (const form of menu.querySelectorAll("form")) form.reset();
    redraw({ ownChange: true });
  });
  longPoll();
}
