"""The questions that the core asks of variants. `None` always means "nothing to say"."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from .._engine.table import Table
    from .._values.actions import Action, Choice, Play
    from .._values.answers import DrawStep, Face, Followers
    from .._values.cards import Card
    from .._values.effects import Effect
    from .._values.refusals import Refusal
    from .rules import Rules

PROJECT = "uno_rules"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks a method of a variant as its answer to the hook of the same name."""


@hookspec
def add_cards() -> Iterable[Face] | None:
    """Which cards do you add to the deck? Asked once, when the rules are built.

    Several answers: all are added. A card that is already defined is a `ConfigError`.
    """


@hookspec
def followers(card: Card, faces: Mapping[Card, Face]) -> Followers | None:
    """What may follow this card in one play? Asked once per card, when the rules are built.

    Several answers: two for one card are a `ConfigError`.
    """


@hookspec
def refuse_players(rules: Rules, players: int) -> str | None:
    """Why can this many not play? Asked for 2 to 10, when the rules are built.

    Several answers: any reason refuses. Rules that no number can play are a `ConfigError`.
    """


@hookspec
def sides(players: int) -> Iterable[Iterable[int]] | None:
    """Who plays together? Each seat number below `players` is in exactly one group.

    A side shares its score and wins together.

    Several answers: two variants with this hook are a `ConfigError`.
    """


@hookspec
def extra_leads(table: Table, seat: int) -> Iterable[Card] | None:
    """Which other cards may this seat lead now, whether it holds them or not?

    Asked for any seat in phase `turn`, and for the seat on turn in phase `drawn`. By the base
    rules a seat out of turn or facing a penalty may lead nothing.

    Several answers: their union.
    """


@hookspec
def veto(table: Table, action: Action) -> Refusal | None:
    """Why is this action refused? Asked of every action but `leave`.

    Annotate `action` with the kinds that you judge, as in `action: Draw | Pass`, and you are
    asked about those alone.

    A play has passed the checks on its cards, but not yet those on its colour and its call.
    The answer must not depend on cards that the acting seat cannot see.

    Several answers: any refuses, and the first variant by name gives the reason.
    """


@hookspec
def continue_draw(table: Table, before: Table) -> DrawStep | None:
    """How does this draw go on? Asked after each card of a `draw` that takes no penalty.

    `table.drawn` holds this turn's cards, and `before` is the table that the action found.
    With no answer, the `after_draw` option decides.

    Several answers: two variants with this hook are a `ConfigError`.
    """


@hookspec
def on_play(table: Table, play: Play) -> Iterable[Effect] | None:
    """What does this play do? Asked with the cards on the pile, before the turn moves on.

    Never asked for an opening card, or for a play that empties the hand.

    Several answers: all are carried out, variant by variant in the order of their names.
    """


@hookspec
def offer_choices(table: Table, seat: int) -> Mapping[Choice, Iterable[Effect]] | None:
    """What may the seat that you asked choose, and what does each choice do?

    The first is the default. It is asked afresh each time, since seats may come and go.

    Several answers: only the variant that returned the `Ask` is asked.
    """


@hookspec
def after_action(table: Table, action: Action) -> Iterable[Effect] | None:
    """What follows this action? Asked after every one, once the turn has moved on.

    That is too late for `Ask`, `SkipSeats`, `ReverseDirection` and `AddPenalty`. Once the
    round is over, only `Remember` and events take effect.

    Several answers: all are carried out, variant by variant in the order of their names.
    """


@hookspec
def extra_points(table: Table, seat: int) -> int | None:
    """What does this seat's hand score beyond its cards? Asked when a round is won.

    Several answers: their sum.
    """
