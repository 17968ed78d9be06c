"""The questions that the core asks of plugins. `None` always means "nothing to say"."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from inspect import signature
from typing import Any, NamedTuple, TypeVar

import pluggy

from .._config.options import Options
from .._decks.faces import Face, Followers
from .._values.actions import Action, Choice, ChooseColor, Play
from .._values.cards import Card
from .._values.effects import Effect
from .._values.errors import Refusal
from .._values.hook_results import DrawCount, DrawStep, RoundResult
from . import answer_checks as checks

PROJECT = "uno_rules"
hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks a method of a plugin as its answer to the hook of the same name."""

# Both are built on the hooks, so they cannot be imported here.
Table = Any
Rules = Any


PLAY_HOOKS = ("on_any_play", "on_play")
_Method = TypeVar("_Method", bound=Callable[..., Any])
CardFilter = Callable[[Any, Card], object]


def for_cards(test: CardFilter) -> Callable[[_Method], _Method]:
    """Declare the cards that an `on_play` or `on_any_play` method acts on."""

    def declare(method: _Method) -> _Method:
        method._for_cards = test  # type: ignore[attr-defined]
        return method

    return declare


def card_filter_of(method: Callable[..., Any]) -> CardFilter | None:
    """The test that a method declared with `for_cards`, if any."""
    return getattr(method, "_for_cards", None)


class Hook(NamedTuple):
    spec: Callable[..., Any]
    check: checks.Check
    one_provider: bool
    arguments: tuple[str, ...]


HOOKS: dict[str, Hook] = {}


def _hook(check: checks.Check, *, one_provider: bool = False) -> Callable[[Any], Any]:
    def declare(spec: Callable[..., Any]) -> Callable[..., Any]:
        HOOKS[spec.__name__] = Hook(spec, check, one_provider, tuple(signature(spec).parameters))
        return pluggy.HookspecMarker(PROJECT)(spec)

    return declare


@_hook(checks.several(checks.face), one_provider=True)
def replace_deck(options: Options) -> Iterable[Face] | None:
    """Which cards take the place of the standard deck? Asked once, when the rules are built.

    Faces that are `on_back` make the cards two-sided. There must be as many backs as fronts,
    and the core pairs them afresh at each deal.

    Several answers: a `ConfigError`, as is another plugin's `add_cards` beside it.
    """


@_hook(checks.several(checks.face))
def add_cards() -> Iterable[Face] | None:
    """Which cards do you add to the deck? Asked once, when the rules are built.

    Several answers: all are added. A card that is already defined is a `ConfigError`.
    """


@_hook(checks.face)
def change_face(face: Face) -> Face | None:
    """What does this card do instead? Asked once per face, when the rules are built.

    Several answers: each plugin is asked about what those before it have left.
    """


@_hook(checks.yes_or_no)
def card_matches(card: Card, top_rank: str, color: str) -> bool | None:
    """Does this card go on a card of this rank, with this colour in force? Asked once."""


@_hook(checks.followers)
def followers(card: Card, faces: Mapping[Card, Face]) -> Followers | None:
    """What may follow this card in one play, in any choice? Asked once per card.

    Each card of such a play acts.

    Several answers: two for one card are a `ConfigError`.
    """


@_hook(checks.one(str, "a reason as text"))
def refuse_players(rules: Rules, players: int) -> str | None:
    """Why can this many not play? Asked for 2 to `max_players`, when the rules are built.

    Several answers: any reason refuses. Rules that no number can play are a `ConfigError`.
    """


@_hook(checks.several(checks.several(checks.number)), one_provider=True)
def sides(players: int) -> Iterable[Iterable[int]] | None:
    """Who plays together? Each seat number below `players` is in exactly one group.

    A side shares its score and wins together.

    Several answers: two plugins with this hook are a `ConfigError`.
    """


@_hook(checks.effects)
def on_deal(table: Table) -> Iterable[Effect] | None:
    """What happens at a deal? Asked at each one, the first included, with the opening card up.

    Nobody has moved yet, so for your effects the starting seat is the next seat.

    Several answers: all are carried out, plugin by plugin, in the order of asking.
    """


@_hook(checks.cards)
def extra_leads(table: Table, seat: int) -> Iterable[Card] | None:
    """Which other cards may this seat lead now, whether it holds them or not?

    To lead is to start a play. Asked for any seat in phase `turn`, and for the seat on turn in
    phase `drawn`. By the base rules a seat out of turn or facing a penalty may lead nothing.

    Several answers: their union.
    """


@_hook(checks.several(checks.cards))
def extra_plays(
    table: Table, first: Card, rest: tuple[Card, ...]
) -> Iterable[Iterable[Card]] | None:
    """Which several-card plays start with this card? `rest` is what else the seat could play.

    Give each play whole, in its order. Only its last card acts.

    Several answers: their union, beside the plays that `followers` allows.
    """


@_hook(checks.yes_or_no)
def may_draw(table: Table, seat: int) -> bool | None:
    """May the seat on turn draw? With `False` there is nothing to draw for it, so it may pass.

    It is not asked about penalties and other forced draws.

    Several answers: any `False` forbids it.
    """


@_hook(checks.yes_or_no)
def may_pass(table: Table, seat: int) -> bool | None:
    """May the seat on turn pass although it could draw? A penalty and `must_play` still forbid it.

    Several answers: any `True` allows it.
    """


