// Building and replacing elements. Children that are strings become text, never markup.

export const byId = (id) => document.getElementById(id);

/** Make an element. Attributes and children that are false, null or undefined are left out. */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

/** Make an element of markup. Use it only for the library's card pictures and rulebook. */
export function markup(className, html) {
  return Object.assign(el("div", { class: className }), { innerHTML: html });
}

/** Join the class names whose value is true. */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

/** Replace an element's children, and leave the focus on the control with the same `data-key`. */
export function redraw(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present(children));
  const successor = [...parent.querySelectorAll("[data-key]")].find((it) => it.dataset.key === key);
  successor?.focus({ preventScroll: true });
}

/** Set an element's text, and hide the element while it has none. */
export function setText(element, text) {
  element.hidden = !text;
  // A screen reader would announce the same text again.
  if (element.textContent !== (text || "")) element.textContent = text || "";
}

const present = (children) => children.flat(Infinity).filter(Boolean);
