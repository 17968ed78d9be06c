"""The playground's Python side. It runs on Pyodide, and answers the page in JSON."""

import json
import pprint
import random
from collections.abc import Iterable
from typing import Any

import markdown

import uno_rules as uno
from uno_rules._game.player_text import event_lines
from uno_rules._rules.minimal_config import config_over
from uno_rules._rules.toml_writing import toml_document
from uno_rules._util.text import capitalized, normalize_name
from uno_rules._words.phrases import Narrator
from uno_rules.bots import make_bot
from uno_rules.bots._turn_taking import acting_order

HUMAN = 0
LOG_LINES = 60
PROGRAM = """\
import uno_rules as uno

rules = uno.Rules.from_dict(
{config}
)
state = uno.new_game(rules, players={players}, seed={seed})
print(state.view(0).legal_actions())
"""

Json = dict[str, Any]


def describe(config: Json, players: int, seed: int, lang: str) -> Json:
    """What a config comes to, for a number of players as near to this one as it allows."""
    rules = uno.Rules.from_dict(config)
    players = min(rules.player_counts or [2], key=lambda count: (abs(count - players), -count))
    uno.new_game(rules, players, seed=seed)  # for its error, if nobody can play
    preset = (
        rules.edition.name if rules.edition else normalize_name(config.get("preset", "default"))
    )
    short, rulebook = config_over(preset, rules), rules.rulebook(lang)
    lines = pprint.pformat(short, width=76, sort_dicts=False).replace("'", '"').splitlines()
    code = "\n".join(f"    {line}" for line in lines)
    return {
        "config": short,
        "players": players,
        "playerCounts": rules.player_counts,
        "rulebook": rulebook,
        "rulebookHtml": markdown.markdown(rulebook, extensions=["tables"]),
        "toml": toml_document({"variants": {}, **short}) + "\n",
        "python": PROGRAM.format(config=code, players=players, seed=seed),
    }


class CardNamer(Narrator):
    """Beside pictures, "blue skip" reads better than `BS`, in English too."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, uno.Card):
            return value.name(self.language)
        if isinstance(value, tuple) and value and isinstance(value[0], uno.Card):
            return super().format_field([it.name(self.language) for it in value], "each")
        return super().format_field(value, format_spec)


class Game:
    """The person has seat 0. Everything sent to the page comes from that seat's view."""

    def __init__(self, config: Json, players: int, seed: int, bot: str) -> None:
        self.state = uno.new_game(uno.Rules.from_dict(config), players, seed=seed)
        self.chance = random.Random(seed)
        self.bots = {seat: make_bot(bot, seed + seat) for seat in range(1, players)}
        self.views = [self.state.view(HUMAN)]
        self.picked: tuple[uno.Card, ...] = ()
        self.refusal: uno.IllegalAction | None = None
        self.bots_have_declined = False

    def act(self, action: uno.Action | str) -> None:
        self.picked, self.refusal = (), None
        try:
            self.state = self.state.apply(action)
        except uno.IllegalAction as refusal:
            self.refusal = refusal
        else:
            self.views = [*self.views[-LOG_LINES:], self.state.view(HUMAN)]
            self.bots_have_declined = False

    def tap(self, text: str, uno_call: bool) -> None:
        """Pick a card, and play it at once if there is nothing more to decide."""
        view, card = self.views[-1], uno.parse_card(text)
        picked = (*self.picked, card)
        if card not in view.next_steps(self.picked).cards:
            names_color = card.is_wild and view.rules.faces[card].names_color
            self.act(uno.Play(HUMAN, picked, view.colors[0] if names_color else None))
            return
        self.picked, self.refusal, steps = picked, None, view.next_steps(picked)
        if not (steps.cards or steps.colors):
            self.act(_with_call(steps.plays, uno_call)[0])

    def put_back(self) -> None:
        self.picked, self.refusal = (), None

    def let_bots_move(self) -> None:
        for seat in acting_order(self.state, self.chance):
            if seat != HUMAN and (action := self.bots[seat].act(self.state.view(seat))):
                self.act(action)
                return
        self.bots_have_declined = True

    def scene(self, names: list[str], lang: str, uno_call: bool) -> Json:
        view, narrator = self.views[-1], CardNamer.for_reader(lang, names)
        steps = view.next_steps(self.picked)
        actions: list[uno.Action] = [*_with_call(steps.plays, uno_call)]
        if not self.picked:
            actions = [it for it in view.legal_actions() if not isinstance(it, uno.Play)]
        if is_between_rounds := view.phase == "round_over":
            actions = [uno.Deal(view.turn)]  # the person says when, whoever deals
        bots_can_act = not is_between_rounds and any(map(self.state.legal_actions, self.bots))
        piles = [
            view.hand,
            *view.shown,
            *view.hands,
            *(view.backs or ()),
            [view.top, view.draw_back],
        ]
        return {
            "view": view.to_dict(),
            "hand": _texts(uno.sort_cards(view.hand)),
            "picked": _texts(self.picked),
            "pickable": _texts(steps.cards),
            "mayCall": any(isinstance(it, uno.Play) and it.uno for it in view.legal_actions()),
            "actions": [
                it.to_dict() | {"text": str(it), "label": capitalized(narrator.say(it._label()))}
                for it in actions
            ],
            "botsMayMove": bots_can_act and not self.bots_have_declined,
            "colorNames": {it: narrator.fill("{color:color}", color=it) for it in view.colors},
            "refusal": self.refusal and narrator.say(self.refusal._phrase()),
            "log": [capitalized(line) for it in self.views for line in event_lines(it, narrator)][
                -LOG_LINES:
            ],
            "pictures": {str(it): it.svg(lang) for pile in piles for it in pile or () if it},
        }


def _with_call(plays: tuple[uno.Play, ...], wanted: bool) -> list[uno.Play]:
    return [play for play in plays if play.uno == wanted] or list(plays)


def _texts(cards: Iterable[uno.Card]) -> list[str]:
    return [str(card) for card in cards]


class Bridge:
    game: Game

    def answer(self, request: str) -> str:
        method, arguments, looks = json.loads(request)
        try:
            if method in ("settings", "describe"):
                return json.dumps((describe if method == "describe" else uno.settings)(*arguments))
            if method == "deal":
                self.game = Game(*arguments)
            elif method != "look":
                getattr(self.game, method)(*arguments)
            return json.dumps(self.game.scene(*looks))
        except uno.ConfigError as error:
            return json.dumps({"error": str(error)})
