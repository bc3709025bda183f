// Messages that show for a while, and the one that shows while the server cannot be reached.
export const SHOWN_MS = { message: 4000, error: 9000 };
const notices = document.querySelector("#notices");
const offline = document.querySelector("#offline");

function expire(notice) {
  setTimeout(() => notice.remove(), SHOWN_MS[notice.matches(".error") ? "error" : "message"]);
}

export function notify(text, kind = "error") {
  const notice = Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent: text });
  for (const other of notices.querySelectorAll(".notice:not(.refusal)")) if (other.textContent === text) other.remove();
  notices.append(notice);
  expire(notice);
}

export function clearNotices() {
  for (const notice of notices.querySelectorAll(".notice:not(.refusal)")) notice.remove(); // those are the outbox's
}

export function setOffline(is) {
  offline.hidden = !is;
}

export function setTapsWaiting(hasTaps) {
  offline.firstElementChild.textContent = hasTaps ? "Your taps are kept until it is back." : "This page will catch up when it is back.";
}

for (const notice of notices.children) expire(notice);
