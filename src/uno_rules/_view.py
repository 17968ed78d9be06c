"""`View`: what one seat may know. It is built up from a list, never cut down from the state."""

from collections.abc import Mapping
from typing import Any

import attrs

from ._config.rules import Rules
from ._engine.legality import unknown_seat
from ._engine.listing import list_actions
from ._engine.table import FINISHED, MATCH_OVER, OpenChallenge, Question, Table, all_sides
from ._values.actions import Action
from ._values.answers import DrawStep
from ._values.cards import Card
from ._values.errors import IllegalAction
from ._values.event import Event
from ._values.plain import plain
from ._values.secrecy import redacted, visible_fields


@attrs.frozen
class Bookkeeping:
    """What anybody at the table could have kept track of. Sampling a state needs it."""

    starter: int
    passes: int
    skips: int
    questions: tuple[Question, ...]
    challenge: OpenChallenge | None
    draw_step: DrawStep | None


@attrs.frozen(kw_only=True)
class View:
    """What one seat, or a spectator, may know. Get one from `state.view(seat)`."""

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
    """The hands by seat number: `None` for all but the seat's own until the round is over."""
    hand_sizes: tuple[int, ...]
    """The number of cards by seat number."""
    draw_size: int
    """The number of cards in the draw pile."""
    discard_pile: tuple[Card, ...]
    """The discards, top card last."""
    top: Card
    """The top card."""
    color: str | None
    """The colour in force."""
    turn: int
    """The seat on turn."""
    direction: int
    """`1` for clockwise, or `-1`."""
    phase: str
    """The phase's name."""
    penalty: int
    """The cards pending on the seat on turn."""
    penalty_card: Card | None
    """The card that last added to the penalty."""
    challengeable: bool
    """Whether the seat on turn may challenge."""
    exposed: int | None
    """The seat that can be caught."""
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
    round_winner: int | None
    """The winner of a finished round."""
    winners: tuple[int, ...]
    """The winners of a finished match."""
    memory: Mapping[str, Mapping[str, Any]] = attrs.field(hash=False)
    """By variant, those fields of its `memory` that are declared visible to this seat."""
    events: tuple[Event, ...]
    """The last transition's events, as far as this seat may see them."""
    _legal_actions: tuple[Action, ...]
    _bookkeeping: Bookkeeping = attrs.field(repr=False)

    def legal_actions(self) -> tuple[Action, ...]:
        """What this seat may do."""
        return self._legal_actions

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data: every attribute but `rules`, and `legal_actions` as text."""
        data = {name: plain(getattr(self, name)) for name in _PLAIN_FIELDS}
        data["events"] = [event.to_dict() for event in self.events]
        data["legal_actions"] = plain(self._legal_actions)
        return data


_PLAIN_FIELDS = [
    field.name
    for field in attrs.fields(View)
    if field.name not in ("rules", "events") and not field.name.startswith("_")
]


def view_of(table: Table, seat: int | None) -> View:
    if seat is not None and (type(seat) is not int or not 0 <= seat < len(table.hands)):
        refusal = unknown_seat(table, seat)
        raise IllegalAction(refusal.code, refusal.message)
    on_show, on_turn = table.phase in FINISHED, seat == table.turn
    return View(
        seat=seat,
        rules=table.rules,
        seats=table.seats,
        active=table.active,
        sides=all_sides(table),
        hand=() if seat is None else table.hands[seat],
        hands=tuple([h if on_show or s == seat else None for s, h in enumerate(table.hands)]),
        hand_sizes=tuple(map(len, table.hands)),
        draw_size=len(table.draw_pile),
        discard_pile=table.discard_pile,
        top=table.top,
        color=table.color,
        turn=table.turn,
        direction=table.direction,
        phase=table.phase,
        penalty=table.penalty,
        penalty_card=table.penalty_card,
        challengeable=table.challengeable,
        exposed=table.exposed,
        drawn=table.drawn if on_turn else (),
        drawn_count=len(table.drawn),
        scores=table.scores,
        round=table.round,
        ply=table.ply,
        is_over=table.phase == MATCH_OVER,
        round_winner=table.round_winner,
        winners=table.winners,
        memory=_visible_memory(table, seat),
        events=tuple([seen for event in table.events if (seen := redacted(event, seat))]),
        legal_actions=() if seat is None else list_actions(table, seat),
        bookkeeping=Bookkeeping(
            table._starter,
            table._passes,
            table._skips,
            table._questions,
            table._challenge and attrs.evolve(table._challenge, hand=()),
            # What the seat on turn may do after its draw could give its hand away.
            table._draw_step if on_turn else table._draw_step and DrawStep.PLAY_OR_PASS,
        ),
    )


def _visible_memory(table: Table, seat: int | None) -> dict[str, dict[str, Any]]:
    return {
        variant.name: visible
        for variant in table.rules.variants
        if variant.memory and (visible := visible_fields(table.recall(variant.memory), seat))
    }
