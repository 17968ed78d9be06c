// Drawing a scene from match.py: the seats, the piles, the hand and what can be done now.

import { byId, classes, el, markup, redraw, setText } from "./dom.js";

export const PERSON = 0;

const MOST_HIDDEN_CARDS = 12;
const MANY_CARDS_IN_HAND = 14;
const SEAT_CARD_PX = 34; // the width that a card takes in another seat's hand
const PLAY_ANIMATION_MS = 280;

// These have a button of their own that never moves, so that no click can land on the wrong one.
const PERMANENT_ACTIONS = ["draw", "pass", "uno"];

let chosenSeat = null; // at a crowded table, the seat whose cards the person has asked to see
let drawnView = null;

export const isPlaying = (view) => !view.is_over && view.phase !== "round_over";

const canAct = (view) => isPlaying(view) && view.legal_actions.length > 0;

/** Whether the person can act but the bots will not wait. It depends on no hidden card. */
export function isRace(view) {
  if (!canAct(view)) return false;
  return view.waiting.length ? view.waiting.some((seat) => seat !== PERSON) : view.turn !== PERSON;
}

export function showThinking(words) {
  byId("status").textContent = words.thinking;
}

export function drawTable(scene, names, words, handlers) {
  const context = { ...scene, names, words, handlers };
  const hadFocus = byId("table").contains(document.activeElement);
  drawSeats(context);
  redraw(byId("piles"), piles(context));
  setText(byId("news"), scene.news.join(words.space));
  setText(byId("last-move"), scene.lastMove.join(words.space));
  byId("story").className = classes({ long: !isPlaying(scene.view) });
  byId("status").textContent = status(context);
  byId("status").className = classes({ refused: scene.refusal });
  redraw(byId("choices"), choiceButtons(context));
  redraw(byId("hand"), hand(context));
  redraw(byId("buttons"), permanentButtons(context));
  drawLog(scene.log);
  byId("table").dataset.phase = scene.view.phase;
  animatePlay(scene.view);
  // If the control that had the focus is gone, stay on nothing that a second Enter would play.
  if (hadFocus && !byId("table").contains(document.activeElement)) byId("table").focus({ preventScroll: true });
}

const picture = ({ pictures }, card) => markup("pg-card", pictures[card]);
const faceDown = () => el("div", { class: "pg-card pg-back" });

// The seats

function drawSeats(context) {
  const { view, names } = context;
  const opponents = view.hand_sizes.map((_, seat) => seat).filter((seat) => seat !== PERSON);
  const cardsPerRow = Math.floor(byId("seats").clientWidth / opponents.length / SEAT_CARD_PX);
  const isCrowded =
    cardsPerRow < (view.backs ? 5 : 3) ||
    opponents.some((seat) => visibleCards(view, seat).length > 2 * cardsPerRow);

  // With no room in each seat, one strip shows the cards of one seat at a size that can be read.
  const showing = isCrowded ? opponents.filter((seat) => visibleCards(view, seat).length) : [];
  const nextSeat = view.direction === 1 ? showing[0] : showing.at(-1);
  const inStrip = showing.includes(chosenSeat) ? chosenSeat : nextSeat;

  function opponent(seat) {
    const attributes = { class: seatClasses(view, seat), "data-seat": seat };
    if (!isCrowded) return el("div", attributes, nameplate(context, seat), fan(context, seat));
    if (!showing.includes(seat)) return el("div", attributes, nameplate(context, seat));
    const onclick = () => {
      chosenSeat = seat;
      drawSeats(context);
    };
    const button = { "data-key": `seat ${seat}`, "aria-pressed": String(seat === inStrip), onclick };
    return el("button", { ...attributes, ...button }, nameplate(context, seat));
  }

  byId("seats").className = classes({ crowded: isCrowded });
  redraw(byId("seats"), opponents.map(opponent));
  byId("strip").hidden = !inStrip;
  redraw(byId("strip"), inStrip && [el("b", {}, names[inStrip]), fan(context, inStrip)]);
  redraw(byId("me"), el("div", { class: seatClasses(view, PERSON), "data-seat": PERSON }, nameplate(context, PERSON)));
}

function seatClasses(view, seat) {
  return classes({ "pg-seat": true, "on-turn": isPlaying(view) && seat === view.turn, out: !view.active.includes(seat) });
}

