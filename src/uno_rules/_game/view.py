"""`View`: what one seat may know, and what it can do with that."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Any

import attrs

from .._engine.allowed import cards_on_show
from .._engine.listing import list_actions
from .._engine.state_fields import FINISHED, PUBLIC_FIELDS, Pile, Table, all_sides, make_copier
from .._values.actions import Action, ChooseColor, Play
from .._values.base_event import redacted_events, visible_fields
from .._values.cards import Card, Cards, to_cards
from .._values.effects import DrawStep
from .._values.errors import IllegalAction, NotationError
from .._values.json_data import converter_for_type, to_json_data
from .._values.value_types import field_types, type_of
from .._words.languages import Lang
from .._words.phrases import Names, Narrator, Style
from .presenting import event_lines, table_as_html
from .sampling import sample_draft
from .view_fields import ViewData, ViewFields, known_cards

# Building a play one card at a time


@attrs.frozen
class NextSteps:
    """What can follow some picked cards, from `View.next_steps`. Each leads to a legal action."""

    cards: tuple[Card, ...]
    """The cards that may be picked next."""
    colors: tuple[str, ...]
    """The colours that may be named now: for the picked wild, or with no card, when asked."""
    plays: tuple[Play, ...]
    """The finished plays of just the picked cards: one for each colour, and for the call."""


def steps_after(legal: Iterable[Action], picked: Pile) -> NextSteps:
    cards: dict[Card, None] = {}
    colors: dict[str, None] = {}
    plays = []
    for action in legal:
        if type(action) is not Play:
            if type(action) is ChooseColor and not picked:
                colors[action.color] = None
        elif not picked:
            cards[action.cards[0]] = None
        elif action.cards[0] is picked[0]:
            if len(action.cards) > len(picked):
                cards |= dict.fromkeys(_next_cards(action.cards, picked))
            elif play := _in_picked_order(action, picked):
                plays.append(play)
                if play.color:
                    colors[play.color] = None
    return NextSteps(tuple(cards), tuple(colors), tuple(plays))


def _next_cards(cards: Pile, picked: Pile) -> Pile:
    """The cards of a play that may be picked next. All but its first and last go in any order."""
    between, picked_between = Counter(cards[1:-1]), Counter(picked[1:])
    if not picked_between <= between:
        return ()
    return tuple(between - picked_between) or cards[-1:]


def _in_picked_order(play: Play, picked: Pile) -> Play | None:
    """The play with its cards in the picked order, or `None` if other cards were picked."""
    if play.cards == picked:
        return play
    is_same = play.cards[-1] is picked[-1] and Counter(play.cards) == Counter(picked)
    return Play(play.seat, picked, play.color, play.uno) if is_same else None


# The view


@attrs.frozen(kw_only=True)
class View(ViewFields):
    """What one seat, or a spectator, may know. Get one from `State.view`.

    It is immutable and holds no reference to the state, so it is safe to hand to a bot or a player.
    """

    def legal_actions(self) -> tuple[Action, ...]:
        """What `State.legal_actions` lists for this seat, on its turn or out of turn."""
        return self._legal_actions

    @property
    def playable(self) -> tuple[Card, ...]:
        """The held cards that can start a play, once each."""
        return self.next_steps().cards

    def next_steps(self, picked: Cards = ()) -> NextSteps:
        """Say what can follow the cards picked so far, for a client that builds a play by taps.

        `picked` is in the order of picking, as cards or as text such as `"R5 G5"`; anything else
        is a `NotationError`. The result is empty if no legal play begins with these cards.

        Examples:
            >>> view = uno.from_position(None, ["W G7 G8", "B1"], top="R3").view(0)
            >>> view.next_steps("W").colors
            ('red', 'yellow', 'green', 'blue')
        """
        return steps_after(self._legal_actions, to_cards(picked) if picked != () else ())

    def interpret(self, text: str, *, names: Names = None, lang: Lang = "en") -> Action:
        """Read a player's message as one legal action. It never guesses between two.

        The `text` may be in `lang` or in English, and may use the players' `names`, as in
        `catch Ann`. The action is never one of the host's.

        Raises:
            IllegalAction: The message is a move that the rules refuse.
            NotationError: The message is no move, or fits several. Then `params["readings"]` lists
                them; they name held cards, so show the error to this seat alone.

        Examples:
            >>> view = uno.from_position(None, ["R5 W G8", "B1"], top="R3").view(0)
            >>> str(view.interpret("red five"))
            '0 play R5'
            >>> str(view.interpret("comodín azul", lang="es"))
            '0 play W color=blue'
        """
        from .._chat.moves import interpret  # slow to import, and most programs never need it

        table = sample_draft(self, 0).freeze(Table)
        narrator = Narrator.for_reader(lang, names, rules=self.rules)
        try:
            return interpret(table, self.seat, self._legal_actions, text, narrator)
        except (IllegalAction, NotationError) as error:
            raise error._at_table(self.rules) from None

    def describe_events(
        self, names: Names = None, *, lang: Lang = "en", style: Style = "names"
    ) -> list[str]:
        """Tell what the last action did, in lines of plain text for this view's reader alone.

        A deal takes one line, the end of a round lists the hands and the scores, and a seat is
        told when the card that it drew does not fit. The arguments and errors are those of an
        event's `describe`.

        Examples:
            >>> state = uno.from_position(None, ["BS R1 R2", "G1"], top="B3").apply("0 play BS")
            >>> state.view(None).describe_events(["Ann", "Bo"], style="emoji")
            ['Ann plays 🔵 blue skip.', 'Bo is skipped.']
        """
        return event_lines(self, Narrator.for_reader(lang, names, style=style, rules=self.rules))

    def to_dict(self) -> ViewData:
        """Convert the view to plain JSON data, for a client. Send `rules.to_dict()` apart, once.

        Examples:
            >>> data = uno.from_position(None, ["R5 G7 G8", "B1"], top="R3").view(0).to_dict()
            >>> data["playable"], data["legal_actions"], data["actions"][1]
            (['R5'], ['0 play R5', '0 draw'], {'type': 'draw', 'seat': 0})
        """
        data: Any = {name: convert(getattr(self, name)) for name, convert in _CONVERTERS.items()}
        data["legal_actions"] = to_json_data(self._legal_actions)
        data["actions"] = [action.to_dict() for action in self._legal_actions]
        return data  # type: ignore[no-any-return]

    def _repr_html_(self) -> str:
        return table_as_html(self, known_cards(self), self.hand_sizes)


_FIELD_TYPES = field_types(ViewFields)
VIEW_TYPES = {
    key: _FIELD_TYPES.get(key) or type_of(getattr(View, key).fget.__annotations__["return"])
    for key in ViewData.__annotations__
    if key not in ("legal_actions", "actions")
}
"""The type of each attribute that `to_dict` converts."""
_CONVERTERS = {key: converter_for_type(it) for key, it in VIEW_TYPES.items()}
_CONVERTERS["events"] = lambda events: [event.to_dict() for event in events]


_copy_public_fields = make_copier(partial(object.__new__, ViewFields), PUBLIC_FIELDS)


def view_of(state: Table, seat: int | None) -> View:
    """Build the view of a seat, or with `None` of a spectator. The caller checks the seat."""
    view: ViewFields = _copy_public_fields(state)
    view.seat, view.sides = seat, all_sides(state)
    view.draw_size, view.challengeable = len(state.draw_pile), state.challengeable
    view.memory = _visible_memory(state, seat) if state._memories else {}
    view.events = redacted_events(state.events, seat)
    view._legal_actions = () if seat is None else list_actions(state, seat)
    view._challenge = state._challenge and attrs.evolve(state._challenge, hand=())
    _show_hands(view, state, seat)
    view.backs = view.draw_back = None
    if backs := state.backs:
        # A spectator's view may be posted to the room, where it would show players their own.
        by_seat = enumerate(backs.hands)
        view.backs = tuple(None if seat in (None, holder) else it for holder, it in by_seat)
        view.draw_back = backs.draw_pile[0] if backs.draw_pile else None
    view.drawn_count = len(state.drawn)
    if seat == state.turn:
        view.drawn, view._draw_step = state.drawn, state._draw_step
    else:  # what the seat on turn may do after its draw could give its hand away
        view.drawn, view._draw_step = (), state._draw_step and DrawStep.PLAY_OR_PASS
    view.__class__ = View
    return view  # type: ignore[return-value]


def _show_hands(view: ViewFields, state: Table, seat: int | None) -> None:
    """Fill in the own hand, the sizes, and the cards of others that this seat may see."""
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


def _visible_memory(state: Table, seat: int | None) -> dict[str, dict[str, Any]]:
    """By plugin, the fields of its memory that this seat may see."""
    return {
        variant.name: visible
        for variant, memory in zip(state.rules._plugins_with_memory, state._memories, strict=True)
        if (visible := visible_fields(memory, seat))
    }
