"""The facts of a match: frozen as a `Table`, and changeable for one move as a `Draft`."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar

import attrs

from .._config.rules import Rules
from .._values.answers import DrawStep
from .._values.cards import Card
from .._values.chance import Chance
from .._values.errors import PluginError
from .._values.event import Event

TURN = "turn"
DRAWN = "drawn"
CHOOSE_COLOR = "choose_color"
ROUND_OVER = "round_over"
MATCH_OVER = "match_over"
ACTING = (TURN, DRAWN)
FINISHED = (ROUND_OVER, MATCH_OVER)
CORE_PHASES = (*ACTING, CHOOSE_COLOR, *FINISHED)

_Args = ParamSpec("_Args")
_Event = TypeVar("_Event", bound=Event)
_Memory = TypeVar("_Memory")
_Frozen = TypeVar("_Frozen", bound="Table")


@attrs.frozen
class OpenChallenge:
    """The evidence on a +4: the hand just after it, and what it was played on."""

    seat: int
    hand: tuple[Card, ...]
    color: str | None
    top: Card


@attrs.frozen
class Question:
    """A variant's question to `seat`. Afterwards, play goes on from `player`."""

    variant: str
    phase: str
    seat: int
    player: int


@attrs.define
class Facts:
    rules: Rules = attrs.field(repr=False)
    """The rules of this match."""
    seats: tuple[int, ...]
    """The seat numbers at the table."""
    active: tuple[int, ...]
    """Those of them that are in play this round."""
    hands: tuple[tuple[Card, ...], ...]
    """The cards by seat number, in the order in which they arrived."""
    scores: tuple[int, ...]
    """The points by seat number."""
    _chance: Chance = attrs.field(repr=False)
    _memories: tuple[object, ...] = attrs.field(repr=False)
    draw_pile: tuple[Card, ...] = attrs.field(default=(), repr=False)
    """The next card first."""
    discard_pile: tuple[Card, ...] = ()
    """The top card last."""
    color: str | None = None
    """The colour in force; `None` until an opening wild's colour is named."""
    turn: int = 0
    """The seat on turn."""
    direction: int = 1
    """`1` for clockwise (rising seat numbers), or `-1`."""
    phase: str = TURN
    """`turn`, `drawn`, `choose_color`, `round_over`, `match_over`, or a variant's own."""
    penalty: int = 0
    """The cards pending on the seat on turn."""
    penalty_card: Card | None = None
    """The card that last added to the penalty."""
    exposed: int | None = None
    """The seat that can be caught without its call."""
    drawn: tuple[Card, ...] = ()
    """The cards drawn this turn, in phase `drawn`."""
    round: int = 1
    """The number of this round, from 1."""
    ply: int = 0
    """The moves so far. `uno`, `catch` and `join` do not count."""
    round_winner: int | None = None
    """`None` until the round ends, and after a blocked one."""
    winners: tuple[int, ...] = ()
    """Empty until the match ends."""
    _starter: int = attrs.field(default=0, repr=False)
    _passes: int = attrs.field(default=0, repr=False)
    _skips: int = attrs.field(default=0, repr=False)
    _draw_step: DrawStep | None = attrs.field(default=None, repr=False)
    _challenge: OpenChallenge | None = attrs.field(default=None, repr=False)
    _questions: tuple[Question, ...] = attrs.field(default=(), repr=False)
    events: tuple[Event, ...] = attrs.field(default=(), eq=False, repr=False)
    """What the last transition did, in order. Equality and saves leave these out."""

    @property
    def top(self) -> Card:
        """The top card of the discard pile."""
        return self.discard_pile[-1]

    @property
    def supply(self) -> int:
        """How many cards can be drawn, counting the discards that a reshuffle brings back."""
        return len(self.draw_pile) + len(self.discard_pile) - 1

    @property
    def challengeable(self) -> bool:
        """Whether the seat on turn may challenge."""
        return self._challenge is not None and self.phase == TURN

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self.phase == MATCH_OVER

    def next_seat(self, seat: int) -> int:
        """The next seat in play after this one, in the direction of play."""
        return neighbor(self.active or self.seats, seat, self.direction)

    def side_of(self, seat: int) -> tuple[int, ...]:
        """The seat and its partners, as far as they are at the table."""
        side = next((side for side in all_sides(self) if seat in side), ())
        return tuple(partner for partner in self.seats if partner in side)

    def recall(self, memory: type[_Memory]) -> _Memory:
        """A variant's own data, by its `memory` class."""
        for stored in self._memories:
            if type(stored) is memory:
                return stored
        raise PluginError(f"no variant that is on has the memory {memory.__name__}")


@attrs.frozen
class Table(Facts):
    """The match as a hook sees it: every attribute of a `State`, read-only."""


_allocate = object.__new__


class Draft(Facts):
    """One move's working copy.

    It has the layout of a `Table`, so it freezes by changing its class. Building a frozen
    instance field by field would cost more than all the rest of a move.
    """

    __slots__ = ()

    @staticmethod
    def after(table: Facts) -> "Draft":
        # Spelt out, this is three times as fast as any loop over the fields.
        draft = _allocate(Draft)
        draft.rules = table.rules
        draft.seats = table.seats
        draft.active = table.active
        draft.hands = table.hands
        draft.scores = table.scores
        draft._chance = table._chance
        draft._memories = table._memories
        draft.draw_pile = table.draw_pile
        draft.discard_pile = table.discard_pile
        draft.color = table.color
        draft.turn = table.turn
        draft.direction = table.direction
        draft.phase = table.phase
        draft.penalty = table.penalty
        draft.penalty_card = table.penalty_card
        draft.exposed = table.exposed
        draft.drawn = table.drawn
        draft.round = table.round
        draft.ply = table.ply
        draft.round_winner = table.round_winner
        draft.winners = table.winners
        draft._starter = table._starter
        draft._passes = table._passes
        draft._skips = table._skips
        draft._draw_step = table._draw_step
        draft._challenge = table._challenge
        draft._questions = table._questions
        draft.events = ()
        return draft

    def freeze(self, kind: type[_Frozen]) -> _Frozen:
        self.__class__ = kind  # type: ignore[assignment]
        return self  # type: ignore[return-value]

    def snapshot(self) -> Table:
        copy = Draft.after(self)
        copy.events = self.events
        return copy.freeze(Table)

    def report(self, event: Event) -> None:
        self.events += (event,)

    def set_hand(self, seat: int, cards: tuple[Card, ...]) -> None:
        hands = [*self.hands]
        hands[seat] = cards
        self.hands = tuple(hands)


def shared(kind: Callable[_Args, _Event]) -> Callable[_Args, _Event]:
    """Reuse equal events of a common kind, which saves both time and a history's memory."""
    return lru_cache(maxsize=2048)(kind)  # type: ignore[return-value]


def neighbor(seats: tuple[int, ...], seat: int, direction: int) -> int:
    """The one of `seats` that comes after `seat`, which need not be among them."""
    if direction == 1:
        return seats[bisect_right(seats, seat) % len(seats)]
    return seats[bisect_left(seats, seat) - 1]


def all_sides(table: Facts) -> tuple[tuple[int, ...], ...]:
    """The seat numbers, leavers included, grouped by who plays together."""
    players = len(table.hands)
    for variant, sides in table.rules._hooks.sides.items():
        if (groups := sides(players)) is not None:
            if sorted(seat for group in groups for seat in group) != list(range(players)):
                raise PluginError(f"variant {variant!r} must put each seat in exactly one side")
            return groups
    return tuple((seat,) for seat in range(players))
