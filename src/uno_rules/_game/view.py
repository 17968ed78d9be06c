"""`View`: what one seat may know, and what it can do with that."""

from operator import attrgetter
from typing import Any

import attrs

from .._engine.listing import list_actions
from .._engine.shown_cards import cards_on_show
from .._engine.state_fields import BOOKKEEPING_FIELDS, FINISHED, MATCH_OVER, Backs, Table, all_sides
from .._util.copying import make_copier
from .._values.actions import Action
from .._values.cards import Card, Cards, to_cards
from .._values.hook_results import DrawStep
from .._values.json_data import make_writer
from .._values.visibility import redacted_events, visible_fields
from .._words.languages import Lang
from .._words.phrases import Names, Narrator
from .next_steps import NextSteps, steps_after
from .notebook import table_as_html
from .view_fields import PUBLIC_FIELDS, ViewFields, known_cards


@attrs.frozen(kw_only=True)
class View(ViewFields):
    """What one seat, or a spectator, may know. Get one from `state.view(seat)`."""

    def legal_actions(self) -> tuple[Action, ...]:
        """What this seat may do."""
        return self._legal_actions

    @property
    def playable(self) -> tuple[Card, ...]:
        """The held cards that can start a play, once each."""
        return self.next_steps().cards

    def next_steps(self, picked: Cards = ()) -> NextSteps:
        """For a tap-by-tap picker: what can follow the cards picked so far."""
        return steps_after(self._legal_actions, to_cards(picked) if picked != () else ())

    def interpret(self, text: str, *, names: Names = None, lang: Lang = "en") -> Action:
        """The one legal action that a player's message means, in `lang` or in English.

        Otherwise it raises `IllegalAction`, or a `NotationError`. One that lists readings has
        them in `params["readings"]`; they name held cards, so show it to this seat alone.
        """
        from .interpreting import interpret

        return interpret(self, text, Narrator.for_reader(lang, names))

    def _repr_html_(self) -> str:
        return table_as_html(self, known_cards(self), self.hand_sizes)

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


class _ViewDraft(ViewFields):
    """Frozen by changing its class, as a `Draft` is."""

    __slots__ = ()
    __init__ = object.__init__


_with_public_facts = make_copier(_ViewDraft, PUBLIC_FIELDS)
_noted_facts = attrgetter(*BOOKKEEPING_FIELDS)


def view_of(state: Table, seat: int | None) -> View:
    view: ViewFields = _with_public_facts(state)
    view.seat, view.sides, view.is_over = seat, all_sides(state), state.phase == MATCH_OVER
    view.top, view.colors, view.draw_size = state.top, state.colors, len(state.draw_pile)
    view.waiting, view.challengeable = state.waiting, state.challengeable
    view.memory = _visible_memory(state, seat) if state._memories else {}
    view.events = redacted_events(state.events, seat)
    view._legal_actions = () if seat is None else list_actions(state, seat)
    view._bookkeeping = _noted_facts(state)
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


def _show_hands(view: ViewFields, state: Table, seat: int | None) -> None:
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


def _show_backs(view: ViewFields, backs: Backs, seat: int | None) -> None:
    # A spectator's view may be posted to the room, where it would show players their own.
    view.backs = tuple(None if seat in (None, n) else it for n, it in enumerate(backs.hands))
    view.draw_back = backs.draw_pile[0] if backs.draw_pile else None


def _visible_memory(state: Table, seat: int | None) -> dict[str, dict[str, Any]]:
    return {
        variant.name: visible
        for variant, memory in zip(state.rules._plugins_with_memory, state._memories, strict=True)
        if (visible := visible_fields(memory, seat))
    }
