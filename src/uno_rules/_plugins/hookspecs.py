"""The hooks: the questions that the core asks of plugins. `None` always means "nothing to say".

Each docstring becomes the hook's section in the manual.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from inspect import signature
from typing import Any, NamedTuple, TypeVar

import pluggy

from .._values.actions import Action, Choice, ChooseColor, Play
from .._values.cards import Card, Face, Followers
from .._values.effects import DrawCount, DrawStep, Effect, RoundResult
from .._values.errors import Refusal
from . import answer_checks as checks

# These are built on the hooks, so they cannot be imported here.
Options = Any
Table = Any
Rules = Any

PROJECT = "uno_rules"
hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks a method of a plugin as its answer to the hook of the same name."""

SETUP_HOOKS = (
    *("replace_deck", "add_cards", "change_face", "card_matches", "followers", "refuse_players"),
)
"""The hooks that are asked when the rules are built, and never in a move."""
PLAY_HOOKS = ("on_any_play", "on_play")
"""The hooks that `for_cards` applies to."""
_Method = TypeVar("_Method", bound=Callable[..., Any])


def for_cards(test: Callable[[Any, Card], object]) -> Callable[[_Method], _Method]:
    """Declare the cards that an `on_play` or `on_any_play` method acts on.

    `test` takes the plugin and a card, and is asked once for each card. The method is then asked
    only about plays that hold such a card. That makes the engine faster, and bots much faster,
    since they need not try out the other plays.

    Examples:
        >>> import attrs
        >>> @attrs.frozen
        ... class LuckyNine(Variant):
        ...     @hookimpl
        ...     @for_cards(lambda self, card: card.number == 9)
        ...     def on_play(self):
        ...         return [SkipSeats(1)]
        >>> rules = Rules.from_dict({"variants": ["lucky_nine"]}, plugins=[LuckyNine])
        >>> state = uno.from_position(rules, ["R8 R9 G1", "B1", "Y1"], top="R3")
        >>> state.apply("0 play R8").turn, state.apply("0 play R9").turn
        (1, 2)
    """
    return partial(_marked, "_for_cards", test)


def only_if(test: Callable[[Any], object]) -> Callable[[_Method], _Method]:
    """Declare that a hook has nothing to say under some options, so that it is never asked there.

    `test` takes the plugin, and is asked when the rules are built. Put it under `@hookimpl`, as in
    `@only_if(lambda self: self.may_rest)`.
    """
    return partial(_marked, "_only_if", test)


def _marked(mark: str, test: Callable[..., object], method: _Method) -> _Method:
    setattr(method, mark, test)
    return method


class Hook(NamedTuple):
    """What the core knows of one hook."""

    spec: Callable[..., Any]
    check: checks.Check
    """Checks an answer, and converts it to the form that the engine uses."""
    one_provider: bool
    """Whether at most one plugin at a table may answer it."""
    arguments: tuple[str, ...]


HOOKS: dict[str, Hook] = {}


def _hook(check: checks.Check, *, one_provider: bool = False) -> Callable[[Any], Any]:
    """Declare a hook: list it in `HOOKS`, with the check on its answers."""

    def declare(spec: Callable[..., Any]) -> Callable[..., Any]:
        HOOKS[spec.__name__] = Hook(spec, check, one_provider, tuple(signature(spec).parameters))
        return spec

    return declare


# Building the rules


@_hook(checks.faces, one_provider=True)
def replace_deck(options: Options) -> Iterable[Face] | None:
    """Which cards take the place of the standard deck? Asked once, when the rules are built.

    Give a face for each kind of card. Those that are `on_back` make the cards two-sided: there must
    be as many backs as fronts, the core pairs them afresh at each deal, and another plugin's
    `add_cards` is a `ConfigError`.
    """


@_hook(checks.faces)
def add_cards(options: Options, faces: Mapping[Card, Face]) -> Iterable[Face] | None:
    """Which cards do you add to the deck? Asked once, when the rules are built.

    `faces` has the deck's cards, and those of the plugins that were asked before. To add one of
    them again is a `PluginError`.
    """


@_hook(checks.face)
def change_face(face: Face) -> Face | None:
    """What does this card do instead? Asked once for each face, when the rules are built.

    Give another face for the same card, as from `attrs.evolve(face, penalty=1)`. Each plugin is
    asked about what those before it have left.
    """


@_hook(checks.yes_or_no)
def card_matches(card: Card, top_rank: str, color: str) -> bool | None:
    """Does this card go on that one? Asked once for each combination, when the rules are built.

    The answer is what "matches" means at the table: for plays in turn, the bluff test, `must_play`,
    other plugins and the bots. It does not answer a penalty or allow a cut; `extra_leads` does.

    Any plugin's `False` forbids it, and otherwise any `True` allows it. With neither, the usual
    rule holds: the same colour, the same rank, or a wild.
    """


