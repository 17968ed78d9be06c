"""`View`: what one seat may know. A fact is hidden from players unless it is declared here."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

import attrs

from .._engine.facts import FACT_NAMES, NOTED_FACTS, Backs, OpenChallenge, Table, all_sides
from .._engine.listing import list_actions
from .._engine.phases import FINISHED, MATCH_OVER
from .._engine.showing import cards_on_show
from .._rules.rules import Rules
from .._values.actions import Action
from .._values.base_event import Event
from .._values.cards import Card
from .._values.copying import make_copier
from .._values.plain import make_writer
from .._values.rulings import DrawStep
from .._values.secrecy import redacted_events, visible_fields


@attrs.define(kw_only=True)
class _Seen:
    seat: int | None
    """Whose view this is; `None` for a spectator."""
    rules: Rules = attrs.field(repr=False)
    """The rules of the match. `to_dict` leaves them out: send `rules.to_dict()` once."""
    seats: tuple[int, ...]
    """The seat numbers at the table."""
    active: tuple[int, ...]
    """Those of them that are in play this round."""
    sides: tuple[tuple[int, ...], ...]
    """The seat numbers, grouped by who plays together."""
    hand: tuple[Card, ...]
    """The seat's own cards; empty for a spectator."""
    hands: tuple[tuple[Card, ...] | None, ...]
    """The hands by seat number: `None` for those that the seat cannot see whole."""
    shown: tuple[tuple[Card, ...], ...]
    """By seat number, the cards that a variant puts on show to this seat."""
    backs: tuple[tuple[Card, ...] | None, ...] | None
    """For two-sided cards, the other seats' backs; `None` for its own, and for a spectator."""
    hand_sizes: tuple[int, ...]
    """The number of cards by seat number."""
    draw_size: int
    """The number of cards in the draw pile."""
    draw_back: Card | None
    """For two-sided cards, the back of the draw pile's top card."""
    discard_pile: tuple[Card, ...]
    """The discards, top card last."""
    top: Card
    """The top card."""
    color: str | None
    """The colour in force."""
    colors: tuple[str, ...]
    """The colours that a wild may now name."""
    turn: int
    """The seat on turn."""
    direction: int
    """`1` for clockwise, or `-1`."""
    phase: str
    """The phase's name."""
    waiting: tuple[int, ...]
    """The seats that have yet to answer the open question."""
    penalty: int
    """The cards pending on the seat on turn."""
    penalty_card: Card | None
    """The card that last added to the penalty."""
    penalty_step: int
    """What that card adds, for rules that compare penalties."""
    challengeable: bool
    """Whether the seat on turn may challenge."""
    exposed: int | None
    """The seat that can be caught."""
    called_early: bool
    """Whether the seat on turn has made the call ahead of its play."""
    drawn: tuple[Card, ...]
    """The cards drawn this turn, for the seat on turn alone."""
    drawn_count: int
    """How many cards were drawn this turn."""
    scores: tuple[int, ...]
    """The points by seat number."""
    round: int
    """The number of this round."""
    ply: int
    """The moves so far. Send it back with an action."""
    is_over: bool
    """Whether the match has ended."""
    places: tuple[int, ...]
    """The seats in the order in which they finished this round, if a variant gives places."""
    round_winner: int | None
    """The winner of a finished round."""
    winners: tuple[int, ...]
    """The winners of a finished match."""
    memory: Mapping[str, Mapping[str, Any]] = attrs.field(hash=False)
    """By variant, those fields of its `memory` that are declared visible to this seat."""
    events: tuple[Event, ...]
    """The last transition's events, as far as this seat may see them."""
    _legal_actions: tuple[Action, ...]
    # What `sample_state` needs beyond the above: `NOTED_FACTS`, and what is not secret of these.
    _noted: tuple[Any, ...] = attrs.field(repr=False)
    _draw_step: DrawStep | None = attrs.field(repr=False)
    _challenge: OpenChallenge | None = attrs.field(repr=False)


@attrs.frozen(kw_only=True)
class View(_Seen):
    """What one seat, or a spectator, may know. Get one from `state.view(seat)`."""

    def legal_actions(self) -> tuple[Action, ...]:
        """What this seat may do."""
        return self._legal_actions

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data: every attribute but `rules`, and `legal_actions` as text."""
        data = _plain_fields(self)
        data["events"] = [event.to_dict() for event in self.events]
        data["legal_actions"] = [str(action) for action in self._legal_actions]
        return data


_plain_fields = make_writer(
    field
    for field in attrs.fields(View)
    if field.name not in ("rules", "events") and not field.name.startswith("_")
)


class _ViewDraft(_Seen):
    """Frozen by changing its class, as a `Draft` is."""

    __slots__ = ()
    __init__ = object.__init__


_SECRET_IN_PART = ("hands", "backs", "drawn", "events", "_draw_step", "_challenge")
PUBLIC_FACTS = tuple(
    name for name in attrs.fields_dict(View) if name in FACT_NAMES and name not in _SECRET_IN_PART
)
_with_public_facts = make_copier(_ViewDraft, PUBLIC_FACTS)
_noted_facts = attrgetter(*NOTED_FACTS)


def view_of(state: Table, seat: int | None) -> View:
    view: _Seen = _with_public_facts(state)
    view.seat, view.sides, view.is_over = seat, all_sides(state), state.phase == MATCH_OVER
    view.top, view.colors, view.draw_size = state.top, state.colors, len(state.draw_pile)
    view.waiting, view.challengeable = state.waiting, state.challengeable
    view.memory = _visible_memory(state, seat) if state._memories else {}
    view.events = redacted_events(state.events, seat)
    view._legal_actions = () if seat is None else list_actions(state, seat)
    view._noted = _noted_facts(state)
    view._challenge = state._challenge and attrs.evolve(state._challenge, hand=())
    _show_hands(view, state, seat)
    view.backs = view.draw_back = None
    if state.backs:
        _show_backs(view, state.backs, seat)
    view.drawn_count = len(state.drawn)
    if seat == state.turn:
        view.drawn, view._draw_step = state.drawn, state._draw_step
    else:  # what the seat on turn may do after its draw could give its hand away
        view.drawn, view._draw_step = (), state._draw_step and DrawStep.PLAY_OR_PASS
    view.__class__ = View
    return view  # type: ignore[return-value]


def _show_hands(view: _Seen, state: Table, seat: int | None) -> None:
    hands: list[tuple[Card, ...] | None] = [None] * len(state.hands)
    if state.rules._hooks.visible_cards:
        view.shown = cards_on_show(state, seat)
        pairs = zip(state.hands, view.shown, strict=True)
        hands = [hand if len(shown) == len(hand) else None for hand, shown in pairs]
    else:
        view.shown = ((),) * len(hands)
    view.hand = () if seat is None else state.hands[seat]
    if seat is not None:
        hands[seat] = view.hand
    view.hands = state.hands if state.phase in FINISHED else tuple(hands)
    view.hand_sizes = tuple(map(len, state.hands))


def _show_backs(view: _Seen, backs: Backs, seat: int | None) -> None:
    # A spectator's view may be posted to the room, where it would show players their own.
    view.backs = tuple(None if seat in (None, n) else it for n, it in enumerate(backs.hands))
    view.draw_back = backs.draw_pile[0] if backs.draw_pile else None


def _visible_memory(state: Table, seat: int | None) -> dict[str, dict[str, Any]]:
    return {
        variant.name: visible
        for variant, memory in zip(state.rules._with_memory, state._memories, strict=True)
        if (visible := visible_fields(memory, seat))
    }
