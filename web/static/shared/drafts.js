// A draft is a form in which somebody has begun to type. A redraw keeps its text, and also its hidden fields, which say
// what it was begun for. So it cannot count for a later throw or turn, whatever other screens do meanwhile.
//
// A draft is overtaken once its subject has changed. The server then refuses it as stale.
const overtaken = new WeakSet();

const isTyped = (input) => input.type === "text" && input.value !== input.defaultValue;
const hiddenIn = (form) => [...form.querySelectorAll("input[type=hidden]")];

export const isOvertaken = (form) => overtaken.has(form);

/** Notes the drafts in a part. Returns a function to call after the redraw, which restores them and says if there were any. */
export function keepDrafts(part, byThisScreen) {
  const drafts = [...part.querySelectorAll("input[id]")].filter(isTyped).map((input) => ({
    id: input.id,
    fields: new Map(hiddenIn(input.form).map(({ name, value }) => [name, value])),
    // Typing ahead of one's own move means what comes after that move.
    takesNewSubject: byThisScreen && !overtaken.has(input.form),
  }));
  for (const form of part.querySelectorAll("form")) overtaken.delete(form);
  return () => {
    for (const { id, fields, takesNewSubject } of drafts) {
      const form = document.getElementById(id)?.form;
      if (!form || takesNewSubject) continue;
      if (form.elements.about && form.elements.about.value !== fields.get("about")) overtaken.add(form);
      for (const input of hiddenIn(form)) input.value = fields.get(input.name) ?? input.value;
    }
    return drafts.length > 0;
  };
}

export const keepsValue = (element) => element instanceof HTMLInputElement && isTyped(element);

/** Empties a form, and returns what was typed in it as pairs of an input's id and its text. */
export function takeTyped(form) {
  const typed = [...form.querySelectorAll("input[id]")].map(({ id, value }) => [id, value]);
  form.reset();
  return typed;
}

/** Puts refused text back to be mended, unless something else has been typed since. `reopens` opens its menu again. */
export function restoreTyped(typed, reopens) {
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
