"""How a plugin rules on a draw, and on a finished round."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

import attrs

from .._util.integers import as_int_if_possible


class DrawStep(StrEnum):
    """How a turn goes on after a card is drawn."""

    AGAIN = "again"
    """Draw another card at once. With nothing left to draw, this is `PLAY_OR_PASS`."""
    END_TURN = "end_turn"
    """The next seat is on turn."""
    PLAY_OR_PASS = "play_or_pass"
    """Phase `drawn`: play a drawn card, or pass."""
    PLAY_OR_DRAW = "play_or_draw"
    """Phase `drawn`: play a drawn card, or draw on; pass only when nothing is left to draw."""
    MUST_PLAY = "must_play"
    """Phase `drawn`: play a drawn card; pass only when none is playable."""


def number_pairs(table: Mapping[int, int]) -> tuple[tuple[int, int], ...]:
    pairs = dict(table)
    return tuple(
        zip(map(as_int_if_possible, pairs), map(as_int_if_possible, pairs.values()), strict=True)
    )


def seat_tuple(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(map(as_int_if_possible, seats))


@attrs.frozen
class RoundResult:
    """Who won a round, and what each seat adds: `RoundResult(0, {0: 100, 2: 50})`."""

    winner: int = attrs.field(converter=as_int_if_possible)
    points: tuple[tuple[int, int], ...] = attrs.field(converter=number_pairs)
    places: tuple[int, ...] = attrs.field(default=(), converter=seat_tuple, kw_only=True)
    """The seats that now take the next places, after those in `table.places`."""