function nameplate(context, seat) {
  const { view, names, words } = context;
  const isPartner = seat !== PERSON && view.sides.some((it) => it.includes(PERSON) && it.includes(seat));
  const facts = [words.cards(view.hand_sizes[seat]), words.points(view.scores[seat]), isPartner && words.partner];
  const mark = badge(context, seat);
  return [
    mark && el("mark", {}, mark),
    el("b", {}, names[seat]),
    el("small", {}, facts.map((fact) => fact && el("span", {}, fact))),
  ];
}

function badge({ view, words, callers }, seat) {
  if (view.winners.includes(seat)) return `★ ${words.winner}`;
  if (view.places.includes(seat)) return words.place(view.places.indexOf(seat) + 1);
  if (!view.seats.includes(seat)) return words.eliminated;
  if (!view.active.includes(seat)) return words.out;
  return callers.includes(seat) && "UNO";
}

const visibleFaces = (view, seat) => view.hands[seat] ?? view.shown[seat];

const showsBacks = (view, seat) => Boolean(view.backs?.[seat] && !view.hands[seat]);

/** The faces of a seat's cards that the person may see, and with two-sided cards, the backs. */
function visibleCards(view, seat) {
  return [...visibleFaces(view, seat), ...(showsBacks(view, seat) ? view.backs[seat] : [])];
}

/** Another seat's hand. */
function fan(context, seat) {
  const { view, words } = context;
  const cards = visibleCards(view, seat);
  const hidden = Math.min(MOST_HIDDEN_CARDS, Math.max(0, view.hand_sizes[seat] - cards.length));
  return el(
    "div",
    { class: classes({ "pg-fan": true, open: cards.length }) },
    cards.map((card) => picture(context, card)),
    Array.from({ length: hidden }, faceDown),
    showsBacks(view, seat) && el("small", {}, words.backs),
  );
}

// The middle of the table

function piles(context) {
  const { view, words, colorNames, handlers } = context;
  const onclick = () => handlers.act(`${PERSON} draw`);
  const drawPile = el(
    "button",
    { class: "pg-pile", "data-key": "pile", "aria-label": words.drawPile, onclick },
    view.draw_back ? picture(context, view.draw_back) : faceDown(),
    el("small", {}, words.cards(view.draw_size)),
  );
  const facts = el(
    "div",
    { class: "pg-facts" },
    view.color && el("span", { class: `pg-chip ${view.color}` }, colorNames[view.color]),
    view.penalty > 0 && el("span", { class: "pg-chip penalty" }, penaltyText(context)),
    el("small", {}, view.direction === 1 ? `↻ ${words.clockwise}` : `↺ ${words.counterClockwise}`),
    el("small", {}, words.round(view.round)),
  );
  return [drawPile, el("div", { id: "top-card" }, picture(context, view.top)), facts];
}

function penaltyText({ view, words, penaltyUnit, colorNames }) {
  if (penaltyUnit === "until_color") return words.drawUntil(colorNames[view.color]);
  return penaltyUnit === "presses" ? words.presses(view.penalty) : `${words.penalty} +${view.penalty}`;
}

