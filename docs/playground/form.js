// The form, made of what `uno_rules.settings()` says. It edits a config, and knows no rule.

import { BOTS, newSeed } from "./address.js";
import { byId, copy, el, redraw } from "./dom.js";
import { LANGUAGE_NAMES } from "./words.js";

const PACES = { slow: 2, normal: 1, fast: 0.35 };
let areOptionsOpen = false;

// `change(key, parts)` lays these parts over the table. `clash` is shown at the control `key`.
export function drawForm({ menu, table, playerCounts, pace, clash, words, change, setPace }) {
  const { config } = table;
  const preset = menu.presets.find((it) => it.key === config.preset);
  const errorAt = (key) => clash?.key === key && el("p", { class: "pg-error", role: "alert" }, clash.text);
  const set = (path, value) => change(path.join("."), { config: withValue(config, path, value) });

  function field(key, label, control, help) {
    control.dataset.key = key;
    const text = el("span", {}, label, help && el("small", {}, help.replaceAll("`", "")));
    return [el("label", { class: "pg-field" }, text, control), errorAt(key)];
  }

  function tableField(key, choices) {
    const control = select(choices, table[key], (value) => change(key, { [key]: value }));
    return field(key, words[key], control);
  }

  function optionField(option, owner) {
    const path = [...owner, ...option.key.split(".")];
    const value = [valueAt(config, path), valueAt(preset.config, path), option.default];
    const control = controlFor(option, value.find((it) => it !== undefined), (it) => set(path, it));
    return field(path.join("."), option.label, control, option.help);
  }

  function houseRule(rule) {
    const path = ["variants", rule.key];
    const isOn = Boolean(valueAt(config, path) ?? valueAt(preset.config, path));
    const box = checkbox(isOn, (on) => set(path, on));
    const options = isOn && rule.options.map((it) => optionField(it, path));
    const head = field(path.join("."), rule.label, box, rule.help);
    return el("div", { class: isOn ? "pg-rule on" : "pg-rule" }, head, options);
  }

  function presetButton({ key, label }) {
    const onchange = () => change("preset", { config: { preset: key, variants: config.variants ?? {} } });
    const radio = { type: "radio", name: "preset", "data-key": `preset.${key}`, onchange };
    return el("label", {}, el("input", { ...radio, checked: key === preset.key }), el("span", {}, label));
  }

  const button = (key, onclick) => el("button", { type: "button", "data-key": key, onclick }, words[key]);
  const labelled = (keys) => keys.map((key) => ({ value: key, label: words[key] }));
  const paces = labelled(Object.keys(PACES)).map((it) => ({ ...it, value: PACES[it.value] }));
  const options = menu.options.filter((it) => it.key.split(".")[0] in preset.config);
  const ontoggle = (event) => (areOptionsOpen = event.target.open);
  const form = byId("form");
  const scrolled = form.querySelector(".pg-scroll")?.scrollTop ?? 0;
  redraw(
    form,
    el("div", { class: "pg-presets", role: "radiogroup", "aria-label": words.game }, menu.presets.map(presetButton)),
    el("p", { class: "pg-help" }, preset.help),
    errorAt("preset"),
    el(
      "div",
      { class: "pg-basics" },
      tableField("players", playerCounts.map((value) => ({ value, label: value }))),
      tableField("bot", labelled(BOTS)),
      field("pace", words.pace, select(paces, pace, setPace)),
      tableField("lang", Object.entries(LANGUAGE_NAMES).map(([value, label]) => ({ value, label }))),
      button("newDeal", () => change("seed", { seed: newSeed() })),
      button("share", (event) => copy(event.target, location.href, words)),
    ),
    errorAt("seed"),
    el(
      "div",
      { class: "pg-scroll" },
      el("h2", {}, words.houseRules),
      menu.variants.map(houseRule),
      el(
        "details",
        { open: areOptionsOpen, ontoggle },
        el("summary", {}, words.options),
        options.map((it) => optionField(it, [])),
      ),
    ),
  );
  form.querySelector(".pg-scroll").scrollTop = scrolled;
}

function controlFor(option, value, set) {
  if (option.type === "boolean") return checkbox(value, set);
  if (option.type === "choice") return select(option.choices, value, set);
  const onchange = ({ target }) => set(target.value === "" ? null : Number(target.value));
  return el("input", { type: "number", min: option.minimum, max: option.maximum, value, onchange });
}

function checkbox(checked, set) {
  return el("input", { type: "checkbox", checked, onchange: ({ target }) => set(target.checked) });
}

// A shared link may hold a value that is no choice, such as a deck of its own.
function select(known, chosen, set) {
  const choices = known.some((it) => it.value === chosen) ? known : [...known, { value: chosen, label: "…" }];
  const onchange = ({ target }) => set(choices[target.selectedIndex].value);
  const options = choices.map((it) => el("option", { selected: it.value === chosen }, String(it.label)));
  return el("select", { onchange }, options);
}

const valueAt = (table, path) => path.reduce((inner, key) => inner?.[key], table);

function withValue(table, [key, ...rest], value) {
  const outer = typeof table === "object" ? table : {};
  return { ...outer, [key]: rest.length ? withValue(outer[key], rest, value) : value };
}
