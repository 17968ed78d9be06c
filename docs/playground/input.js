// The pointer and the keyboard, wherever they are on the page.

import { byId } from "./dom.js";

const THEME_PAGE_KEYS = ["n", "p", ".", ","]; // the theme goes to the next or previous page on these
const LONGEST_WAIT_FOR_CLICK_MS = 250;

let press = null; // while the pointer is down: a promise, and the function that resolves it
let isUsingPointer = false;

/**
 * Resolves once no click is under way. Await it before drawing: a control that is replaced or
 * moved between press and release gets no click.
 */
export async function clickFinished() {
  while (press) await press.promise;
}

function beginPress({ button, target }) {
  isUsingPointer = true;
  // An open list or menu would keep the release to itself.
  const expectsClick = button === 0 && target.closest("button, label") && !target.closest("select");
  if (!expectsClick) return;
  endPress(press);
  press = {};
  press.promise = new Promise((resolve) => (press.resolve = resolve));
}

/** End a press in a task of its own, so that the click's handlers and its `change` event run first. */
function endPress(ended) {
  if (!ended) return;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    if (press === ended) press = null;
    ended.resolve();
  };
  port2.postMessage(null);
}

export function listenToPointer() {
  addEventListener("pointerdown", beginPress);
  addEventListener("click", () => endPress(press), { capture: true });
  for (const type of ["pointercancel", "contextmenu", "blur"]) {
    addEventListener(type, () => endPress(press));
  }
  addEventListener("pointerup", () => setTimeout(endPress, LONGEST_WAIT_FOR_CLICK_MS, press));

  // The second click of a double click would land on whatever the first one brought up.
  const ignoreRepeat = (event) => event.detail > 1 && event.stopPropagation();
  byId("table").addEventListener("click", ignoreRepeat, { capture: true });

  // Whoever clicks a setting and then presses a key means the game, not that setting.
  byId("form").addEventListener("change", ({ target }) => {
    if (isUsingPointer && target.type !== "text") byId("table").focus({ preventScroll: true });
  });
}

export function listenToKeys() {
  // The theme listens on the window, so a listener on the document comes first.
  document.addEventListener("keydown", (event) => {
    isUsingPointer = false;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("input[type=text], input[type=search]")) return;
    if (THEME_PAGE_KEYS.includes(event.key)) event.stopPropagation();
    if (!byId("app").hidden && handleKey(event)) event.preventDefault();
  });
}

/** Do what a key means at the table, and return whether it means anything. */
function handleKey({ key, repeat, target }) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step && !target.closest("#output")) {
    focusCard(step);
    return true;
  }
  if (key === "Enter" && repeat) return byId("table").contains(target);
  if (target.matches("select")) return false; // there, typing chooses from the list
  const buttons = [...byId("table").querySelectorAll("[aria-keyshortcuts]")];
  const hasKey = (it) => it.getAttribute("aria-keyshortcuts").toLowerCase() === key.toLowerCase();
  const button = buttons.find(hasKey);
  if (!repeat) button?.click();
  return Boolean(button);
}

/** Move the focus along the hand, or into it at the first card that can be played. */
function focusCard(step) {
  const cards = [...byId("hand").children];
  const index = cards.indexOf(document.activeElement);
  const first = cards.find((it) => it.matches(".playable")) ?? cards[0];
  (index < 0 ? first : cards.at((index + step) % cards.length))?.focus();
}
