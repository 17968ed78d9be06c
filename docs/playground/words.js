// The page's own words, by language. The game's words come from the library.

import en from "./words/en.js";
import es from "./words/es.js";
import zhCN from "./words/zh-CN.js";
import zhTW from "./words/zh-TW.js";

export const WORDS = { en, es, "zh-CN": zhCN, "zh-TW": zhTW };

/** The first of the browser's languages that the page has, or English. Python is not yet there to ask. */
export function browserLanguage() {
  const languageAndScript = (tag) => {
    const { language, script } = new Intl.Locale(tag).maximize();
    return `${language}-${script}`;
  };
  const ours = new Map(Object.keys(WORDS).map((tag) => [languageAndScript(tag), tag]));
  try {
    return navigator.languages.map((tag) => ours.get(languageAndScript(tag))).find(Boolean) ?? "en";
  } catch {
    return "en"; // some systems report a locale, such as "C", that is no language tag
  }
}
