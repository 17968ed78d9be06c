// Links to a table. After the # come its seed, players, bot, lang and config, as in a query.

import { byId } from "./dom.js";
import { BOTS } from "./form.js";
import { WORDS } from "./words.js";

const LONGEST_LINK = 8000;
const MOST_BRACKETS = 100; // far deeper nesting would overflow Python's stack

// The config comes last, because JSON that is cut short cannot be read and a number can.
const KEY_ORDER = ["seed", "players", "bot", "lang", "config"];
const KEY_ORDER_OF_1_1 = ["config", "players", "seed", "bot", "lang"];

// What a sentence or a chat puts after a link, such as a full stop or a bracket.
const TRAILING_PUNCTUATION = /[^\p{L}\p{N}}]+$/u;

const readWholeNumber = (text) => (/^\d{1,15}$/.test(text) ? Number(text) : null);

// Each returns null for a damaged value.
const READERS = {
  seed: readWholeNumber,
  players: readWholeNumber,
  bot: (text) => (BOTS.includes(text) ? text : null),
  lang: (text) => (Object.hasOwn(WORDS, text) ? text : null),
  config(text) {
    if (text.split(/[[{]/).length > MOST_BRACKETS) return null;
    try {
      const config = JSON.parse(text);
      return config?.constructor === Object ? config : null;
    } catch {
      return null;
    }
  },
};

/** Read what follows the #. Returns the `parts` that are whole, and whether the link `isDamaged`. */
export function readAddress(address = location.hash.slice(1)) {
  const entries = [...new URLSearchParams(address.slice(0, LONGEST_LINK))];
  const parts = {};
  for (const [index, [key, text]] of entries.entries()) {
    const trimmed = index === entries.length - 1 ? text.replace(TRAILING_PUNCTUATION, "") : text;
    const value = Object.hasOwn(READERS, key) ? READERS[key](trimmed) : null;
    if (value !== null) parts[key] = value;
  }
  const keys = Object.keys(parts);
  return { parts, isDamaged: keys.length < entries.length || stopsEarly(keys) };
}

/** Whether the keys begin as the page writes them, and some are missing at the end. */
function stopsEarly(keys) {
  const isFromManual = keys.join() === "config"; // its links leave the deal to chance
  if (isFromManual || keys.length === 0 || keys.length === KEY_ORDER.length) return false;
  const beginsAs = (order) => keys.every((key, index) => key === order[index]);
  return beginsAs(KEY_ORDER) || beginsAs(KEY_ORDER_OF_1_1);
}

/** Whether the address points at an element of the page, as the theme's own links do. */
export const isHeadingLink = () => Boolean(byId(location.hash.slice(1)));

/** Put a table in the page's address, without adding to the browser's history. */
export function writeAddress(parts) {
  const texts = { ...parts, config: JSON.stringify(parts.config) };
  history.replaceState(
    null,
    "",
    `#${new URLSearchParams(KEY_ORDER.map((key) => [key, texts[key]]))}`,
  );
}
