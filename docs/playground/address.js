// The table as it is kept in the page's address, after the #.

import { WORDS } from "./words.js";

export const BOTS = ["eager", "tips", "search"];
const LONGEST_ADDRESS = 8000;

export const newSeed = () => Math.floor(Math.random() * 1e6);

export function freshTable() {
  const spoken = navigator.language.slice(0, 2);
  const lang = Object.keys(WORDS).find((tag) => tag.startsWith(spoken)) ?? "en";
  return { config: { preset: "classic" }, players: 4, seed: newSeed(), bot: "tips", lang };
}

// Throws an Error that names the damaged part.
export function readAddress() {
  const table = freshTable();
  if (location.hash.length > LONGEST_ADDRESS) throw new Error("length");
  for (const [key, text] of new URLSearchParams(location.hash.slice(1))) {
    if (!text && document.getElementById(key)) continue; // a link to a heading
    const value = Object.hasOwn(READERS, key) ? READERS[key](text) : null;
    if (value === null) throw new Error(key.slice(0, 40));
    table[key] = value;
  }
  return table;
}

export function writeAddress(table) {
  const parts = new URLSearchParams({ ...table, config: JSON.stringify(table.config) });
  history.replaceState(null, "", `#${parts}`);
}

const wholeNumber = (text) => (/^\d{1,15}$/.test(text) ? Number(text) : null);

const READERS = {
  seed: wholeNumber,
  players: wholeNumber,
  bot: (text) => (BOTS.includes(text) ? text : null),
  lang: (text) => (Object.hasOwn(WORDS, text) ? text : null),
  config(text) {
    try {
      const config = JSON.parse(text);
      return config && typeof config === "object" && !Array.isArray(config) ? config : null;
    } catch {
      return null;
    }
  },
};
