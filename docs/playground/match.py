"""The table's Python side: one person's match against bots.

All that the page is told comes from the person's view, so the page cannot give a hand away.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import story

import uno_rules as uno
from uno_rules import events
from uno_rules.bots import Lineup, make_bot

Json = dict[str, Any]

PERSON = 0
LOGGED_MOVES = 40


class Match:
    """A match, with the play that the person is putting together.

    Args:
        config: The rules.
        players: The number of seats. The person has seat 0.
        seed: The seed of the deal.
        opponents: The name of the bot in every other seat.
        saved: The `saved` text of an earlier scene of this match, to go on from there.
    """

    def __init__(
        self, config: Json, players: int, seed: int, opponents: str, saved: str | None = None
    ) -> None:
        self.record = uno.Record.start(uno.Rules.from_dict(config), players, seed=seed)
        if saved:
            with suppress(uno.SaveError):  # from another version of the page: deal afresh
                self.record = uno.Record.loads(saved)
        self.bots = Lineup({}, seed=seed)
        for seat in range(1, players):
            self.bots.add(seat, opponents, self.record)

        self.adviser = make_bot("search", seed=seed)
        self.views: list[uno.View] = []  # the person's, after each of the last moves
        self.callers: set[int] = set()  # the seats whose UNO call still stands
        self.own_move: uno.View | None = None  # the view after the person's last action
        for view, action in zip(
            self.record.views(PERSON), (None, *self.record.actions), strict=True
        ):
            self._take_in(view, action)

        self.picked: list[int] = []  # positions in the sorted hand, which tell equal cards apart
        self.will_call = False
        self.refusal: uno.IllegalAction | None = None
        self.advice: tuple[uno.Action, float] | None = None

    @property
    def view(self) -> uno.View:
        return self.views[-1]

    @property
    def hand(self) -> tuple[uno.Card, ...]:
        return tuple(uno.sort_cards(self.view.hand))

    # What the person does

    def act(self, action: uno.Action | str) -> None:
        """Make a move, or keep the reason why it is refused."""
        try:
            self._apply(uno.parse_action(action) if isinstance(action, str) else action)
        except uno.IllegalAction as refusal:
            self.refusal = refusal

    def tap(self, position: int) -> None:
        """Pick a card or put it back. A first card with nothing to decide is played at once."""
        card, picked = self.hand[position], self._picked_cards()
        self.refusal = None
        if position in self.picked:
            del self.picked[self.picked.index(position) :]
        elif card in self.view.next_steps(picked).cards:
            self.picked.append(position)
            steps = self.view.next_steps((*picked, card))
            if not (steps.cards or steps.colors):
                self.act(self._with_or_without_call(steps.plays)[0])
        elif card in self.view.playable:
            self.picked = [position]
        else:  # try it, to hear why not
            color = self.view.colors[0] if self.view.rules.faces[card].needs_color else None
            cards = (*picked, card) if self.view.next_steps(picked).cards else (card,)
            self.act(uno.Play(PERSON, cards, color))

    def put_back(self) -> None:
        """Return the picked cards to the hand."""
        self.picked, self.refusal = [], None

    def call_uno(self) -> None:
        """Call now if that is allowed, or else switch on or off the call with the next play."""
        if uno.CallUno(PERSON) in self.view.legal_actions():
            self.act(uno.CallUno(PERSON))
        else:
            self.will_call = not self.will_call

    def ask_for_hint(self) -> None:
        """Have the strongest bot choose among the person's moves."""
        self.put_back()
        for action, chance in self.adviser.advise(self.view)[:1]:
            self.advice = action, chance.value

    # What the bots do

    def let_bots_move(self) -> bool:
        """Make one bot's move, and return whether any bot wanted to."""
        action = self.bots.next_action(self.record.state)
        if action:
            self._apply(action)
        return action is not None

    # After any move

    def _apply(self, action: uno.Action) -> None:
        before = self.view
        self.record = self.record.apply(action)
        self.bots.observe(self.record.state)
        self._take_in(self.record.state.view(PERSON), action)
        self.refusal = self.advice = None
        if (self.view.ply, self.view.hand) != (before.ply, before.hand):
            self.picked = []
        self.will_call &= self._may_call_with_play()

    def _take_in(self, view: uno.View, action: uno.Action | None) -> None:
        """Note the person's view after an action, or after the first deal."""
        self.views = [*self.views[1 - LOGGED_MOVES :], view]
        self.adviser.observe_view(view)
        if action and action.seat == PERSON:
            self.own_move = view
        for event in view.events:
            match event:
                case events.UnoCalled(seat=seat):
                    self.callers.add(seat)
                case events.Drew(seat=seat) | events.HandPassed(seat=seat):
                    self.callers.discard(seat)
                case events.RoundStarted() | events.HandsGathered():
                    self.callers.clear()

    # What the page draws

    def scene(self, names: list[str], lang: str) -> Json:
        """Describe the table as the person sees it, in a language."""
        view = self.view
        wording: Json = {"names": names, "lang": lang, "style": "names"}
        labelling = wording | {"rules": view.rules}  # unlike a view, an action knows no table
        fronts = [*view.hands, *view.shown, [view.top]]
        backs = [*(view.backs or ()), [view.draw_back]]
        penalty_face = view.rules.faces[view.penalty_card] if view.penalty_card else None
        return {
            "view": view.to_dict(),
            "hand": [str(card) for card in self.hand],
            "picked": self.picked,
            "addable": [str(card) for card in view.next_steps(self._picked_cards()).cards],
            "actions": [_button(action, labelling) for action in self._offered_actions()],
            "mayCall": self._may_call_with_play(),
            "willCall": self.will_call,
            "penaltyUnit": penalty_face and penalty_face.penalty_unit,
            "callers": [seat for seat in sorted(self.callers) if view.hand_sizes[seat] == 1],
            "hint": self.advice and _button(self.advice[0], labelling) | {"chance": self.advice[1]},
            "refusal": self.refusal
            and {"code": self.refusal.code, "reason": self.refusal.describe(**wording)},
            "log": [line for it in self.views for line in it.describe_events(**wording)],
            **story.tell(self.views, self.own_move, wording),
            "handLimit": _hand_limit(view),
            "launcher": _launcher(self.views),
            "colorNames": {color: uno.color_name(color, lang) for color in view.colors},
            "pictures": _pictures(fronts, view.rules, view.colors, lang),
            "backPictures": _pictures(backs, view.rules, _colors_of_backs(view), lang),
            "saved": self.record.dumps(),
        }

    def _offered_actions(self) -> list[uno.Action]:
        """The ways to finish the picked play, or with no card picked, every move but a play."""
        if self.view.phase == "round_over":
            return [uno.Deal(self.view.turn)]  # the person says when, whoever deals
        if self.picked:
            return [*self._with_or_without_call(self.view.next_steps(self._picked_cards()).plays)]
        return [it for it in self.view.legal_actions() if not isinstance(it, uno.Play)]

    def _picked_cards(self) -> tuple[uno.Card, ...]:
        return tuple(self.hand[position] for position in self.picked)

    def _may_call_with_play(self) -> bool:
        return any(isinstance(it, uno.Play) and it.uno for it in self.view.legal_actions())

    def _with_or_without_call(self, plays: tuple[uno.Play, ...]) -> list[uno.Play]:
        """Of plays that differ only in the UNO call, keep those that the person wants."""
        return [play for play in plays if play.uno == self.will_call] or list(plays)


