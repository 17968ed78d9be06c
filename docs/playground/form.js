// The form, made of what `uno_rules.settings()` says. It knows no rule by name.
//
// Its controls are made once for a language and then only updated, so that nothing is replaced
// under somebody who is typing or clicking.

import { byId, el, redraw, setText } from "./dom.js";
import { PACES } from "./match.js";
import { WORDS } from "./words.js";

export const BOTS = ["casual", "eager", "tips", "search"];

export class Form {
  #handlers;
  #lang;
  #menu;
  #problems = [];
  /** By key, each control with its `label`, its `row` and the `message` under it. */
  #fields = new Map();

  /** `handlers` has `getSetup()`, `change(parts)`, `newMatch()` and `copyLink(button)`. */
  constructor(handlers) {
    this.#handlers = handlers;
    byId("form").onsubmit = (event) => event.preventDefault();
    byId("new-match").onclick = handlers.newMatch;
    byId("copy-link").onclick = () => handlers.copyLink(byId("copy-link"));
    byId("reset").onclick = () => handlers.change({ choices: {} });
    byId("problems").onclick = () => this.focus(this.#problems[0].key);
    for (const [index, heading] of byId("settings").querySelectorAll("h2 button").entries()) {
      const list = byId(heading.getAttribute("aria-controls"));
      // This heading and those before it stick at the top, above the list.
      const top = () => list.offsetTop - (index + 1) * heading.offsetHeight;
      heading.onclick = () => byId("settings").scrollTo({ top: top() });
    }
  }

  get #setup() {
    return this.#handlers.getSetup();
  }

  get #words() {
    return WORDS[this.#lang];
  }

