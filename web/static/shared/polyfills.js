// Polyfills for what the other scripts use, and Safari 15 and 16 or Firefox 115 lack. That for popovers is in menus.js.
AbortSignal.timeout ??= (ms) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
};

Element.prototype.checkVisibility ??= function () {
  return this.getClientRects().length > 0;
};

HTMLFormElement.prototype.requestSubmit ??= function () {
  if (this.reportValidity() && this.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }))) this.submit();
};

for (const property of ["ariaBusy", "ariaDisabled", "ariaLabel", "ariaPressed"]) {
  if (property in Element.prototype) continue;
  const attribute = property.replace("aria", "aria-").toLowerCase();
  Object.defineProperty(Element.prototype, property, {
    get() {
      return this.getAttribute(attribute);
    },
    set(value) {
      if (value === null) this.removeAttribute(attribute);
      else this.setAttribute(attribute, value);
    },
  });
}
