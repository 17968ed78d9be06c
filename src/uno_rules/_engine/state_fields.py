"""The phases and the fields of a match, which `State`, `Table` and the mutable `Draft` share."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar

import attrs

from .._ruleset import Rules
from .._text import short_repr
from .._values.actions import Play
from .._values.base_event import Event
from .._values.cards import Card, without
from .._values.effects import DrawStep
from .._values.errors import PluginError
from .._values.rng import Rng

TURN = "turn"
DRAWN = "drawn"
CHOOSE_COLOR = "choose_color"
ROUND_OVER = "round_over"
MATCH_OVER = "match_over"

ACTING = (TURN, DRAWN)
"""The phases in which cards are played and drawn."""
FINISHED = (ROUND_OVER, MATCH_OVER)
CORE_PHASES = (*ACTING, CHOOSE_COLOR, *FINISHED)


_T = TypeVar("_T")
Pile = tuple[Card, ...]
CORE = ""
"""The `variant` of the core's own question, which is for a colour."""


@attrs.frozen
class Backs:
    """The other side of each two-sided card, in the same positions as the sides that are up."""

    hands: tuple[tuple[Card, ...], ...]
    draw_pile: tuple[Card, ...]
    discard_pile: tuple[Card, ...]


@attrs.frozen
class OpenChallenge:
    """The evidence on a possible bluff: the hand just after the play, and what it went on."""

    seat: int
    hand: tuple[Card, ...]
    color: str | None
    top: Card


@attrs.frozen
class Leaver:
    """A seat that has left during this round, and is still to be scored for it."""

    seat: int
    hand_size: int
    was_in_play: bool


@attrs.frozen
class Question:
    """A plugin's question to the `seats` that have yet to answer.

    When it is closed, play goes on from `player`.
    """

    variant: str
    phase: str
    seats: tuple[int, ...]
    player: int
    inherited: bool = False
    to_all: bool = False
    all_but_one: bool = False

    @property
    def is_open(self) -> bool:
        """Whether it still waits for an answer. A race does not wait for its last seat."""
        return len(self.seats) > self.all_but_one

    def without(self, seat: int) -> "Question":
        return attrs.evolve(self, seats=tuple(other for other in self.seats if other != seat))


def _not_in_repr(default: _T) -> _T:
    return attrs.field(default=default, repr=False)


