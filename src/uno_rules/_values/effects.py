"""What a variant can ask the core to do. Effects are data, so a variant cannot lose a card."""

from collections.abc import Mapping

import attrs

from .event import Event


def _pairs(moves: Mapping[int, int]) -> tuple[tuple[int, int], ...]:
    return tuple(dict(moves).items())


@attrs.frozen
class MoveHands:
    """Pass whole hands at once, from each key to its value: `MoveHands({0: 2, 2: 0})`."""

    moves: tuple[tuple[int, int], ...] = attrs.field(converter=_pairs)


@attrs.frozen
class RedealHands:
    """Shuffle all hands together and deal them out one at a time, from `first` on."""

    first: int


@attrs.frozen
class MakeDraw:
    """A seat draws at once, and keeps its turn."""

    seat: int
    count: int


@attrs.frozen
class KnockOut:
    """A seat is out until the next round. The last side in play wins this one."""

    seat: int


@attrs.frozen
class Remember:
    """Replace the variant's data in the state with this instance of its `memory` class."""

    memory: object


@attrs.frozen
class Ask:
    """Put a seat on turn in a phase of the variant's own, until it picks from `offer_choices`."""

    seat: int
    phase: str


@attrs.frozen
class SkipSeats:
    """The next seats lose their turn, as after Skip cards."""

    count: int = 1


@attrs.frozen
class ReverseDirection:
    """Turn the direction round, as a Reverse card does."""


@attrs.frozen
class AddPenalty:
    """Add to the penalty that the next seat faces."""

    count: int


TurnEffect = Ask | SkipSeats | ReverseDirection | AddPenalty
Effect = MoveHands | RedealHands | MakeDraw | KnockOut | Remember | TurnEffect | Event
"""Any effect. An `Event` among the effects is added to `state.events`."""
