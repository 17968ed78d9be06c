"""What hooks answer with. Effects are data, so a plugin cannot lose a card."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Final, Literal

import attrs

from .._integers import as_int_if_possible
from .._text import short_repr
from .base_event import Event
from .cards import Card, to_card, to_cards

# Answers about leads, draws and rounds


class DrawStep(StrEnum):
    """How a turn goes on after a draw. The hook `continue_draw` returns one."""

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


def to_int_pairs(
    table: Mapping[int, int] | Iterable[tuple[int, int]],
) -> tuple[tuple[int, int], ...]:
    """Convert a mapping of numbers to pairs, which a frozen class can hold and hash."""
    try:
        pairs = dict(table).items()
    except (TypeError, ValueError):
        raise TypeError(f"give a dict by seat, like {{0: 2}}, not {short_repr(table)}") from None
    return tuple((as_int_if_possible(key), as_int_if_possible(value)) for key, value in pairs)


def to_seats(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(map(as_int_if_possible, seats))


def _to_events(events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple(events)


@attrs.frozen
class Replacing:
    """An answer of `extra_leads` whose cards take the place of the top card.

    As the first of a play out of turn, such a card adds nothing to a pending penalty, and does
    not turn the direction again.
    """

    cards: tuple[Card, ...] = attrs.field(converter=to_cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)


@attrs.frozen
class DrawCount:
    """An answer of `draw_count` that also tells the table what happened."""

    count: int = attrs.field(converter=as_int_if_possible)
    """How many cards the draw takes, from 0 to 1,000."""
    events: tuple[Event, ...] = attrs.field(default=(), converter=_to_events)
    """The plugin's own events. They come just before the core's `Drew`."""


@attrs.frozen
class RoundResult:
    """Who won a round, and what each seat adds to its score."""

    winner: int | None = attrs.field(converter=as_int_if_possible)
    """The seat that won, or `None` for a blocked round."""
    points: tuple[tuple[int, int], ...] = attrs.field(converter=to_int_pairs)
    """What each seat adds, which may be negative, or nothing if left out. A dict, kept as pairs."""
    places: tuple[int, ...] = attrs.field(default=(), converter=to_seats, kw_only=True)
    """The seats that now take the next places, after those in `table.places`."""
    ignores_target: bool = attrs.field(default=False, kw_only=True)
    """Whether the match goes on even if a score now reaches `target_score`."""


# Effects

DRAW_PILE: Final = "draw_pile"
DISCARD_PILE: Final = "discard_pile"
Holder = int | Literal["draw_pile", "discard_pile"]


@attrs.frozen
class MoveHands:
    """Pass whole hands at once: `MoveHands({0: 2, 2: 0})` swaps two."""

    moves: tuple[tuple[int, int], ...] = attrs.field(converter=to_int_pairs)
    """A dict from each giver's seat to the receiver's. Each seat that gives must get a hand."""


@attrs.frozen
class RedealHands:
    """Shuffle all hands together, and deal them out one card at a time from the seat `first` on."""

    first: int = attrs.field(converter=as_int_if_possible)


@attrs.frozen
class MoveCards:
    """Move cards between hands and piles, without their effects.

    Cards go under the draw pile, and just under the top discard, which itself never moves.
    A seat that loses its last card goes out.
    """

    cards: tuple[Card, ...] = attrs.field(converter=to_cards)
    """The cards or their texts. All must be at the source."""
    source: Holder = attrs.field(converter=as_int_if_possible)
    target: Holder = attrs.field(converter=as_int_if_possible)


@attrs.frozen
class MakeDraw:
    """A seat draws 0 to 1,000 cards at once, and keeps its turn."""

    seat: int = attrs.field(converter=as_int_if_possible)
    count: int = attrs.field(converter=as_int_if_possible)
    until_color: str | None = attrs.field(default=None, kw_only=True)
    """If given, it then draws on until its last card has this colour."""
    shown: bool = attrs.field(default=False, kw_only=True)
    """Whether everybody sees the cards."""


@attrs.frozen
class SetColor:
    """Put one of `table.colors` in force."""

    color: str


@attrs.frozen
class SetTurn:
    """A seat is next, and faces any penalty. If the turn has moved on, it is on turn at once."""

    seat: int = attrs.field(converter=as_int_if_possible)
    clears_skips: bool = attrs.field(default=False, kw_only=True)
    """Whether the play's skips so far are dropped. Otherwise they start with it."""