@attrs.define(kw_only=True, eq=False, repr=False, getstate_setstate=False)
class PublicFields:
    """The fields of a match that anybody could work out by watching. A view has them too."""

    rules: Rules = attrs.field(repr=False)
    """The rules of the match."""
    seats: tuple[int, ...]
    """The seat numbers at the table."""
    active: tuple[int, ...]
    """Those of them that are in play this round."""
    scores: tuple[int, ...]
    """The points by seat number."""
    discard_pile: tuple[Card, ...] = ()
    """The discards, top card last."""
    color: str | None = None
    """The colour in force; `None` while a wild on top has none."""
    turn: int = 0
    """The seat on turn."""
    direction: int = 1
    """`1` for clockwise (rising seat numbers), or `-1`."""
    phase: str = TURN
    """`turn`, `drawn`, `choose_color`, `round_over`, `match_over`, or a plugin's own."""
    penalty: int = 0
    """The cards pending on the seat on turn."""
    penalty_card: Card | None = None
    """The card that last added to the penalty."""
    penalty_step: int = 0
    """What that card's face adds, or for a card with no penalty, what a plugin added."""
    exposed: int | None = None
    """The seat that can be caught without its call."""
    called_early: bool = False
    """Whether the seat on turn has made the call ahead of its play."""
    round: int = 1
    """The number of this round, from 1."""
    ply: int = 0
    """The moves so far. What changes nobody's turn does not count, such as `uno` or `join`."""
    places: tuple[int, ...] = ()
    """The seats in the order in which they finished this round, if a plugin gives places."""
    round_winner: int | None = None
    """`None` until the round ends, and after a blocked one."""
    winners: tuple[int, ...] = ()
    """Empty until the match ends, and after `host abort`."""
    _starter: int = _not_in_repr(0)  # this round's starting seat
    _side_up: int = _not_in_repr(0)  # an index into `rules._cards.deck_sides`
    _passes: int = _not_in_repr(0)  # passes in a row, without a draw
    _skips: int = _not_in_repr(0)  # seats to skip when the turn moves on
    _next_turn: int | None = _not_in_repr(None)  # who is next, if not the player's neighbour
    _interrupted_seat: int | None = _not_in_repr(None)  # whose turn an unasked action has paused
    _drawn_at: tuple[int, ...] = _not_in_repr(())  # with backs: the positions of `drawn`
    _questions: tuple[Question, ...] = _not_in_repr(())  # the open one first
    _ended_early: bool = _not_in_repr(False)  # by the host or by an effect
    _leavers: tuple[Leaver, ...] = _not_in_repr(())

    @property
    def top(self) -> Card:
        """The top card of the discard pile."""
        return self.discard_pile[-1]

    @property
    def deck(self) -> tuple[Card, ...]:
        """All cards, by the side that is up."""
        return self.rules._cards.deck_sides[self._side_up].deck

    @property
    def colors(self) -> tuple[str, ...]:
        """The colours that a wild may now name."""
        return self.rules._cards.deck_sides[self._side_up].colors

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that have yet to answer the open question, the seat on turn first."""
        asked = self._questions
        return asked[0].seats if asked and asked[0].phase == self.phase else ()

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self.phase == MATCH_OVER

    @property
    def _penalty_unit(self) -> str:
        """What narration counts the pending penalty in: cards, or presses for instance."""
        return self.rules.faces[self.penalty_card].penalty_unit if self.penalty_card else "cards"

    def next_seat(self, seat: int) -> int:
        """The next seat in play, in the direction of play, after this one in play or not."""
        return neighbor(self.active or self.seats, seat, self.direction)

    def seats_from(self, seat: int) -> tuple[int, ...]:
        """The seats in play in the order of play, from this one or else the next that is."""
        count, direction = len(self.scores), self.direction
        return tuple(sorted(self.active, key=lambda other: (other - seat) * direction % count))

    def side_of(self, seat: int) -> tuple[int, ...]:
        """The seat and its partners, as far as they are at the table, in rising order."""
        side = next((side for side in all_sides(self) if seat in side), ())
        return tuple(partner for partner in self.seats if partner in side)


@attrs.define(kw_only=True, eq=False, repr=False, getstate_setstate=False)
class StateFields(PublicFields):
    """All fields of a match. Those that are declared here are hidden from players.

    A new field needs only a declaration, with a default: saves, pickles and copies follow.
    """

    hands: tuple[tuple[Card, ...], ...] = ()
    """The cards by seat number, in the order in which they arrived."""
    draw_pile: tuple[Card, ...] = _not_in_repr(())
    """The next card first."""
    backs: Backs | None = _not_in_repr(None)
    """The other side of each card, or `None` if the cards have one side."""
    drawn: tuple[Card, ...] = ()
    """The cards drawn this turn, in phase `drawn`."""
    _rng: Rng = attrs.field(repr=False)
    _memories: tuple[object, ...] = _not_in_repr(())  # as in `rules._plugins_with_memory`
    _left_hands: tuple[tuple[Card, ...], ...] = _not_in_repr(())  # those of `_leavers`
    _draw_step: DrawStep | None = _not_in_repr(None)
    _challenge: OpenChallenge | None = _not_in_repr(None)
    events: tuple[Event, ...] = attrs.field(default=(), eq=False, repr=False)
    """What the last transition did, in order. Equality and saves leave these out.

    A hook that is asked during a move sees that move's events so far.
    """

    @property
    def supply(self) -> int:
        """How many cards can be drawn, counting the discards that a reshuffle brings back."""
        return len(self.draw_pile) + len(self.discard_pile) - 1

    @property
    def challengeable(self) -> bool:
        """Whether the seat on turn may challenge."""
        return self._challenge is not None and self.phase == TURN

    def hand_after(self, play: Play) -> tuple[Card, ...]:
        """What a play would leave in its seat's hand, less any cards that it takes along.

        It raises `ValueError` if the seat does not hold the cards.
        """
        rest = without(self.hands[play.seat], play.cards)
        along = self.rules.faces[play.cards[0]].takes_along
        return tuple(card for card in rest if card not in along) if along else rest

    def shuffled(self, items: Iterable[_T], label: str) -> tuple[_T, ...]:
        """Put items in a random order that the seed decides, and that no player can foresee.

        This is a plugin's source of luck: take the first item for a random pick. It does not
        disturb the deals. The same table and `label` give the same order, so use another word
        for each pick that must be independent.
        """
        return self._rng.branch(self.ply, label).shuffled(tuple(items))

    def recall(self, memory: type[_T], variant: str | None = None) -> _T:
        """Read a plugin's own data, which `Remember` writes. `PluginError` if none has this class.

        `variant` is the plugin's name, if several share the class. A hook gets its own without.
        """
        for plugin, stored in zip(self.rules._plugins_with_memory, self._memories, strict=True):
            if type(stored) is memory and variant in (None, plugin.name):
                return stored
        if not isinstance(memory, type):
            raise PluginError(f"recall takes a plugin's memory class, not {short_repr(memory)}")
        who = f"no variant named {variant!r}" if variant else "no variant"
        raise PluginError(f"{who} that is on declares `memory = {memory.__name__}`")


PUBLIC_FIELDS = tuple(attrs.fields_dict(PublicFields))
FIELD_NAMES = tuple(attrs.fields_dict(StateFields))


@attrs.frozen
class Table(StateFields):
    """The match as a hook sees it, hidden cards included.

    It is frozen, and has every attribute of a [`State`][uno_rules.State], but cannot list or
    apply actions.
    """

    def _for_plugin(self, variant: str) -> "Table":
        """Copy this table for one of several plugins that share a `memory` class."""
        copy = object.__new__(_PluginTable)
        for name in FIELD_NAMES:
            object.__setattr__(copy, name, getattr(self, name))
        object.__setattr__(copy, "_plugin_name", variant)
        return copy


class _PluginTable(Table):
    """A table that knows which plugin it was given to, so that `recall` finds its memory."""

    __slots__ = ("_plugin_name",)
    _plugin_name: str

    def recall(self, memory: type[_T], variant: str | None = None) -> _T:
        plugins: Any = self.rules._plugins_with_memory
        is_own = any(it.name == self._plugin_name and it.memory is memory for it in plugins)
        return super().recall(memory, variant or (self._plugin_name if is_own else None))


def neighbor(seats: tuple[int, ...], seat: int, direction: int) -> int:
    """The one of `seats` that comes after `seat`, which need not be among them."""
    if direction == 1:
        return seats[bisect_right(seats, seat) % len(seats)]
    return seats[bisect_left(seats, seat) - 1]


def all_sides(table: PublicFields) -> tuple[tuple[int, ...], ...]:
    """The seat numbers, leavers included, grouped by who plays together."""
    players = len(table.scores)
    for variant, sides in table.rules._hooks.sides.items():
        if (groups := sides(players)) is not None:
            if sorted(seat for group in groups for seat in group) != list(range(players)):
                raise PluginError(
                    f"variant {variant!r} gave the sides {groups}, but it must put each seat "
                    f"from 0 to {players - 1} in exactly one side"
                )
            return groups
    return _each_alone(players)


@lru_cache
def _each_alone(players: int) -> tuple[tuple[int, ...], ...]:
    """The sides of a table without teams."""
    return tuple((seat,) for seat in range(players))


# Copies


def make_copier(make_blank: Callable[[], Any], names: Iterable[str]) -> Callable[[Any], Any]:
    """Make a function that copies these attributes of its argument into a new, blank object.

    Each caller should make its own: CPython caches attribute look-ups per function for one class,
    so a copier that met both states and drafts would make moves with plugins up to 12% slower.
    """
    lines = ["copy = make_blank()", *(f"copy.{it} = source.{it}" for it in names), "return copy"]
    scope: dict[str, Any] = {"make_blank": make_blank}
    exec("\n    ".join(["def copy_attributes(source):", *lines]), scope)
    return scope["copy_attributes"]  # type: ignore[no-any-return]


_Args = ParamSpec("_Args")
_Event = TypeVar("_Event", bound=Event)
_Frozen = TypeVar("_Frozen", bound=Table)


class Draft(StateFields):
    """A mutable state.

    It has the same slots as `Table` and `State`, so assigning `__class__` freezes it. Building a
    frozen attrs instance field by field would double the cost of a move.
    """

    __slots__ = ()
    __init__ = object.__init__  # leaves the fields unset, for a copier to fill

    def freeze(self, kind: type[_Frozen]) -> _Frozen:
        """Turn this very object into an instance of a frozen class."""
        self.__class__ = kind  # type: ignore[assignment]
        return self  # type: ignore[return-value]

    def snapshot(self) -> Table:
        """A frozen copy of the draft as it stands, to give to a hook."""
        copy = _copy_draft(self)
        copy.__class__ = Table
        return copy  # type: ignore[no-any-return]

    def report(self, event: Event) -> None:
        self.events += (event,)


draft_of: Callable[[StateFields], Draft] = make_copier(Draft, FIELD_NAMES)
"""Make a mutable copy of a state."""
_copy_draft = make_copier(Draft, FIELD_NAMES)

# The last state given to `as_table`, and its copy. A caller usually lists a state's actions and
# then applies one, so this saves every second copy. One tuple, so that threads see a matching pair.
_last_table: tuple[StateFields | None, Any] = None, None


def as_table(state: Table) -> Table:
    """Copy a state for hooks. They must not get a `State`, whose methods would ask them again."""
    global _last_table
    table: Any
    original, table = _last_table
    if state is not original and state is not table:
        table = draft_of(state)
        table.__class__ = Table
        _last_table = state, table
    return table  # type: ignore[no-any-return]


def cached_event(kind: Callable[_Args, _Event]) -> Callable[_Args, _Event]:
    """Wrap an event class so that equal events are one object, which saves time and memory."""
    return lru_cache(maxsize=4096)(kind)  # type: ignore[return-value]
