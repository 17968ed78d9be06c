// The rulebook, the config file and the program for the chosen table.

import { byId, el, markup, redraw } from "./dom.js";

export class Outputs {
  #format = "rulebook";
  #copy;

  /** `copy(button, format)` is called to copy the output that is shown. */
  constructor(copy) {
    this.#copy = copy;
  }

  /** Show a table's outputs. While there is a `problem`, its text takes their place. */
  draw(table, problem, words) {
    const titles = { rulebook: words.rulebook, toml: "house.toml", python: "Python" };
    const tabs = Object.entries(titles).map(([format, title]) => {
      const onclick = () => {
        this.#format = format;
        this.draw(table, problem, words);
      };
      const isShown = format === this.#format;
      return el("button", { "data-key": format, "aria-pressed": String(isShown), onclick }, title);
    });
    redraw(byId("tabs"), tabs);
    byId("copy").onclick = () => this.#copy(byId("copy"), this.#format);
    redraw(byId("output"), this.#content(table, problem));
  }

  #content(table, problem) {
    if (problem) return el("p", { class: "pg-error" }, problem);
    if (this.#format === "rulebook") return markup("pg-rulebook", table.rulebookHtml);
    return el("div", { class: "pg-code" }, table[this.#format]);
  }
}