def _pictures(
    piles: Iterable[Sequence[uno.Card | None] | None],
    rules: uno.Rules,
    colors: Sequence[str],
    lang: str,
) -> dict[str, str]:
    """The SVG of each card in these piles. A wild shows `colors`."""
    cards = {card for pile in piles for card in pile or () if card}
    return {str(card): card.svg(lang, rules=rules, colors=colors) for card in cards}


def _colors_of_backs(view: uno.View) -> list[str]:
    colors = dict.fromkeys(card.color for card in view.rules.faces)
    return [color for color in colors if color and color not in view.colors]


def _hand_limit(view: uno.View) -> Json | None:
    """That house rule's options, with the `seats` whose knock-out counts in a finished round."""
    options: Json | None = view.rules.to_dict()["variants"].get("hand_limit")
    if not options:
        return None
    seats = {*view.seats} - {*view.active}
    if view.round_winner is None or view.rules.has_hook("score_round") or not options["bonus"]:
        seats = set()
    elif view.rules.options.scoring == "winner":  # a partner brings no bonus
        seats -= {*view.side_of(view.round_winner)}
    return options | {"seats": sorted(seats)}


def _launcher(views: Sequence[uno.View]) -> Json | None:
    """If the table has a launcher: the `seat` that pressed last this round, and what it `fired`."""
    if not views[-1].rules.to_dict()["variants"].get("launcher"):
        return None
    this_round = [it.to_dict() for v in views if v.round == views[-1].round for it in v.events]
    return next((it for it in reversed(this_round) if it["type"] == "pressed"), {"fired": []})


def _button(action: uno.Action, wording: Json) -> Json:
    """An action as data, with its `text` to send back and its `label`."""
    return action.to_dict() | {"text": str(action), "label": action.describe(**wording)}
