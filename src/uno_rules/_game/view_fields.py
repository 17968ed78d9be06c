"""The fields that a view has beside the public ones of the state, and its keys as JSON data."""

from collections.abc import Mapping
from typing import Any, TypedDict

import attrs

from .._engine.state_fields import OpenChallenge, PublicFields
from .._values.actions import Action
from .._values.base_event import Event
from .._values.cards import Card
from .._values.effects import DrawStep


@attrs.define(kw_only=True, init=False, eq=False, repr=False, getstate_setstate=False)
class ViewFields(PublicFields):
    """A view that is being filled in. Like a `Draft`, it is frozen by setting its `__class__`."""

    seat: int | None
    """Whose view this is; `None` for a spectator."""
    sides: tuple[tuple[int, ...], ...]
    """The seat numbers, grouped by who plays together."""
    hand: tuple[Card, ...]
    """The seat's own cards; empty for a spectator."""
    hands: tuple[tuple[Card, ...] | None, ...]
    """The hands by seat number: `None` for those that the seat cannot see whole."""
    shown: tuple[tuple[Card, ...], ...]
    """By seat number, the cards that a plugin puts on show to this seat."""
    backs: tuple[tuple[Card, ...] | None, ...] | None = None
    """For two-sided cards, the other seats' backs; `None` for its own, and for a spectator."""
    hand_sizes: tuple[int, ...]
    """The number of cards by seat number."""
    draw_size: int
    """The number of cards in the draw pile."""
    draw_back: Card | None = None
    """For two-sided cards, the back of the draw pile's top card."""
    challengeable: bool
    """Whether the seat on turn may challenge."""
    drawn: tuple[Card, ...]
    """The cards drawn this turn, for the seat on turn alone."""
    drawn_count: int
    """How many cards were drawn this turn."""
    memory: Mapping[str, Mapping[str, Any]] = attrs.field(hash=False)
    """By plugin, those fields of its `memory` that are declared visible to this seat."""
    events: tuple[Event, ...]
    """The last transition's events, as far as this seat may see them."""
    _legal_actions: tuple[Action, ...]
    # The public part of these two, which `sample_state` needs.
    _draw_step: DrawStep | None = attrs.field(repr=False)
    _challenge: OpenChallenge | None = attrs.field(repr=False)


def known_cards(view: ViewFields) -> list[tuple[Card, ...]]:
    """By seat number, the whole hand where it can be seen, or else what is on show."""
    return [hand or shown for hand, shown in zip(view.hands, view.shown, strict=True)]


class ViewData(TypedDict):
    """The keys of `view.to_dict()` and their types, for editors and type checkers.

    Most keys hold the attribute of `View` that has their name.
    """

    seat: int | None
    seats: list[int]
    active: list[int]
    sides: list[list[int]]
    hand: list[str]
    hands: list[list[str] | None]
    shown: list[list[str]]
    backs: list[list[str] | None] | None
    hand_sizes: list[int]
    draw_size: int
    draw_back: str | None
    discard_pile: list[str]
    top: str
    color: str | None
    colors: list[str]
    turn: int
    direction: int
    phase: str
    waiting: list[int]
    penalty: int
    penalty_card: str | None
    penalty_step: int
    challengeable: bool
    exposed: int | None
    called_early: bool
    drawn: list[str]
    drawn_count: int
    scores: list[int]
    round: int
    ply: int
    """The moves so far. Send it back with an action."""
    is_over: bool
    places: list[int]
    round_winner: int | None
    winners: list[int]
    memory: dict[str, dict[str, Any]]
    events: list[dict[str, Any]]
    playable: list[str]
    """The held cards that can start a play, once each."""
    legal_actions: list[str]
    """What this seat may do, as text for `parse_action`."""
    actions: list[dict[str, Any]]
    """The same actions in the same order, as data for `action_from_dict`."""
