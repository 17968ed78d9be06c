// Ties the parts together: the address, the form, the outputs and the game.

import { freshTable, newSeed, readAddress, writeAddress } from "./address.js";
import { byId } from "./dom.js";
import { startEngine } from "./engine.js";
import { drawForm } from "./form.js";
import { Game } from "./game.js";
import { drawOutputs } from "./outputs.js";
import { WORDS } from "./words.js";

let table = tableInAddress();
let playerCounts = [];
let menu;

const ask = startEngine({
  onProgress: (share) => (byId("loading-bar").value = share),
  onFailure(reason) {
    byId("loading").hidden = byId("app").hidden = true;
    notify(WORDS[table.lang].failed(reason));
  },
});
const game = new Game(ask, () => change("seed", { seed: newSeed() }));

function notify(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text });
}

function tableInAddress() {
  notify("");
  try {
    return readAddress();
  } catch (error) {
    const fresh = freshTable();
    notify(WORDS[fresh.lang].damaged(error.message));
    return fresh;
  }
}

const describe = ({ config, players, seed, lang }) => ask("describe", [config, players, seed, lang]);

async function open() {
  let about = await describe(table);
  if (about.error) {
    notify(WORDS[table.lang].damaged(about.error));
    table = { ...freshTable(), lang: table.lang };
    about = await describe(table);
  }
  menu = await ask("settings", [table.lang]);
  await accept(about, true);
  byId("loading").hidden = true;
  byId("app").hidden = false;
}

async function change(key, parts) {
  const wanted = (table = { ...table, ...parts });
  if (key === "lang") menu = await ask("settings", [table.lang]);
  const about = await describe(table);
  if (table !== wanted) return; // a later change is on its way
  notify("");
  if (about.error) showForm({ key, text: about.error });
  else await accept(about, key !== "lang");
}

function accept(about, isNewDeal) {
  const words = WORDS[table.lang];
  table = { ...table, config: about.config, players: about.players };
  playerCounts = about.playerCounts;
  byId("pg").lang = table.lang;
  byId("keys").textContent = words.keys;
  byId("log").setAttribute("aria-label", words.log);
  writeAddress(table);
  showForm(null);
  drawOutputs(about, words);
  return game.show(table, words, isNewDeal);
}

function showForm(clash) {
  const setPace = (pace) => (game.pace = pace);
  const words = WORDS[table.lang];
  drawForm({ menu, table, playerCounts, pace: game.pace, clash, words, change, setPace });
}

byId("loading-text").textContent = WORDS[table.lang].loading;
byId("form").onsubmit = (event) => event.preventDefault();
addEventListener("hashchange", () => {
  if (document.getElementById(location.hash.slice(1))) return writeAddress(table);
  table = tableInAddress();
  open();
});
open();
