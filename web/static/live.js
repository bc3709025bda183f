// Keeps a page in step with the server, which draws everything. Parts marked data-live are swapped when they change.
const drawn = new Map();
const offline = document.querySelector("#offline");
const notices = document.querySelector("#notices");
let pulse = document.body.dataset.pulse;
let queue = Promise.resolve();
let noticeTimer;

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

function isOlder(other) {
  const [[run, count], [ourRun, ourCount]] = [other, pulse].map((beat) => beat.split("."));
  return run === ourRun && Number(count) < Number(ourCount);
}

function swap(part, fresh) {
  const focused = part.contains(document.activeElement) && document.activeElement.id;
  const typed = [...part.querySelectorAll("input[id]")].filter((input) => input.value !== input.defaultValue);
  part.replaceWith(fresh);
  for (const { id, value } of typed) {
    const input = document.getElementById(id);
    if (input) input.value = value;
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function show(page) {
  if (isOlder(page.body.dataset.pulse)) return;
  pulse = page.body.dataset.pulse;
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const part = document.getElementById(fresh.id);
    if (part && drawn.get(fresh.id) !== fresh.outerHTML) {
      drawn.set(fresh.id, fresh.outerHTML);
      swap(part, fresh);
    }
  }
  document.dispatchEvent(new Event("updated"));
}

function notify(messages) {
  notices.replaceChildren(...messages);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notices.replaceChildren(), 9000);
}

async function follow() {
  for (;;) {
    try {
      // Without no-store, the browser's cache makes every other request for this address wait behind this one.
      const options = { headers: { "X-After": pulse }, cache: "no-store", signal: AbortSignal.timeout(35000) };
      const response = await fetch(location.href, options);
      if ([403, 404].includes(response.status)) return location.reload();
      if (!response.ok) throw new Error(response.statusText);
      show(parse(await response.text()));
      offline.hidden = true;
    } catch {
      offline.hidden = false;
      pulse = "";
      await pause(1000);
    }
  }
}

async function send(form, body) {
  const response = await fetch(form.getAttribute("action"), { method: "POST", body });
  const page = parse(await response.text());
  if (response.redirected && new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
  if (!page.body.dataset.pulse) {
    // The server needs more from the player, and has answered with a page that asks for it.
    document.body.replaceWith(page.body);
    document.querySelector("link[href$='table.css']")?.setAttribute("href", "/static/pages.css");
    return;
  }
  const refused = page.querySelector("#notices .error");
  notify(page.querySelectorAll("#notices p"));
  for (const input of form.querySelectorAll("input[id], input[type=file]")) {
    const current = document.getElementById(input.id) ?? input;
    if (current.type === "file") current.value = "";
    else if (refused && !current.value) {
      current.value = body.get(input.name);
      current.select();
    }
  }
  show(page);
}

/** Run a step once every form sent so far has been answered, so that fast typing keeps its order. */
export function inTurn(step) {
  queue = queue.then(step).catch(() => (offline.hidden = false));
}

/** Send a form as it stands now. */
export function submit(form, submitter) {
  const body = new FormData(form, submitter);
  for (const input of form.querySelectorAll("input[id]")) input.value = input.defaultValue;
  return send(form, body);
}

export function goLive() {
  for (const part of document.querySelectorAll("[data-live]")) drawn.set(part.id, part.outerHTML);
  notify([...notices.children]);
  const sending = new WeakSet();
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || !form.closest("[data-live]") || form.matches("[data-leaves]")) return;
    event.preventDefault();
    if (sending.has(form)) return;
    sending.add(form);
    form.closest(":popover-open")?.hidePopover();
    const sent = submit(form, event.submitter).finally(() => sending.delete(form));
    // The coach may think for a moment, and no move waits for it.
    if (!form.getAttribute("action").includes("/advice")) inTurn(() => sent);
  });
  follow();
}
