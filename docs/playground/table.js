// Drawing a scene: the seats, the piles, the hand and what can be done now.

import { byId, el, markup, redraw } from "./dom.js";

const MOST_BACKS = 12;

export function drawTable(scene, { names, words, isCalling, isChance, handlers }) {
  const { view } = scene;
  const picture = (card) => markup("pg-card", scene.pictures[card]);
  const hadFocus = byId("table").contains(document.activeElement);

  function badge(seat) {
    const place = view.places.indexOf(seat) + 1;
    if (place) return words.place(place);
    if (!view.seats.includes(seat)) return words.gone;
    if (!view.active.includes(seat)) return words.out;
    return view.hand_sizes[seat] === 1 && view.exposed !== seat && "UNO";
  }

  function nameplate(seat) {
    const isPartner = seat !== 0 && view.sides.some((side) => side.includes(0) && side.includes(seat));
    const facts = [isPartner && words.partner, words.cards(view.hand_sizes[seat]), words.points(view.scores[seat])];
    const mark = view.winners.includes(seat) ? `★ ${words.winner}` : badge(seat);
    return [
      el("b", {}, el("span", {}, names[seat]), mark && el("mark", {}, mark)),
      el("small", {}, facts.filter(Boolean).map((fact) => el("span", {}, fact))),
    ];
  }

  function opponent(seat) {
    const faces = view.hands[seat] ?? view.shown[seat];
    const backs = faces.length < view.hand_sizes[seat] && view.backs?.[seat];
    const hidden = Math.min(MOST_BACKS, view.hand_sizes[seat] - faces.length);
    const cards = [...faces, ...(backs || [])].map(picture);
    const blanks = backs ? [] : Array.from({ length: hidden }, () => el("div", { class: "pg-card pg-back" }));
    const fan = el("div", { class: cards.length ? "pg-fan open" : "pg-fan" }, cards, blanks, backs && el("small", {}, words.backs));
    return el("div", { class: seatClass(seat) }, nameplate(seat), fan);
  }

  function seatClass(seat) {
    const isAwaited = !view.is_over && view.phase !== "round_over" && seat === view.turn;
    return `pg-seat${isAwaited ? " on-turn" : ""}${view.active.includes(seat) ? "" : " out"}`;
  }

  function middle() {
    const back = view.draw_back ? picture(view.draw_back) : el("div", { class: "pg-card pg-back" });
    const pile = { class: "pg-pile", "data-key": "pile", "aria-label": words.drawPile, onclick: handlers.draw };
    const color = view.color && el("span", { class: `pg-chip ${view.color}` }, scene.colorNames[view.color]);
    const isClockwise = view.direction === 1;
    return [
      el("button", pile, back, el("small", {}, `${words.pile} · ${view.draw_size}`)),
      el("div", { class: "pg-top" }, picture(view.top)),
      el(
        "div",
        { class: "pg-facts" },
        color,
        view.penalty > 0 && el("span", { class: "pg-chip penalty" }, `${words.penalty} +${view.penalty}`),
        el("small", {}, isClockwise ? `↻ ${words.clockwise}` : `↺ ${words.counterClockwise}`),
        el("small", {}, words.round(view.round)),
      ),
    ];
  }

  function status() {
    if (scene.refusal) return words.refused(scene.refusal);
    if (view.is_over) return scene.log.at(-1);
    if (view.phase === "round_over") return view.round_winner === null ? words.blocked : words.wonRound(names[view.round_winner]);
    if (scene.picked.length) return scene.actions.some((it) => it.color) ? words.pickColor : words.pickMore;
    if (isChance) return words.quick;
    if (view.turn !== 0) return words.waitingFor(names[view.turn]);
    return view.waiting.length || view.phase === "choose_color" ? words.choose : words.yourTurn;
  }

  function buttons() {
    const offered = scene.actions.map(({ type, color, text, label }) => ({
      key: type === "play" ? `play ${color}` : text,
      label: type === "play" && color ? scene.colorNames[color] : label,
      class: color ? `pg-chip ${color}` : ["draw", "pass"].includes(type) ? "" : "loud",
      onclick: () => handlers.act(text),
    }));
    const own = (key, more = {}) => ({ key, label: words[key], onclick: handlers[key], ...more });
    const all = [
      ...offered,
      scene.mayCall && own("call", { "aria-pressed": String(isCalling) }),
      scene.picked.length > 0 && own("putBack"),
      isChance && own("letGo"),
      view.is_over && own("newDeal", { class: "loud" }),
    ];
    return all.filter(Boolean).map(({ key, label, ...attributes }, place) => {
      const hint = place < 9 && el("kbd", { "aria-hidden": "true" }, String(place + 1));
      return el("button", { "data-key": key, ...attributes }, hint, label);
    });
  }

  function hand() {
    const picked = [...scene.picked];
    return scene.hand.map((card, place) => {
      const isPicked = picked.includes(card) && Boolean(picked.splice(picked.indexOf(card), 1));
      const look = isPicked ? "picked" : scene.pickable.includes(card) ? "playable" : "";
      const onclick = isPicked ? handlers.putBack : () => handlers.tap(card);
      const attributes = { class: look, "data-key": `card ${place}`, "data-card": card, onclick };
      return el("button", { ...attributes, "aria-pressed": String(isPicked) }, picture(card));
    });
  }

  redraw(byId("seats"), view.hand_sizes.map((_, seat) => seat > 0 && opponent(seat)));
  redraw(byId("middle"), middle());
  redraw(byId("actions"), buttons());
  redraw(byId("hand"), hand());
  redraw(byId("me"), el("div", { class: seatClass(0) }, nameplate(0)));
  Object.assign(byId("status"), { textContent: status(), className: scene.refusal ? "refused" : "" });
  byId("hand").setAttribute("aria-label", words.yourHand);
  byId("hand").classList.toggle("choosing", view.turn === 0 || scene.pickable.length > 0);
  byId("table").dataset.phase = view.phase;
  drawLog(scene.log);
  if (hadFocus && !byId("table").contains(document.activeElement)) focusFirstControl();
}

// Lines that are already there stay, so that a screen reader reads only the new ones.
function drawLog(lines) {
  const log = byId("log");
  const startsAlike = () => [...log.children].every((it, place) => it.textContent === lines[place]);
  while (!startsAlike()) log.firstChild.remove();
  log.append(...lines.slice(log.children.length).map((line) => el("li", {}, line)));
  log.scrollTop = log.scrollHeight;
}

function focusFirstControl() {
  const selectors = ["#hand .playable", "#actions button", "#hand button", ".pg-pile"];
  selectors.map((it) => document.querySelector(it)).find(Boolean).focus({ preventScroll: true });
}

export function listenForKeys(putBack) {
  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input, select, textarea");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || byId("app").hidden) return;
    const cards = [...byId("hand").children];
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && cards.length && !event.target.closest("#outputs")) {
      const place = cards.indexOf(document.activeElement);
      cards.at(place < 0 ? 0 : (place + step) % cards.length).focus();
    } else if (/^[1-9]$/.test(event.key)) byId("actions").children[event.key - 1]?.click();
    else if (event.key === "Escape") return putBack();
    else return;
    event.preventDefault();
  });
}
