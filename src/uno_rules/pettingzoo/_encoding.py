"""Between views and arrays, and between actions and a fixed set of numbered steps."""

from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import spaces

from .._engine.state_fields import Pile
from .._game.next_steps import steps_after
from .._game.starting import new_game
from .._game.view import View
from .._rules.rules import Rules
from .._util.text import short_repr
from .._values.actions import Action, Choice, ChooseColor, Play
from .._values.cards import Card, Cards, to_cards
from .._values.errors import ConfigError, IllegalAction, PluginError
from ._observations import HIGHEST, Observer, all_cards, all_colors

OTHER_CHOICES = 16
_VERBS = ("finish", "decline", "draw", "pass", "challenge", "uno", "catch", "deal")

# A step picks a card, completes an action, or lets a chance out of turn go by.
OpenSteps = dict[int, Card | Action | None]


class Encoding:
    """How the environments see a table with these rules and this many players.

    A play takes one step for each card, so the methods take the cards `picked` so far.
    """

    step_names: tuple[str, ...]
    """What each step's number means."""

    def __init__(self, rules: Rules | None = None, players: int = 2) -> None:
        start = new_game(rules, players, seed=0)
        self._rules, self._players = start.rules, len(start.hands)
        cards, colors = all_cards(start.rules), all_colors(start.rules)
        self.step_names = (
            *(f"card {card}" for card in cards),
            *(f"color {color}" for color in colors),
            *_VERBS,
            *(f"choose seat +{offset}" for offset in range(players)),
            *(f"choose option {place}" for place in range(OTHER_CHOICES)),
        )
        self._cards = {card: number for number, card in enumerate(cards)}
        self._colors = {color: number for number, color in enumerate(colors, len(cards))}
        self._verbs = {verb: self.step_names.index(verb) for verb in _VERBS}
        self._observer = Observer(start.rules, self._players)
        self._size = len(self._observer.numbers(start.view(0), ()))

    def observation(self, view: View, picked: Cards = ()) -> Any:
        """The view as a `float32` vector."""
        return self._observation(self._checked(view), to_cards(picked))

    def mask(self, view: View, picked: Cards = ()) -> Any:
        """An `int8` vector with a 1 for each step that leads on to a legal action."""
        return self._mask(self._open(self._checked(view), to_cards(picked)))

    def take(self, view: View, step: int, picked: Cards = ()) -> Action | tuple[Card, ...] | None:
        """What a step comes to: an action, the cards picked with it, or `None` for `decline`.

        A masked step is an `IllegalAction`.
        """
        picked = to_cards(picked)
        return self._take(view, step, picked, self._open(self._checked(view), picked))[0]

    def steps(self, view: View, action: Action | None) -> tuple[int, ...]:
        """The steps that make a legal action, or `decline` for `None`. A play always calls."""
        self._checked(view)
        if isinstance(action, Play):
            ending = [self._colors.get(action.color, -1) if action.color else self._verbs["finish"]]
            numbers = [self._cards.get(card, -1) for card in action.cards] + ending
        else:
            numbers = [number for number, it in self._open(view, ()).items() if it == action]
        picked: Action | Pile | None = ()
        for count, number in enumerate(numbers, 1):
            assert isinstance(picked, tuple)
            if not isinstance(picked := self.take(view, number, picked), tuple):
                if not isinstance(action, Play) or count >= len(action.cards):
                    return tuple(numbers[:count])
                break
        raise IllegalAction("bad_choice", f"{short_repr(str(action))} is not legal in this view")

    def observation_space(self) -> spaces.Box:
        """The space of `observation`."""
        return spaces.Box(0, HIGHEST, (self._size,), np.float32)

    def _checked(self, view: View) -> View:
        if view.rules != self._rules or len(view.hands) != self._players or view.seat is None:
            raise ConfigError(
                f"this encoding takes a seat's view of its own rules, with {self._players} players"
            )
        return view

    def _observation(self, view: View, picked: Pile) -> Any:
        return np.frombuffer(self._observer.numbers(view, picked), np.float32)

    def _mask(self, steps: OpenSteps) -> Any:
        mask = bytearray(len(self.step_names))
        for number in steps:
            mask[number] = 1
        return np.frombuffer(mask, np.int8)

    def _open(self, view: View, picked: Pile) -> OpenSteps:
        legal = view._legal_actions
        following = steps_after(legal, picked)
        steps: OpenSteps = {self._cards[card]: card for card in following.cards}
        for play in following.plays:
            number = self._colors[play.color] if play.color else self._verbs["finish"]
            if play.uno or number not in steps:
                steps[number] = play
        if picked:
            return steps
        if view.seat != view.turn and legal:
            steps[self._verbs["decline"]] = None
        for action in legal:
            if type(action) is not Play:
                steps[self._number_of(action, steps)] = action
        return steps

    def _number_of(self, action: Action, taken: OpenSteps) -> int:
        if isinstance(action, ChooseColor):
            return self._colors[action.color]
        if not isinstance(action, Choice):
            return self._verbs[action._verb]
        options = range(len(self.step_names) - OTHER_CHOICES, len(self.step_names))
        numbers: list[int] = [*options]
        match action.args:
            case [int(seat)]:
                numbers.insert(0, options[0] - self._players + (seat - action.seat) % self._players)
        if (number := next((it for it in numbers if it not in taken), None)) is None:
            raise PluginError(f"a seat is offered more than {OTHER_CHOICES} choices of no seat")
        return number

    def _take(
        self, view: View, step: Any, picked: Pile, steps: OpenSteps
    ) -> tuple[Action | Pile | None, OpenSteps]:
        """Also gives the steps that are open next. A play that nothing can add to is complete."""
        try:
            meant = steps[int(step)]
        except (KeyError, TypeError, ValueError, OverflowError):
            message = f"{short_repr(step)} is masked; choose from {sorted(steps)}"
            raise IllegalAction("bad_choice", message) from None
        if type(meant) is not Card:
            return meant, {}  # type: ignore[return-value]
        steps = self._open(view, picked := (*picked, meant))
        if len(steps) == 1 and (play := steps.get(self._verbs["finish"])):
            return play, {}  # type: ignore[return-value]
        return picked, steps

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoding, (self._rules, self._players)


encoding_of = lru_cache(maxsize=32)(Encoding)


def try_out(view: View) -> None:
    """Do with a view what the environments would, for the test kit."""
    if len(view.hands) in view.rules.player_counts:  # no seat joins an environment
        encoding = encoding_of(view.rules, len(view.hands))
        encoding.observation(view)
        encoding.mask(view)