@_hook(checks.followers)
def followers(card: Card, faces: Mapping[Card, Face]) -> Followers | None:
    """What may follow this card in one play? Asked once for each card, when the rules are built.

    Any selection of the followers may be played, and each card of such a play acts. It is not asked
    about a card that is `alone`. Two plugins that answer for one card are a `ConfigError`.
    """


@_hook(checks.instance_of(str, "a reason as text"))
def refuse_players(rules: Rules, players: int) -> str | None:
    """Why can this many not play? Asked for 2 to `max_players`, when the rules are built.

    Any plugin's reason refuses, and players read it. Rules that no number can play are a
    `ConfigError`. If options contradict one another, raise one with their `keys` yourself.
    """


@_hook(checks.sides, one_provider=True)
def sides(players: int) -> Iterable[Iterable[int]] | None:
    """Who plays together? Asked whenever the core needs to know, as for a view or a score.

    A side shares its score and wins together. Put each seat number below `players`, which counts
    leavers too, in exactly one side.
    """


# What is allowed


@_hook(checks.leads)
def extra_leads(table: Table, seat: int) -> Iterable[Card] | None:
    """With which other cards may this seat start a play now, whether it holds them or not?

    Asked for any seat in play in phase `turn`, and for the seat on turn in phase `drawn`. By the
    base rules a seat that is out of turn or faces a penalty may play nothing. Any plugin's cards
    may lead. Give `Replacing(cards)` if they take the place of the top card.
    """


@_hook(checks.plays)
def extra_plays(
    table: Table, first: Card, rest: tuple[Card, ...]
) -> Iterable[Iterable[Card]] | None:
    """Which plays of several cards start with this card? Asked for a card that may start a play.

    Give each play whole and in its order, from `first` on. `rest` has the seat's other cards, or in
    phase `drawn` its other drawn cards. Only the last card of such a play acts. Any plugin's plays
    are allowed, beside those of `followers`.
    """


@_hook(checks.yes_or_no)
def may_draw(table: Table, seat: int) -> bool | None:
    """May the seat on turn draw? Asked about the turn's own draw, and no penalty or forced draw.

    Any plugin's `False` means that there is nothing to draw for this seat, so that it may pass.
    """


@_hook(checks.yes_or_no)
def may_pass(table: Table, seat: int) -> bool | None:
    """May the seat on turn pass although it could draw? Asked only when it could.

    So a penalty and `must_play` still forbid a pass. Any plugin's `True` allows it.
    """


@_hook(checks.offers)
def offer_actions(table: Table, seat: int) -> Mapping[Choice, Iterable[Effect]] | None:
    """What may this seat do unasked, in turn or not? Asked for any seat in play, within a round.

    Such an action counts in `ply` only if it changes the turn or the phase. All plugins' actions
    are offered, and of equal ones the first plugin's.

    An action with an effect that asks, skips, reverses or changes the penalty interrupts the turn,
    and is offered in phase `turn` alone. The seat that was on turn counts as the next seat: after
    any questions it goes on with its penalty and its chance to challenge, unless the effects skip
    it or set another turn.
    """


@_hook(checks.answers)
def offer_choices(
    table: Table, seat: int
) -> Mapping[Choice | ChooseColor, Iterable[Effect]] | None:
    """How may this seat answer your question? Asked for each seat in `table.waiting`.

    Only the plugin that returned the `Ask` or `AskAll` is asked, and `table.phase` is the one that
    it named. It is asked afresh each time, since seats may come and go. Put the default answer
    first. A `ChooseColor` puts its colour in force before its effects.
    """


@_hook(checks.refusal)
def veto(table: Table, action: Action) -> Refusal | None:
    """Why is this action refused? Asked of every action but `leave` and `host …`.

    The action was sent, or is about to be listed as legal. Annotate it with the kinds that you
    judge, as in `action: Draw | Pass`, and you are asked about those alone. The answer must not
    depend on cards that the acting seat cannot see. The first plugin to refuse gives the reason.

    The core has already checked the seat, the turn and the phase. A play has passed the checks on
    its cards, but not yet those on its colour and its call.
    """


@_hook(checks.shown_cards)
def visible_cards(table: Table, seat: int | None) -> Mapping[int, Iterable[Card]] | None:
    """Which cards of which hands may this seat see? Asked for each view, and for no move.

    `seat` is `None` for a spectator. Give the cards by the seat that holds them; one that is not in
    that hand is left out. Views, sampled states and the test kit go by all plugins' answers.
    """


# What a move does


@_hook(checks.effects)
def on_deal(table: Table) -> Iterable[Effect] | None:
    """What happens at a deal? Asked at each one, the first included, but not by `from_position`.

    The hands are dealt and the opening card is up. Nobody has moved yet, so for your effects the
    starting seat is the next seat.
    """


