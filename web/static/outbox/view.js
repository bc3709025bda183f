// Shows the outbox: the taps that are on their way, those that were refused, and the question about a doubtful one.
import { SHOWN_MS, setTapsWaiting } from "../shared/notices.js";

const MOST_NAMED = 4; // waiting taps. The latest are the ones that somebody might be about to enter again
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

const notices = document.querySelector("#notices");
const waiting = document.querySelector("#waiting");
const shownRefusals = new Map();
let dialog = null;

function showWaiting({ queue, tries }) {
  const unnamed = queue.length - MOST_NAMED;
  const names = queue.slice(-MOST_NAMED).map(({ name }) => make("span", {}, name));
  const heading = `${tries ? "Waiting for the link" : "On its way"}${unnamed > 0 ? `, behind ${unnamed} more` : ""}:`;
  waiting.replaceChildren(...(queue.length ? [make("b", {}, heading), ...names.flatMap((name) => [" ", name])] : []));
  setTapsWaiting(queue.length > 0);
}

function noticeOf({ id, reason, names, stays }, dispatch) {
  const dismiss = () => dispatch({ type: "dismissed", id });
  const kind = names.length ? "error" : "message";
  const words = [reason, names.length ? `Not counted: ${names.join("; ")}.` : ""].join(" ").trim();
  if (!stays) setTimeout(dismiss, SHOWN_MS[kind]);
  const button = stays ? [make("button", { onclick: dismiss }, "OK")] : [];
  return make("p", { id: `refusal-${id}`, className: `notice refusal ${kind}` }, make("span", {}, words), ...button);
}

function showRefusals({ refusals }, dispatch) {
  for (const [id, notice] of shownRefusals) {
    if (refusals.some((refusal) => refusal.id === id)) continue;
    notice.remove();
    shownRefusals.delete(id);
  }
  for (const refusal of refusals.filter(({ id }) => !shownRefusals.has(id))) {
    shownRefusals.set(refusal.id, notices.appendChild(noticeOf(refusal, dispatch)));
  }
}

/** Shows the question, as a modal dialog because later taps wait for it. Closing it in any way but by yes is a no. */
function ask({ question }, dispatch) {
  if (!question || dialog) return;
  const no = make("button", { className: "primary big", autofocus: true, onclick: () => dialog.close() }, "No, change it");
  const yes = make("button", { className: "big", onclick: () => dialog.close("yes") }, question.yes);
  dialog = make("dialog", { id: "doubt", className: "picker" }, make("p", {}, question.question), make("div", { className: "row" }, no, yes));
  dialog.ariaLabel = "Check the total";
  dialog.addEventListener("close", () => {
    const type = dialog.returnValue === "yes" ? "insisted" : "withdrawn";
    dialog.remove();
    dialog = null;
    dispatch({ type });
  });
  document.body.appendChild(dialog).showModal();
}

export function showOutbox(state, dispatch) {
  showWaiting(state);
  showRefusals(state, dispatch);
  ask(state, dispatch);
}
