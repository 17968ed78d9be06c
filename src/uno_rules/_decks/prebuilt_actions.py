"""Each seat's common actions, made once: listing them is the engine's hottest loop."""

from functools import lru_cache

from .._values.actions import Action, Challenge, Draw, Pass, Play
from .._values.cards import Card

ColorChoices = tuple[str | None, ...]
"""What a play may give as its colour."""


def ways_to_play(
    seat: int, cards: tuple[Card, ...], color_choices: ColorChoices, may_call: bool
) -> tuple[Play, ...]:
    """The play of these cards with each colour that it may name, without and with the call."""
    calls = (False, True) if may_call else (False,)
    return tuple([Play(seat, cards, color, uno) for color in color_choices for uno in calls])


class PrebuiltActions:
    def __init__(self, seat: int, cards: tuple[tuple[Card, ColorChoices], ...]) -> None:
        self.challenge = Challenge(seat)
        kinds: list[tuple[type[Action], ...]] = [(), (Draw,), (Pass,), (Draw, Pass)]
        self.instead_of_a_play = {it: tuple(kind(seat) for kind in it) for it in kinds}
        self.plays = {
            it: ways_to_play(seat, (it,), color_choices, False) for it, color_choices in cards
        }
        self.calling = {
            it: ways_to_play(seat, (it,), color_choices, True) for it, color_choices in cards
        }


_shared_actions = lru_cache(maxsize=256)(PrebuiltActions)


class PrebuiltActionsBySeat(dict[int, PrebuiltActions]):
    """Each seat's are made when they are first needed."""

    def __init__(self, color_choices: dict[Card, ColorChoices]) -> None:
        self._cards = tuple(color_choices.items())

    def __missing__(self, seat: int) -> PrebuiltActions:
        return self.setdefault(seat, _shared_actions(seat, self._cards))
