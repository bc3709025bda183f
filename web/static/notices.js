// Messages that show for a while, and the one that shows while the server cannot be reached.
const SHOWN_MS = { message: 4000, error: 9000 };
const notices = document.querySelector("#notices");
const offline = document.querySelector("#offline");

function expire(notice) {
  setTimeout(() => notice.remove(), SHOWN_MS[notice.matches(".error") ? "error" : "message"]);
}

export function notify(text, kind = "error") {
  const notice = Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent: text });
  for (const other of [...notices.children]) if (other.textContent === text) other.remove();
  notices.append(notice);
  expire(notice);
}

export function clearNotices() {
  notices.replaceChildren();
}

export function setOffline(is) {
  offline.hidden = !is;
}

export function setUnsent(names) {
  offline.firstElementChild.textContent = names.length
    ? `Kept until it is back: ${names.join(", ")}.`
    : "This page will catch up when it is back.";
}

setUnsent([]);
for (const notice of notices.children) expire(notice);
