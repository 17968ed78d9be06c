"""Each seat's common actions, made once: listing them is the engine's hottest loop."""

from functools import lru_cache

from .actions import Challenge, Draw, Pass, Play
from .cards import Card


def ways_to_play(
    seat: int, cards: tuple[Card, ...], colors: tuple[str, ...], may_call: bool
) -> tuple[Play, ...]:
    """The play of these cards with each colour that it may name, without and with the call."""
    return tuple(
        Play(seat, cards, color, uno)
        for color in (colors if cards[-1].is_wild else (None,))
        for uno in ((False, True) if may_call else (False,))
    )


class Repertoire:
    def __init__(self, seat: int, cards: tuple[Card, ...], colors: tuple[str, ...]) -> None:
        self.draw, self.pass_, self.challenge = Draw(seat), Pass(seat), Challenge(seat)
        self.plays = {card: ways_to_play(seat, (card,), colors, False) for card in cards}
        self.plays_with_call = {card: ways_to_play(seat, (card,), colors, True) for card in cards}


_shared_repertoire = lru_cache(maxsize=256)(Repertoire)


class Repertoires(dict[int, Repertoire]):
    """Repertoires by seat, each made when it is first needed."""

    def __init__(self, cards: tuple[Card, ...], colors: tuple[str, ...]) -> None:
        self._cards, self._colors = cards, colors

    def __missing__(self, seat: int) -> Repertoire:
        return self.setdefault(seat, _shared_repertoire(seat, self._cards, self._colors))
