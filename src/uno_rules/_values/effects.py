"""What a plugin can make happen. Effects are data, so a plugin cannot lose a card."""

from typing import Final, Literal

import attrs

from .._util.integers import as_int_if_possible
from .._util.pickling import unpickle_with_defaults
from .base_event import Event
from .cards import Card, to_cards
from .hook_results import to_int_pairs, to_seats

DRAW_PILE: Final = "draw_pile"
DISCARD_PILE: Final = "discard_pile"
Holder = int | Literal["draw_pile", "discard_pile"]


@attrs.frozen
class MoveHands:
    """Pass whole hands at once, from each key to its value: `MoveHands({0: 2, 2: 0})`."""

    moves: tuple[tuple[int, int], ...] = attrs.field(converter=to_int_pairs)


@attrs.frozen
class RedealHands:
    """Shuffle all hands together and deal them out one at a time, from `first` on."""

    first: int = attrs.field(converter=as_int_if_possible)


@attrs.frozen
class MoveCards:
    """Move cards without their effects. Each end is a seat, `"draw_pile"` or `"discard_pile"`.

    Cards go under the draw pile, and just under the top discard, which itself never moves.
    A seat that loses its last card goes out.
    """

    cards: tuple[Card, ...] = attrs.field(converter=to_cards)
    source: Holder = attrs.field(converter=as_int_if_possible)
    target: Holder = attrs.field(converter=as_int_if_possible)


@unpickle_with_defaults
@attrs.frozen
class MakeDraw:
    """A seat draws at once, and keeps its turn.

    With `until_color` it then draws on until its last card has that colour. With `shown`,
    everybody sees the cards.
    """

    seat: int = attrs.field(converter=as_int_if_possible)
    count: int = attrs.field(converter=as_int_if_possible)
    until_color: str | None = attrs.field(default=None, kw_only=True)
    shown: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen
class SetColor:
    """Put this colour in force."""

    color: str


@attrs.frozen
class SetTurn:
    """This seat is next, and faces any penalty. If the turn has moved on, it is on turn at once."""

    seat: int = attrs.field(converter=as_int_if_possible)


@attrs.frozen
class KnockOut:
    """A seat is out until the next round. The last side in play wins this one."""

    seat: int = attrs.field(converter=as_int_if_possible)


@attrs.frozen
class TakePlace:
    """A seat takes the next of `places` and is out of play. The round ends with one side left."""

    seat: int = attrs.field(converter=as_int_if_possible)


@attrs.frozen
class RemoveSeat:
    """A seat leaves the table, as by the host's `leave`."""

    seat: int = attrs.field(converter=as_int_if_possible)


@attrs.frozen
class EndRound:
    """The round ends and is scored for this winner; `None` blocks it."""

    winner: int | None = attrs.field(converter=as_int_if_possible)


@attrs.frozen
class EndMatch:
    """The match ends with nothing more scored. Without `winners`, it ends as by `host end`."""

    winners: tuple[int, ...] = attrs.field(default=(), converter=to_seats)


@attrs.frozen
class Remember:
    """Replace the plugin's data in the state with this instance of its `memory` class."""

    memory: object


@unpickle_with_defaults
@attrs.frozen
class Ask:
    """Put a seat on turn in a phase of the plugin's own, until it picks from `offer_choices`.

    If the seat drops out of play the question lapses, or with `inherited` goes to the next seat.
    """

    seat: int = attrs.field(converter=as_int_if_possible)
    phase: str
    inherited: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen
class AskAll:
    """Let every seat in play pick once from `offer_choices`, in any order.

    `table.waiting` holds those that have yet to. With `all_but_one` it is a race, which ends when
    one seat is left. Only the answer that ends the phase counts in `ply`.
    """

    phase: str
    all_but_one: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen
class SkipSeats:
    """The next seats lose their turn, as after Skip cards."""

    count: int = attrs.field(default=1, converter=as_int_if_possible)


@attrs.frozen
class ReverseDirection:
    """Turn the direction round, as a Reverse card does."""


@attrs.frozen
class AddPenalty:
    """Add to the penalty that the next seat faces."""

    count: int = attrs.field(converter=as_int_if_possible)


TurnEffect = Ask | AskAll | SkipSeats | ReverseDirection | AddPenalty
"""Those that shape the next turn, and so come too late once it has begun."""
LateEffect = RemoveSeat | EndMatch
"""Those that still act between rounds."""
Effect = (
    MoveHands
    | RedealHands
    | MoveCards
    | MakeDraw
    | SetColor
    | SetTurn
    | TurnEffect
    | KnockOut
    | TakePlace
    | EndRound
    | LateEffect
    | Remember
    | Event
)
"""Any effect. An `Event` among the effects is added to `state.events`."""
Effects = tuple[Effect, ...]
