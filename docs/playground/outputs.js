// The rulebook, the config file and the program for the chosen table.

import { byId, copy, el, markup, redraw } from "./dom.js";

let shown = "rulebook";

export function drawOutputs(about, words) {
  const titles = { rulebook: words.rulebook, toml: "house.toml", python: "Python" };
  const tab = ([key, title]) => {
    const onclick = () => {
      shown = key;
      drawOutputs(about, words);
    };
    return el("button", { "data-key": key, "aria-pressed": String(key === shown), onclick }, title);
  };
  const onclick = (event) => copy(event.target, about[shown], words);
  const copyButton = el("button", { class: "pg-copy", "data-key": "copy", onclick }, words.copy);
  redraw(
    byId("outputs"),
    el("div", { class: "pg-tabs" }, Object.entries(titles).map(tab), copyButton),
    shown === "rulebook"
      ? markup("pg-rulebook", about.rulebookHtml)
      : el("div", { class: "pg-code", tabindex: 0 }, about[shown]),
  );
}
