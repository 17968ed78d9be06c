// Running the match: the person's moves go to Python at once, and the bots' after a pause.

import { byId } from "./dom.js";
import { clickFinished } from "./input.js";
import { isPlaying, isRace, PERSON } from "./scene.js";
import { recall, remember } from "./storage.js";
import { drawTable, showThinking } from "./table.js";
import { WORDS } from "./words.js";

/** How many times the usual pause each pace takes. */
export const PACES = { slow: 2, normal: 1, fast: 0.35 };

const BOT_PAUSE_MS = 1000;
const NEWS_PAUSE_MS = 2500;
const REACTION_MS = 3000;

export class Match {
  #call;
  #handlers;
  #deal; // the rules, players and seed as text: what makes this match this one
  #preferences = {};
  #scene;
  #timer;
  #steps = Promise.resolve(); // the queue of calls that change the scene
  #lastInput; // the last of them that the person asked for

  constructor(call, newMatch) {
    this.#call = call;
    this.#handlers = {
      act: (action) => this.#personDoes("act", action),
      tap: (position) => this.#personDoes("tap", position),
      putBack: () => this.#personDoes("put_back"),
      callUno: () => this.#personDoes("call_uno"),
      letGo: () => this.#personDoes("let_bots_move"),
      hint: () => {
        showThinking(WORDS[this.#preferences.lang]);
        this.#personDoes("ask_for_hint");
      },
      newMatch,
    };
  }

  /** Show a table's match: the one in progress, one that this tab has played before, or a new one. */
  show({ config, players, seed }, preferences) {
    return this.#step(async () => {
      const deal = JSON.stringify([config, players, seed]);
      if (deal !== this.#deal || preferences.bot !== this.#preferences.bot) {
        const saved = deal === this.#deal ? this.#scene.saved : recall(deal);
        await this.#call("open_match", config, players, seed, preferences.bot, saved);
      }
      this.#deal = deal;
      this.#preferences = { ...preferences, players };
      await this.#refresh();
    });
  }

  /** Draw the last scene again, as after a change of the window's size. */
  redraw() {
    if (this.#scene)
      drawTable(this.#scene, this.#names, WORDS[this.#preferences.lang], this.#handlers);
  }

  get #names() {
    const { lang, players } = this.#preferences;
    const nameOf = (_, seat) => (seat === PERSON ? WORDS[lang].player : WORDS[lang].botName(seat));
    return Array.from({ length: players }, nameOf);
  }

  /** Run a task after those before it. */
  #step(task) {
    return (this.#steps = this.#steps.then(task));
  }

  /** Pass on an input, unless somebody has moved since the person saw the table. */
  async #personDoes(name, ...args) {
    const seen = this.#scene.saved;
    byId("table").ariaBusy = "true";
    const step = this.#step(async () => {
      if (this.#scene.saved !== seen) return this.redraw();
      await this.#call(name, ...args);
      await this.#refresh();
    });
    this.#lastInput = step;
    await step;
    if (this.#lastInput === step) byId("table").ariaBusy = "false";
  }

  /** Give the bots a move. If none wants it, nothing on the page shows that they were asked. */
  async #botsMove(scene) {
    await clickFinished(); // whoever is already pressing comes first
    this.#step(async () => {
      if (this.#scene === scene && (await this.#call("let_bots_move"))) await this.#refresh();
    });
  }

  /** Fetch the scene, save it, draw it, and set the time of the bots' next move. */
  async #refresh() {
    const scene = await this.#call("scene", this.#names, this.#preferences.lang);
    await clickFinished();
    const pause = PACES[this.#preferences.pace] * pauseAfter(scene, this.#scene);
    this.#scene = scene;
    remember(this.#deal, scene.saved);
    this.redraw();

    clearTimeout(this.#timer);
    for (const animation of byId("clock").getAnimations()) animation.cancel();
    if (!isPlaying(scene.view)) return;
    if (isRace(scene.view)) byId("clock").animate({ transform: ["scaleX(1)", "scaleX(0)"] }, pause);
    this.#timer = setTimeout(() => this.#botsMove(scene), pause);
  }
}

/** How long the bots hold back, so that the person can read, or cut, call, catch or slap first. */
function pauseAfter({ view, news, lastMove }, previous) {
  // In a race that all must answer, such as a slap, the person gets one head start and no more.
  const hadHeadStart =
    view.waiting.length > 0 && view.waiting.length < previous?.view.waiting.length;
  if (view.legal_actions.length && !hadHeadStart) return REACTION_MS;
  const isNewsFresh = news.length > 0 && lastMove.length === 0;
  return isNewsFresh ? NEWS_PAUSE_MS : BOT_PAUSE_MS;
}
