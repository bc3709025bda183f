// Keeps a page in step with the server, which draws everything. Parts marked data-live are redrawn in place.
import { Idiomorph } from "../vendor/idiomorph/idiomorph-0.8.0.js";
import { keepDrafts, keepsValue } from "./drafts.js";
import { SCREEN } from "../outbox/storage.js";
import { onMenuClosed, openMenu } from "./menus.js";
import { setOffline } from "./notices.js";
import { steadily } from "./tap_guard.js";

const POLL_MS = 35000; // longer than the server holds a request
const CATCH_UP_MS = 3000; // a refusal waits for it
export const RETRY_MS = 1000;
const OURS = ["aria-disabled", "open"]; // attributes that the server knows nothing of

const address = document.body.dataset.address;
const drawn = new Map();
let latest = document.cloneNode(true);
let changeCount = document.body.dataset.changeCount;

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

function isOlder(other) {
  const [[run, count], [ourRun, ourCount]] = [other, changeCount].map((each) => each.split("."));
  return run === ourRun && Number(count) < Number(ourCount);
}

function beforeAttributeUpdated(name, element) {
  return !OURS.includes(name) && !(name === "value" && keepsValue(element));
}

function redrawPart(part, fresh, byThisScreen) {
  // An open menu stays as it was opened, and so do the subjects of its buttons.
  if (openMenu()?.contains(part) || part.contains(openMenu())) return;
  const restoreDrafts = keepDrafts(part, byThisScreen);
  Idiomorph.morph(part, document.importNode(fresh, true), { callbacks: { beforeAttributeUpdated } });
  drawn.set(fresh.id, restoreDrafts() ? null : fresh.outerHTML);
}

function redraw({ ownMove = false, ownDoing = ownMove } = {}) {
  const stale = [...latest.querySelectorAll("[data-live]")].filter((fresh) => drawn.get(fresh.id) !== fresh.outerHTML);
  if (!stale.length) return;
  steadily(() => {
    for (const fresh of stale) {
      const part = document.getElementById(fresh.id);
      if (part) redrawPart(part, fresh, ownMove);
    }
  }, ownDoing);
  document.dispatchEvent(new Event("updated"));
}

/** Draw a part afresh, once what was typed in it has gone. */
export function refresh(element) {
  drawn.delete(element.closest("[data-live]")?.id);
  redraw({ ownDoing: true });
}

export function show(page) {
  const [was, now] = [latest.body.dataset, page.body.dataset];
  if (isOlder(now.changeCount)) return;
  [latest, changeCount] = [page, now.changeCount];
  const isOurs = (tap) => Boolean(tap?.startsWith(SCREEN));
  redraw({
    ownMove: now.moved !== was.moved && isOurs(now.movedBy),
    ownDoing: now.version !== was.version && isOurs(now.lastBy),
  });
}

/** Ask for the page now. A refusal often means that it is out of date, on a link that has only just come back. */
export async function catchUp() {
  const options = { headers: { "X-After": "" }, cache: "no-store", signal: AbortSignal.timeout(CATCH_UP_MS) };
  const text = address && (await fetch(address, options).then((r) => r.ok && !r.redirected && r.text()).catch(() => ""));
  if (text) show(parse(text));
}

async function follow() {
  for (;;) {
    try {
      // Without no-store, the browser's cache makes every other request for this address wait behind this one.
      const options = { headers: { "X-After": changeCount }, cache: "no-store", signal: AbortSignal.timeout(POLL_MS) };
      const response = await fetch(address, options);
      if ([403, 404, 507].includes(response.status)) return location.reload();
      if (!response.ok) throw new Error(response.statusText);
      if (response.redirected) return location.assign(response.url);
      show(parse(await response.text()));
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
    redraw({ ownDoing: true });
  });
  follow();
}