@attrs.frozen
class KnockOut:
    """A seat is out of this round, and its hand goes under the draw pile. The last side wins."""

    seat: int = attrs.field(converter=as_int_if_possible)


@attrs.frozen
class TakePlace:
    """A seat takes the next of `places`, and is out of play as by `KnockOut`."""

    seat: int = attrs.field(converter=as_int_if_possible)


@attrs.frozen
class RemoveSeat:
    """A seat, in play or not, leaves the table, as by the host's `leave`."""

    seat: int = attrs.field(converter=as_int_if_possible)


@attrs.frozen
class EndRound:
    """The round ends, and is scored. With `None` for a winner it is blocked, and nobody scores."""

    winner: int | None = attrs.field(converter=as_int_if_possible)


@attrs.frozen
class EndMatch:
    """The match ends, with nothing more scored. Without `winners` the best score wins."""

    winners: tuple[int, ...] = attrs.field(default=(), converter=to_seats)


@attrs.frozen
class Remember:
    """Replace the plugin's data by another instance of its `memory`. `table.recall` reads it."""

    memory: object


@attrs.frozen
class Ask:
    """Put a seat on turn in a phase of the plugin's own, until it picks from `offer_choices`."""

    seat: int = attrs.field(converter=as_int_if_possible)
    phase: str
    """A lower-case word that the core does not use."""
    inherited: bool = attrs.field(default=False, kw_only=True)
    """Whether it goes to the next seat if this one drops out of play. Otherwise it lapses."""


@attrs.frozen
class AskAll:
    """Let several seats each pick once from `offer_choices`, in any order.

    `table.waiting` lists the seats that have not answered. Only the answer that ends the phase
    counts in `ply`.
    """

    phase: str
    """A lower-case word that the core does not use."""
    all_but_one: bool = attrs.field(default=False, kw_only=True)
    """Whether it is a race, which ends when one seat is left."""
    seats: tuple[int, ...] | None = attrs.field(
        default=None, kw_only=True, converter=attrs.converters.optional(to_seats)
    )
    """Who is asked; `None` for all in play. The question lapses if too few are in play."""


@attrs.frozen
class SkipSeats:
    """The next seats lose their turn, as after Skip cards: at most all but one of those in play."""

    count: int = attrs.field(default=1, converter=as_int_if_possible)


@attrs.frozen
class ReverseDirection:
    """Turn the direction round, as a Reverse card does."""


@attrs.frozen
class AddPenalty:
    """Add 0 to 1,000 cards to the penalty that the next seat faces."""

    count: int = attrs.field(converter=as_int_if_possible)


@attrs.frozen
class SetPenalty:
    """Set the penalty that the next seat faces to 0 to 1,000 cards.

    With 0 it lapses, and the cards that were played on it still skip nobody.
    """

    count: int = attrs.field(converter=as_int_if_possible)


@attrs.frozen
class AllowChallenge:
    """The next seat may challenge the pending penalty as a bluff, for its whole total."""

    seat: int = attrs.field(converter=as_int_if_possible)
    """The seat whose hand, as it now is, would be tested."""
    color: str | None
    """The colour that was in force before its play: `before.color`."""
    top: Card = attrs.field(converter=to_card)
    """The card that it played on: `before.top`."""


TurnEffect = Ask | AskAll | SkipSeats | ReverseDirection | AddPenalty | SetPenalty | AllowChallenge
"""The effects that shape the next turn, and so come too late once it has begun."""
LateEffect = RemoveSeat | EndMatch
"""The effects that still act between rounds."""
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