@_hook(checks.offers)
def offer_actions(table: Table, seat: int) -> Mapping[Choice, Iterable[Effect]] | None:
    """What may this seat do unasked, in turn or not, and what does each action do?

    Asked for every seat in play until the round ends. The effects are those of `after_action`.
    Such an action counts in `ply` only if it changes the turn or the phase.

    Several answers: all are offered, and of equal actions the first plugin's.
    """


@_hook(checks.refusal)
def veto(table: Table, action: Action) -> Refusal | None:
    """Why is this action refused? Asked of every action but `leave`, `penalize` and `end`.

    Annotate `action` with the kinds that you judge, as in `action: Draw | Pass`, and you are
    asked about those alone.

    A play has passed the checks on its cards, but not yet those on its colour and its call.
    The answer must not depend on cards that the acting seat cannot see.

    Several answers: any refuses, and the first plugin to be asked gives the reason.
    """


@_hook(checks.draw_count)
def draw_count(table: Table, seat: int, count: int, reason: str) -> int | DrawCount | None:
    """How many cards does this draw take?"""


@_hook(checks.one(DrawStep, "a DrawStep"), one_provider=True)
def continue_draw(table: Table, before: Table) -> DrawStep | None:
    """How does this draw go on? Asked after each card of a `draw` that takes no penalty.

    `table.drawn` holds this turn's cards, and `before` is the table that the action found.
    With no answer, the `after_draw` option decides.

    Several answers: two plugins with this hook are a `ConfigError`.
    """


@_hook(checks.yes_or_no)
def continue_penalty(table: Table, cards: tuple[Card, ...]) -> bool | None:
    """Does this penalty take another card? `cards` are those that it has brought so far.

    Asked once `table.penalty` cards are drawn, and again after each further one, by whoever takes
    the penalty. The extra cards of a challenge follow.

    Several answers: any `True` draws on, until nothing is left.
    """


@_hook(checks.effects)
def on_empty_hand(table: Table, seat: int) -> Iterable[Effect] | None:
    """What does going out mean? Asked when a play or an effect has emptied a hand.

    If the seat is then still in play with no cards, it wins the round.

    Several answers: plugins are asked in turn, until one has settled it.
    """


@_hook(checks.effects)
def on_any_play(table: Table, play: Play, before: Table) -> Iterable[Effect] | None:
    """What do these cards do? Like `on_play`, but asked before it, and for a last card too.

    It is not asked once the round has ended, so the seat of a last card is out of play.

    Several answers: all are carried out, plugin by plugin, in the order of asking.
    """


@_hook(checks.effects)
def on_play(table: Table, play: Play, before: Table) -> Iterable[Effect] | None:
    """What does this play do? Asked with the cards on the pile, before the turn moves on.

    `before` is the table that the play found. Never asked for an opening card, or for a play
    that empties the hand.

    Several answers: all are carried out, plugin by plugin, in the order of asking.
    """


@_hook(checks.answers)
def offer_choices(
    table: Table, seat: int
) -> Mapping[Choice | ChooseColor, Iterable[Effect]] | None:
    """What may the seat that you asked choose, and what does each choice do?

    The first is the default. It is asked afresh each time, since seats may come and go.
    A `ChooseColor` puts its colour in force before its effects.

    Several answers: only the plugin that returned the `Ask` or `AskAll` is asked.
    """


@_hook(checks.effects)
def after_answers(table: Table, phase: str) -> Iterable[Effect] | None:
    """What follows your question, now that nobody is left to answer it?"""


@_hook(checks.effects)
def after_action(table: Table, action: Action) -> Iterable[Effect] | None:
    """What follows this action? Asked after every one but `host end`, once the turn has moved on.

    That is too late for `Ask`, `AskAll`, `SkipSeats`, `ReverseDirection` and `AddPenalty`.

    Several answers: all are carried out, plugin by plugin, in the order of asking.
    """


@_hook(checks.number)
def extra_points(table: Table, seat: int) -> int | None:
    """What does this seat's hand score beyond its cards? Asked when a round is won.

    Several answers: their sum.
    """


@_hook(checks.round_result, one_provider=True)
def score_round(table: Table) -> RoundResult | None:
    """Who has won this round, and what is scored? Asked however a round ends.

    `table.round_winner` is the core's winner, or `None` if the round is blocked. With no answer,
    the hands are scored as usual.

    Several answers: two plugins with this hook are a `ConfigError`.
    """


@_hook(checks.round_result)
def adjust_score(table: Table, result: RoundResult) -> RoundResult | None:
    """What is this round's result instead?"""


@_hook(checks.effects)
def on_round_end(table: Table) -> Iterable[Effect] | None:
    """What follows a round? Asked last in the move that ended it, if the match goes on.

    Several answers: all are carried out, plugin by plugin, in the order of asking.
    """


@_hook(checks.table_of(checks.number, checks.cards))
def visible_cards(table: Table, seat: int | None) -> Mapping[int, Iterable[Card]] | None:
    """Which cards of which hands may this seat see? `None` is a spectator.

    Views, sampled states and the test kit all go by this. A card that is not in that hand is
    left out.

    Several answers: their union.
    """
