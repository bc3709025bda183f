// A form in which somebody has begun to type. It keeps the subject that it was begun on, so that it cannot count
// for a later one, whatever other screens do meanwhile.
const overtaken = new WeakSet();

const isTyped = (input) => input.type === "text" && input.value !== input.defaultValue;
const hiddenIn = (form) => [...form.querySelectorAll("input[type=hidden]")];

export const isOvertaken = (form) => overtaken.has(form);

/** Note the drafts in a part. After it is redrawn, call what this returns, which says whether there were any. */
export function keepDrafts(part, byThisScreen) {
  const drafts = [...part.querySelectorAll("input[id]")].filter(isTyped).map((input) => ({
    id: input.id,
    fields: new Map(hiddenIn(input.form).map(({ name, value }) => [name, value])),
    // Typing ahead of one's own move means what comes after that move.
    moves: byThisScreen && !overtaken.has(input.form),
  }));
  for (const form of part.querySelectorAll("form")) overtaken.delete(form);
  return () => {
    for (const { id, fields, moves } of drafts) {
      const form = document.getElementById(id)?.form;
      if (!form || moves) continue;
      if (form.elements.about && form.elements.about.value !== fields.get("about")) overtaken.add(form);
      for (const input of hiddenIn(form)) input.value = fields.get(input.name) ?? input.value;
    }
    return drafts.length > 0;
  };
}

export const keepsValue = (element) => element instanceof HTMLInputElement && isTyped(element);

/** Take what was typed out of a form, which is then ready for more. */
export function takeTyped(form) {
  const typed = [...form.querySelectorAll("input[id]")].map(({ id, value }) => [id, value]);
  form.reset();
  return typed;
}

/** Put it back to be mended, unless something else has been typed there since. A menu that it was in may be reopened. */
export function giveBack(typed, reopens) {
  for (const [id, text] of typed) {
    const input = document.getElementById(id);
    const menu = input?.closest("dialog");
    if (menu && reopens) document.querySelector(`[popovertarget="${menu.id}"]:not([popovertargetaction])`).click();
    if (!input?.checkVisibility() || isTyped(input)) continue;
    input.value = text;
    if (input === document.activeElement) input.select();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
