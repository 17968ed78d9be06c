// Playing: the person's taps, and when the bots get to move.

import { byId } from "./dom.js";
import { drawTable, listenForKeys } from "./table.js";

const BOT_PAUSE_MS = 900;
const REACTION_MS = 3000;

export class Game {
  pace = 1;
  #ask;
  #looks;
  #handlers;
  #isCalling = false;
  #timer;
  #lastRequest = 0;
  #lastChance;

  constructor(ask, newDeal) {
    this.#ask = ask;
    this.#handlers = {
      act: (text) => this.#send("act", [text]),
      tap: (card) => this.#send("tap", [card, this.#isCalling]),
      draw: () => this.#send("act", ["0 draw"]),
      putBack: () => this.#send("put_back"),
      letGo: () => this.#send("let_bots_move"),
      call: () => {
        this.#isCalling = !this.#isCalling;
        this.#send("look");
      },
      newDeal,
    };
    listenForKeys(this.#handlers.putBack);
  }

  show({ config, players, seed, bot, lang }, words, isNewDeal) {
    const bots = Array.from({ length: players - 1 }, (_, place) => words.botName(place + 1));
    this.#looks = { names: [words.player, ...bots], words, lang };
    if (isNewDeal) this.#lastChance = null;
    return isNewDeal ? this.#send("deal", [config, players, seed, bot]) : this.#send("look");
  }

  async #send(method, args) {
    clearTimeout(this.#timer);
    const request = ++this.#lastRequest;
    const { names, lang } = this.#looks;
    byId("table").setAttribute("aria-busy", "true");
    const scene = await this.#ask(method, args, [names, lang, this.#isCalling]);
    if (request !== this.#lastRequest) return;
    if (!scene.mayCall) this.#isCalling = false;
    const isChance = this.#schedule(scene);
    drawTable(scene, { ...this.#looks, isCalling: this.#isCalling, isChance, handlers: this.#handlers });
    byId("table").setAttribute("aria-busy", "false");
  }

  // Bots hold back while the person could cut, call, catch or slap before them.
  #schedule({ view, botsMayMove, picked }) {
    const isChance = botsMayMove && view.legal_actions.length > 0;
    const chance = isChance && JSON.stringify([view.ply, view.legal_actions, picked]);
    const isRaceUnderWay = view.waiting.length > 0 && chance === this.#lastChance;
    const wait = this.pace * (isChance && !isRaceUnderWay ? REACTION_MS : BOT_PAUSE_MS);
    this.#lastChance = chance;
    for (const animation of byId("clock").getAnimations()) animation.cancel();
    if (isChance) byId("clock").animate({ transform: ["scaleX(1)", "scaleX(0)"] }, wait);
    if (botsMayMove) this.#timer = setTimeout(this.#handlers.letGo, wait);
    return isChance;
  }
}