/** Slide a card that has just been played from its seat to the pile. */
function animatePlay(view) {
  const play = view.ply === drawnView?.ply + 1 && view.events.find((it) => it.type === "played");
  drawnView = view;
  if (!play || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const from = document.querySelector(`[data-seat="${play.seat}"]`).getBoundingClientRect();
  const to = byId("top-card").getBoundingClientRect();
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  const transform = [`translate(${x}px, ${y}px) scale(0.4)`, "none"];
  byId("top-card").animate({ transform }, { duration: PLAY_ANIMATION_MS, easing: "ease-out" });
}

function status({ view, names, words, refusal, hint, picked, addable, actions }) {
  if (refusal) return words.refused(refusal);
  if (view.is_over) return words.matchOver;
  if (view.phase === "round_over") return words.roundOver;
  if (picked.length && actions.some((it) => it.color)) return words.pickColor;
  if (picked.length) return addable.length ? words.pickMore : words.finishPlay;
  if (hint) return words.advice(hint.label, Math.round(100 * hint.chance));
  if (isRace(view)) return words.quick;
  if (!canAct(view)) return words.waitingFor(names[view.waiting[0] ?? view.turn]);
  if (view.phase === "choose_color") return words.pickColor;
  return view.waiting.length ? words.choose : words.yourTurn;
}

// The person's cards and buttons

function hand({ view, words, hand, picked, addable, hint, pictures, handlers }) {
  const hinted = [...(hint?.cards ?? [])];
  byId("hand").className = classes({ choosing: canAct(view), many: hand.length > MANY_CARDS_IN_HAND });
  return hand.map((card, position) => {
    const isPicked = picked.includes(position);
    const isHinted = hinted.includes(card);
    if (isHinted) hinted.splice(hinted.indexOf(card), 1); // one of two equal cards is enough
    const isPlayable = addable.includes(card) || view.playable.includes(card);
    const attributes = {
      class: classes({ picked: isPicked, playable: isPlayable && !isPicked, hinted: isHinted }),
      "data-key": `${card} ${position - hand.indexOf(card)}`,
      "data-card": card,
      "aria-pressed": String(isPicked),
      onclick: () => handlers.tap(position),
    };
    return el("button", attributes, picture({ pictures }, card));
  });
}

function button({ key, shortcut, label, onclick, ...attributes }) {
  // Unlike `disabled`, `aria-disabled` lets a button keep the focus.
  const state = { "aria-keyshortcuts": shortcut, "aria-disabled": !onclick && "true" };
  const keyCap = shortcut && el("kbd", { "aria-hidden": "true" }, shortcut.replace("Escape", "Esc"));
  return el("button", { "data-key": key, onclick, ...state, ...attributes }, keyCap, label);
}

/** The buttons that come and go: colours, a challenge, a catch, an answer, the next round. */
function choiceButtons({ view, words, actions, picked, colorNames, hint, handlers }) {
  const choices = actions
    .filter(({ type }) => !PERMANENT_ACTIONS.includes(type))
    .map(({ type, color, text, label }) => ({
      key: color ?? (type === "play" ? type : text),
      label: color ? colorNames[color] : type === "deal" ? words.nextRound : label,
      class: classes({ [`pg-chip ${color}`]: color, main: !color, hinted: color ? color === hint?.color : text === hint?.text }),
      onclick: () => handlers.act(text),
    }));
  if (view.is_over) choices.push({ key: "newMatch", label: words.newMatch, class: "main", onclick: handlers.newMatch });
  return [
    choices.map((it, index) => button({ ...it, shortcut: index < 9 && String(index + 1) })),
    picked.length > 0 && button({ key: "putBack", shortcut: "Escape", label: words.putBack, onclick: handlers.putBack }),
  ];
}

/** Draw, Pass, UNO and Hint. One that cannot be used now is greyed, and keeps its place. */
function permanentButtons({ view, words, mayCall, willCall, hint, handlers }) {
  const isLegal = (verb) => view.legal_actions.includes(`${PERSON} ${verb}`);
  const move = (verb) => ({
    key: verb,
    label: words[verb],
    class: classes({ hinted: hint?.type === verb }),
    onclick: isLegal(verb) && (() => handlers.act(`${PERSON} ${verb}`)),
  });
  const letGo = isRace(view) && { label: words.letGo, onclick: handlers.letGo };
  const call = {
    class: classes({ due: mayCall || isLegal("uno"), hinted: hint?.type === "uno" || (hint?.uno && !willCall) }),
    "aria-pressed": String(willCall),
    onclick: (mayCall || isLegal("uno")) && handlers.callUno,
  };
  return [
    button({ ...move("draw"), shortcut: "D" }),
    button({ ...move("pass"), shortcut: "P", ...letGo }),
    button({ ...move("uno"), shortcut: "U", ...call }),
    button({ key: "hint", shortcut: "H", label: words.hint, onclick: canAct(view) && handlers.hint }),
  ];
}

/** Add the new lines to the log. The others stay, so that a screen reader reads only the new. */
function drawLog(lines) {
  const log = byId("log");
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < log.clientHeight / 2;
  const startsAlike = () => [...log.children].every((it, index) => it.textContent === lines[index]);
  while (!startsAlike()) log.firstChild.remove();
  log.append(...lines.slice(log.children.length).map((line) => el("li", {}, line)));
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}
