"""Each seat's common actions, built once, since listing them is the engine's hottest loop."""

from functools import lru_cache

from .._values.actions import Action, Challenge, Draw, Pass, Play
from .._values.cards import Card

ColorChoices = tuple[str | None, ...]
"""What a play may give as its colour: any of the deck's, or only `None`."""


def ways_to_play(
    seat: int, cards: tuple[Card, ...], color_choices: ColorChoices, may_call: bool
) -> tuple[Play, ...]:
    """The play of these cards with each colour that it may name, without and with the call."""
    calls = (False, True) if may_call else (False,)
    return tuple([Play(seat, cards, color, uno) for color in color_choices for uno in calls])


class PrebuiltActions:
    """One seat's challenge, draw, pass, and plays of a single card."""

    def __init__(self, seat: int, cards: tuple[tuple[Card, ColorChoices], ...]) -> None:
        self.challenge = Challenge(seat)
        allowed: list[tuple[type[Action], ...]] = [(), (Draw,), (Pass,), (Draw, Pass)]
        self.draw_and_pass = {kinds: tuple(kind(seat) for kind in kinds) for kinds in allowed}
        self.plays = {card: ways_to_play(seat, (card,), colors, False) for card, colors in cards}
        self.plays_that_may_call = {
            card: ways_to_play(seat, (card,), colors, True) for card, colors in cards
        }


_shared_between_rules = lru_cache(maxsize=256)(PrebuiltActions)


class PrebuiltActionsBySeat(dict[int, PrebuiltActions]):
    """Builds a seat's actions when they are first looked up."""

    def __init__(self, color_choices: dict[Card, ColorChoices]) -> None:
        self._cards = tuple(color_choices.items())

    def __missing__(self, seat: int) -> PrebuiltActions:
        return self.setdefault(seat, _shared_between_rules(seat, self._cards))
