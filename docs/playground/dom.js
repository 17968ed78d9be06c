// Building elements. Children that are strings become text, never markup.

export const byId = (id) => document.getElementById(id);

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

// Only for markup that the library has made: card pictures and the rulebook.
export function markup(className, html) {
  return Object.assign(el("div", { class: className }), { innerHTML: html });
}

// Redraws a part of the page, and leaves the focus on the control with the same `data-key`.
export function redraw(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present(children));
  const twin = [...parent.querySelectorAll("[data-key]")].find((it) => it.dataset.key === key);
  twin?.focus({ preventScroll: true });
}

export async function copy(button, text, words) {
  const label = button.textContent;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = words.copied;
    setTimeout(() => (button.textContent = label), 1500);
  } catch {
    prompt(words.copyByHand, text); // there is no clipboard on a plain http page
  }
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);