@_hook(checks.draw_count)
def draw_count(table: Table, seat: int, count: int, reason: str) -> int | DrawCount | None:
    """How many cards does this draw take? Asked before every draw, but not for a deal or a `join`.

    Give a number from 0 to 1,000, or a `DrawCount` to add events of your own. Each plugin is asked
    about the `count` that those before it have left, until that is 0.

    The `reason` is `turn` for the turn's own draw; `penalty` for a pending penalty, whoever takes
    it; `bluff` or `challenge` for the extra cards that follow it after a challenge; `caught` for a
    missed call; `effect` for a `MakeDraw`; `host` for `host penalize`; and `more` for each further
    card of a draw that goes on, which 0 stops.

    A turn's draw that brings no card ends the turn, and is no pass. The discards are reshuffled
    only if the draw pile holds fewer cards than the answer. `table.shuffled` gives fresh luck after
    each answer.
    """


@_hook(checks.instance_of(DrawStep, "a DrawStep, such as DrawStep.AGAIN"), one_provider=True)
def continue_draw(table: Table, before: Table) -> DrawStep | None:
    """How does this turn go on? Asked after each card of a `draw` that takes no penalty.

    This turn's cards are in the hand and in `table.drawn`. If `draw_count` makes several cards of
    one, or none, it is asked once after them. With `None`, the option `after_draw` decides.
    """


@_hook(checks.yes_or_no)
def continue_penalty(table: Table, cards: tuple[Card, ...]) -> bool | None:
    """Does this penalty take another card? Asked once its cards are drawn, and after each further.

    It is asked whoever takes the penalty, while any card is left to draw. The penalty is still
    pending, and has brought these `cards`, at least one. Any plugin's `True` draws one more. The
    extra cards of a challenge come afterwards.
    """


@_hook(checks.effects)
def on_empty_hand(table: Table, seat: int) -> Iterable[Effect] | None:
    """What does going out mean? Asked when a play or an effect has emptied a hand.

    Plugins are asked in turn, until the seat has cards or is out of play, or the round has ended.
    If it is then still in play with no cards, it wins the round.
    """


@_hook(checks.effects)
def on_any_play(table: Table, play: Play, before: Table) -> Iterable[Effect] | None:
    """What do these cards do? Asked like `on_play`, before it, and for a last card if play goes on.

    In an ordinary game a last card ends the round, and then this is not asked. It is asked where an
    `on_empty_hand` keeps the round going, as under `play_on`. The seat may then be out of play.
    """


@_hook(checks.effects)
def on_play(table: Table, play: Play, before: Table) -> Iterable[Effect] | None:
    """What does this play do? Asked after the cards' faces have acted, before the turn moves on.

    The cards are on the pile. It is never asked for an opening card, or for a play that empties the
    hand. If you act on some cards only, say which with `for_cards`.
    """


@_hook(checks.effects)
def after_answers(table: Table, phase: str) -> Iterable[Effect] | None:
    """What comes of your question? Asked once it has closed, before the turn moves on.

    Only the plugin that asked in this `phase` is asked, after the effects of all answers, and it
    may ask again. A question closes with its last answer, or when the last seat that had to answer
    drops out. This is not asked if the round has ended, or the question lapsed before it was put.
    """


@_hook(checks.effects)
def after_action(table: Table, action: Action) -> Iterable[Effect] | None:
    """What follows this action? Asked after each one, once the turn has moved on.

    That is too late for the effects that shape the next turn: questions, skips, the direction and
    the penalty. It is not asked after `host end` or `host abort`. `table.events` say what the
    action did. An annotation does not narrow this hook, as it does `veto`, so use `isinstance`.
    """


# The end of a round


@_hook(checks.round_result, one_provider=True)
def score_round(table: Table) -> RoundResult | None:
    """Who has won this round, and what is scored? Asked however a round ends.

    `table` has the final hands, and the core's `round_winner`, or `None` if the round is blocked.
    Whoever left during the round is still among its `seats`, out of play and with its hand, but
    gains nothing. A match that ends within a round scores nothing, and does not ask.

    With `None`, the hands are scored as usual. Give partners equal points, or one may win the match
    without the other. To work beside another plugin, use `adjust_score`.
    """


@_hook(checks.number)
def extra_points(table: Table, seat: int) -> int | None:
    """What does this hand score beyond its cards? Asked for each seat when hands are scored.

    So it is asked for seats that are out of play too, but not for a blocked round, or if
    `score_round` has answered. The plugins' answers add up.
    """


@_hook(checks.round_result)
def adjust_score(table: Table, result: RoundResult) -> RoundResult | None:
    """What is this round's result instead? Asked however a round ends, before points are added.

    It follows `score_round` or the usual scoring, and each plugin gets the `result` that those
    before it have left. `dict(result.points)` has every seat at the table. Give another, as from
    `attrs.evolve(result, points=...)`. Partners' points are not kept equal for you.
    """


@_hook(checks.effects)
def on_round_end(table: Table) -> Iterable[Effect] | None:
    """What follows a round? Asked last in the move that ended it, if the match goes on.

    The round has been scored. Only `RemoveSeat`, `EndMatch`, `Remember` and events still act.
    """
