// Starts the page, and keeps the form, the address, the outputs and the match in step.

import { isHeadingLink, readAddress, writeAddress } from "./address.js";
import { byId, setText } from "./dom.js";
import { Form } from "./form.js";
import { clickFinished, listenToKeys, listenToPointer } from "./input.js";
import { Match } from "./match.js";
import { Outputs } from "./outputs.js";
import { startPython } from "./python.js";
import { recall, remember } from "./storage.js";
import { browserLanguage, WORDS } from "./words.js";

const CLASSIC = { preset: "classic", choices: {} };
const COPIED_MS = 2000;

const newSeed = () => Math.floor(Math.random() * 1e6);

/** All that the person has chosen, valid or not. table_setup.py explains `choices`. */
let setup = {
  ...CLASSIC,
  players: 4,
  seed: newSeed(),
  bot: "casual",
  pace: "normal",
  lang: readAddress().parts.lang ?? browserLanguage(),
};
/** What the last valid setup came to: its config, players, seed, rulebook and code. */
let table;
/** What is wrong with `setup`. */
let problems = [];
/** The queue of updates. They run one at a time, and this resolves after the last. */
let updates = Promise.resolve();

const call = startPython({
  onProgress: (share) => (byId("loading-bar").value = share),
  onFailure(reason) {
    byId("loading").hidden = byId("app").hidden = true;
    setText(byId("notice"), WORDS[setup.lang].failed(reason));
  },
});
const newMatch = () => change({ seed: newSeed() });
const match = new Match(call, newMatch);
const outputs = new Outputs((button, format) => copy(button, () => table[format]));
const form = new Form({
  getSetup: () => setup,
  change,
  newMatch,
  copyLink: (button) => copy(button, () => location.href),
});

/** Run a task after those before it. The page is marked busy until all are done. */
function enqueue(task) {
  byId("app").ariaBusy = "true";
  const queue = updates.then(task).then(() => {
    if (updates === queue) byId("app").ariaBusy = "false";
  });
  updates = queue;
}

/** Lay these parts over the setup. */
function change(parts) {
  const wanted = { ...setup, ...parts };
  setup = wanted;
  enqueue(async () => {
    if (setup !== wanted) return; // a later change is in the queue
    await update();
    setText(byId("notice"), "");
  });
}

/** Check the setup, and draw everything that depends on it. */
async function update() {
  const { preset, choices, players, seed, bot, pace, lang } = setup;
  const menu = await call("menu", lang);
  const result = await call("check", preset, choices, players, seed, lang);
  await clickFinished();
  problems = result.problems;
  table = result.table ?? table;

  translatePage(lang);
  form.draw({ menu, lang, table, problems });
  outputs.draw(table, form.summaryOf(problems), WORDS[lang]);
  writeAddress({ ...table, bot, lang });
  remember("form", { address: location.hash, setup });
  await match.show(table, { bot, pace, lang });
}

/** Open the table in the address, with what the form held when this tab last showed it. */
async function openAddress() {
  const remembered = recall("form");
  if (!location.hash || isHeadingLink()) history.replaceState(null, "", remembered?.address ?? "#");
  const earlierSetup = remembered?.address === location.hash && remembered.setup;

  const { parts, isDamaged } = readAddress();
  const { config = { preset: "classic" }, ...basics } = parts;
  const { error, ...rules } = await call("read_config", config);
  setup = { ...setup, ...basics, ...(error ? CLASSIC : rules) };
  await update();
  if (earlierSetup) {
    // This comes second because it may have problems, and then the address gives the table.
    setup = earlierSetup;
    await update();
  }

  const words = WORDS[setup.lang];
  const notice = error ? `${words.unplayableLink} (${error})` : isDamaged && words.damagedLink;
  setText(byId("notice"), notice);
  byId("loading").hidden = true;
  byId("app").hidden = false;
  match.redraw(); // now that the table has a size
}

/** Copy a text once every change has been taken in, unless the setup has a problem. */
async function copy(button, getText) {
  await updates;
  if (problems.length) return form.focus(problems[0].key);
  const words = WORDS[setup.lang];
  try {
    await navigator.clipboard.writeText(getText());
  } catch {
    return prompt(words.copyByHand, getText()); // there is no clipboard on a plain http page
  }
  button.textContent = words.copied;
  setTimeout(() => (button.textContent = WORDS[setup.lang][button.dataset.words]), COPIED_MS);
}

/** Put the parts of the page that index.md holds into a language. */
function translatePage(lang) {
  const words = WORDS[lang];
  const heading = document.querySelector("article h1");
  document.title = document.title.replace(heading.firstChild.textContent, words.title);
  heading.firstChild.textContent = words.title;
  // The theme repeats the heading in its bar once the page is scrolled.
  document.querySelector("[data-md-component=header-topic] span")?.replaceChildren(words.title);
  heading.closest("article").lang = lang;
  const all = (selector) => byId("pg").querySelectorAll(selector);
  for (const it of all("[data-words]")) it.textContent = words[it.dataset.words];
  for (const it of all("[data-label]")) it.ariaLabel = words[it.dataset.label];
}

translatePage(setup.lang);
listenToPointer();
listenToKeys();
addEventListener("resize", () => clickFinished().then(() => match.redraw()));
addEventListener("hashchange", () => enqueue(openAddress));
enqueue(openAddress);
