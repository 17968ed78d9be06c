// The page's words in English.

export default {
  // The page
  languageName: "English",
  title: "Playground",
  about:
    "This page runs the library itself, in your browser, and sends nothing anywhere. Its Spanish and Chinese were translated by a language model.",
  quickStart: "Go on in Python with the quick start.",
  loading: "Loading Python, about 13 MB…",
  failed: (why) =>
    `The playground could not run (${why}). Check your connection, and reload the page.`,
  damagedLink: "This link is damaged or cut short, so this may not be the table that was shared.",
  unplayableLink: "The rules in this link cannot be played, so here is the classic game.",
  space: " ",

  // The form
  game: "Game",
  players: "Players",
  reseated: (wanted, seated) => `These rules cannot seat ${wanted}, so ${seated} play for now.`,
  bot: "Opponents",
  casual: "Casual",
  eager: "Easy",
  tips: "Normal",
  search: "Hard",
  pace: "Pace",
  slow: "Relaxed",
  normal: "Normal",
  fast: "Fast",
  lang: "Language",
  newMatch: "New match",
  copyLink: "Copy link",
  reset: "Reset rules",
  houseRules: "House rules",
  options: "Options",
  custom: "From the link",
  none: "none",
  optionOf: (rule, option) => `${rule}: ${option}`,
  fixedBy: (game) => `${game} has its own.`,
  outOfRange: (label, low, high) => `“${label}” takes a whole number from ${low} to ${high}.`,
  tooFewCards: (label) => `With this “${label}”, the deck has too few cards to deal.`,
  clash: (label, other) => `“${label}” does not go with “${other}”. Change one of them.`,
  correctFirst: (labels) =>
    `Correct “${labels.join("”, “")}” first. Until then the table keeps its earlier rules.`,

  // The outputs
  rulebook: "Rulebook",
  copy: "Copy",
  copied: "Copied",
  copyByHand: "Copy this:",

  // The table
  player: "Player",
  botName: (n) => `Bot ${n}`,
  partner: "partner",
  cards: (n) => `${n} ${n === 1 ? "card" : "cards"}`,
  points: (n) => `${n} ${n === 1 ? "point" : "points"}`,
  place: (n) => `Place ${n}`,
  round: (n) => `Round ${n}`,
  winner: "Winner",
  out: "Out",
  eliminated: "Eliminated",
  penalty: "Penalty",
  presses: (n) => `${n} ${n === 1 ? "press" : "presses"} to take`,
  drawUntil: (color) => `Draw until ${color}`,
  clockwise: "clockwise",
  counterClockwise: "counter-clockwise",
  drawPile: "Draw pile",
  backs: "backs",
  yourHand: "Your hand",
  log: "What has happened",

  // The status line
  yourTurn: "Your turn",
  quick: "Quick, before the bots move!",
  pickColor: "Name a colour",
  pickMore: "Add a card, or finish the play",
  finishPlay: "Play it, or put it back",
  waitingFor: (name) => `Waiting for ${name}`,
  refused: (why) => `Not allowed: ${why}`,
  thinking: "Thinking…",
  advice: (move, percent) => `Hint: ${move} (about ${percent}% to win the round)`,

  // The buttons
  draw: "Draw",
  pass: "Pass",
  letGo: "Let it go",
  uno: "UNO!",
  hint: "Hint",
  putBack: "Put back",
  nextRound: "Next round",
  keys: "Keys: ← → choose a card and Enter plays it. Each button shows its own key.",
};