  get #preset() {
    return this.#menu.presets.find((it) => it.key === this.#setup.preset);
  }

  /** Show the setup. `table` is the last valid one, and `problems` are those of the setup. */
  draw({ menu, lang, table, problems }) {
    this.#menu = menu;
    this.#problems = problems;
    if (lang !== this.#lang) this.#build(lang);

    for (const radio of byId("presets").querySelectorAll("input")) {
      radio.checked = radio.value === this.#setup.preset;
    }
    byId("preset-help").textContent = this.#preset.help;
    this.#fields
      .get("players")
      .setChoices(table.playerCounts.map((it) => ({ value: it, label: it })));
    this.#fields.get("players").show(table.players);
    for (const key of ["bot", "pace", "lang"]) this.#fields.get(key).show(this.#setup[key]);
    const isReseated = !problems.length && table.players !== this.#setup.players;
    setText(
      byId("reseated"),
      isReseated && this.#words.reseated(this.#setup.players, table.players),
    );

    for (const rule of menu.variants)
      [rule, ...rule.options].forEach((it) => this.#showSetting(it));
    menu.options.forEach((it) => this.#showSetting(it));
    byId("reset").disabled = Object.keys(this.#setup.choices).length === 0;
    setText(byId("problems"), this.summaryOf(problems));
  }

  /** One sentence that names the settings at fault, or "" for no problems. */
  summaryOf(problems) {
    const labels = problems.map(({ key }) => this.#fields.get(key).label);
    return labels.length ? this.#words.correctFirst(labels) : "";
  }

  /** Bring a setting into sight, and put the cursor in it. */
  focus(key) {
    const { control, row } = this.#fields.get(key);
    row.scrollIntoView({ block: "center" });
    control.focus({ preventScroll: true });
  }

  // Building the controls

  #build(lang) {
    this.#lang = lang;
    const named = (keys) => keys.map((key) => ({ value: key, label: this.#words[key] }));
    const languages = Object.entries(WORDS).map(([value, it]) => ({
      value,
      label: it.languageName,
    }));
    const basics = {
      players: [],
      bot: named(BOTS),
      pace: named(Object.keys(PACES)),
      lang: languages,
    };
    redraw(
      byId("presets"),
      this.#menu.presets.map((it) => this.#presetButton(it)),
    );
    redraw(
      byId("basics"),
      Object.entries(basics).map(([key, choices]) => this.#basicRow(key, choices)),
    );
    redraw(
      byId("house-rules"),
      this.#menu.variants.map((it) => this.#houseRule(it)),
    );
    redraw(
      byId("options"),
      this.#menu.options.map((it) => this.#settingRow(it)),
    );
  }

  #presetButton({ key, label }) {
    const onchange = () => this.#handlers.change({ preset: key });
    const radio = {
      type: "radio",
      name: "preset",
      value: key,
      "data-key": `preset.${key}`,
      onchange,
    };
    return el("label", {}, el("input", radio), el("span", {}, label));
  }

  /** The row for the players, the opponents, the pace or the language. */
  #basicRow(key, choices) {
    const widget = select(choices, (value) => this.#handlers.change({ [key]: value }));
    return this.#row({ key, label: this.#words[key] }, widget);
  }

  #houseRule(rule) {
    const options = rule.options.map((it) => this.#settingRow(it, rule));
    return el("div", { class: "pg-rule" }, this.#settingRow({ ...rule, type: "boolean" }), options);
  }

  #settingRow(setting, rule) {
    const set = (value) => this.#choose(setting, value);
    const makers = {
      boolean: () => checkbox(set),
      choice: () => select(setting.choices, set, this.#words.custom),
      integer: () => numberInput(set, setting.optional && this.#words.none),
    };
    return this.#row(setting, makers[setting.type](), rule);
  }

  /** A labelled control with room for a message, entered in `#fields`. */
  #row({ key, label, help, ...limits }, widget, rule) {
    const message = el("p", { id: `message-${key}`, role: "status", hidden: true });
    widget.control.dataset.key = key;
    widget.control.setAttribute("aria-describedby", message.id);
    const text = el(
      "span",
      {},
      el("b", {}, label),
      help && el("small", {}, help.replaceAll("`", "")),
    );
    const row = el("div", { class: "pg-row" }, el("label", {}, text, widget.control), message);
    const fullLabel = rule ? this.#words.optionOf(rule.label, label) : label;
    this.#fields.set(key, { ...widget, label: fullLabel, limits, row, message });
    return row;
  }

  // Reading and showing the choices

  /** Record a choice, as the latest. Going back to the preset's value is no longer a choice. */
  #choose({ key, options }, value) {
    const { [key]: _, ...choices } = this.#setup.choices;
    // A house rule that was ticked stays on, even if it was ticked under a preset that has it.
    const isRuleTicked = options && value;
    if (isRuleTicked || value !== this.#preset.values[key]) choices[key] = value;
    this.#handlers.change({ choices });
  }

  /** Show the value of an option or of a house rule's switch, and its problem if it has one. */
  #showSetting({ key }) {
    const { control, row, message, show } = this.#fields.get(key);
    const { choices } = this.#setup;
    const { values, label: presetLabel } = this.#preset;
    const isFixed = !(key in values);
    const problem = this.#problems.find((it) => it.key === key);

    control.hidden = isFixed;
    control.ariaInvalid = String(Boolean(problem));
    if (!isFixed) show(key in choices ? choices[key] : values[key]);
    row.classList.toggle("changed", !isFixed && key in choices && choices[key] !== values[key]);
    message.className = problem ? "pg-error" : "pg-note";
    setText(
      message,
      problem ? this.#problemText(problem) : isFixed && this.#words.fixedBy(presetLabel),
    );
  }

  #problemText({ key, kind, other }) {
    const { label, limits } = this.#fields.get(key);
    if (kind === "range") return this.#words.outOfRange(label, limits.minimum, limits.maximum);
    if (kind === "too_few_cards") return this.#words.tooFewCards(label);
    return this.#words.clash(label, (this.#fields.get(other) ?? this.#preset).label);
  }
}

// Each widget has a `control` and `show(value)`, and calls `set(value)` when the person changes it.

function checkbox(set) {
  const control = el("input", { type: "checkbox", onchange: () => set(control.checked) });
  return { control, show: (value) => (control.checked = value) };
}

/** A list of choices. A value that is none of them, such as a link's own deck, gets `otherLabel`. */
function select(initialChoices, set, otherLabel) {
  let choices = [];
  const control = el("select", { onchange: () => set(choices[control.selectedIndex].value) });
  const isSame = (first, second) => JSON.stringify(first) === JSON.stringify(second);

  function setChoices(newChoices) {
    if (isSame(choices, newChoices)) return;
    choices = newChoices;
    control.replaceChildren(...choices.map((it) => el("option", {}, String(it.label))));
  }

  function show(value) {
    const indexOfValue = () => choices.findIndex((it) => isSame(it.value, value));
    if (indexOfValue() < 0) setChoices([...choices, { value, label: otherLabel }]);
    if (control.selectedIndex !== indexOfValue()) control.selectedIndex = indexOfValue();
  }

  setChoices(initialChoices);
  return { control, show, setChoices };
}

/** A text box, since one of type "number" hides what it cannot read, and changes under the wheel. */
function numberInput(set, placeholder) {
  const oninput = () => set(readNumber(control.value));
  const control = el("input", { type: "text", inputmode: "numeric", placeholder, oninput });
  const show = (value) => {
    if (readNumber(control.value) !== value) control.value = value ?? "";
  };
  return { control, show };
}

/** Read "300", "３００" or "1,000". An empty box gives null, and any other text stays as it is. */
function readNumber(typed) {
  const text = typed.normalize("NFKC").trim();
  if (/^(\d+|\d{1,3}([,. ]\d{3})+)$/.test(text) && text.length < 16)
    return Number(text.replace(/\D/g, ""));
  return text ? typed : null;
}
