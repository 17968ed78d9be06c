"""What must hold in every state and across every move. A breach is an `AssertionError`."""

import random
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from itertools import chain
from typing import Any

import attrs

from .. import Action, Card, IllegalAction, Language, Rules, State, languages, parse_action
from .._engine.allowed import first_veto
from .._engine.combinations import as_listed
from .._engine.consistency import find_fault
from .._engine.listing import list_actions, why_no_action
from .._engine.state_fields import ROUND_OVER, as_table
from .._plugins.variant import Plugins, Variant
from .._text import join_words
from .._values import actions as kinds
from .._values.cards import parse_card
from .._values.errors import CODES
from ..bots import BOT_NAMES, Lineup, make_bot
from ..events import MatchEnded, RoundEnded, RoundStarted
from ._model import Model, has_reached_end, is_one_side_left, winners_due
from ._strategies import example_start

_MOST_ANSWERS = 500
_MOST_ACTIONS_APPLIED = 100  # a large hand can have thousands of plays of several cards
_TURN_MOVES = (kinds.Play, kinds.Draw, kinds.Pass, kinds.Challenge, kinds.Deal)
_TURN_MOVES_CHECKED = 4
_MOST_ACTIONS_BETWEEN_TURN_MOVES = 20  # for each seat


def require(holds: object, breach: str) -> None:
    """Raise `AssertionError` unless the condition holds. `python -O` would remove an `assert`."""
    if not holds:
        raise AssertionError(breach)


def check_invariants(state: State) -> None:
    """Check that a state is sound, or raise an `AssertionError` that says what is not.

    The cards are exactly `state.deck`; seats, phase and penalty agree; the match is over if and
    only if it should be; the seat on turn can act; listed actions apply (all, or an even sample
    of over 100); and cards and actions survive a trip through text.
    """
    _check_structure(state)
    for card in state.rules.faces:
        require(parse_card(str(card)) is card, f"{card!r} does not survive a trip through text")
    for seat in range(len(state.hands)):
        listed = state.legal_actions(seat)
        require(len(set(listed)) == len(listed), f"seat {seat} has an action listed twice")
        require(listed == state.legal_actions(seat), f"seat {seat} has no stable list of actions")
        for action in listed[:: 1 + len(listed) // _MOST_ACTIONS_APPLIED]:
            require(action.seat == seat, f"'{action}' is listed for seat {seat}")
            require(parse_action(str(action)) == action, f"'{action}' does not survive as text")
            check_verdict(state, action, [action])
    if not state.is_over:
        require(state.default_action() in state.legal_actions(), "the default is not legal")


def check_verdict(state: State, action: Action, listed: Collection[Action]) -> State | None:
    """Check that `apply` accepts the action just if it is listed. Return any next state."""
    is_listed = action in listed
    if isinstance(action, kinds.Play) and len(action.cards) > 3 and action.seat in state.active:
        is_listed = is_listed or as_listed(as_table(state), action) in listed  # a reordered middle
    try:
        after = state.apply(attrs.evolve(action))  # what was just listed would go unchecked
    except IllegalAction as refusal:
        require(not is_listed, f"'{action}' is listed, but refused: {refusal}")
        return None
    require(is_listed or action.by_host, f"'{action}' is accepted, but not listed")
    return after


def check_transition(before: State, action: Action, after: State) -> None:
    """Check that one state may follow from another by an action, or raise `AssertionError`.

    Its structure is sound; the events account for every change to hands, piles, seats and
    scores; passes are counted and missed calls noted; a card keeps its back; a round scores the
    points of the hands; and the right seats win the match.
    """
    _check_structure(after)
    require(after.ply - before.ply in _plies_due(before, action), f"'{action}' miscounts the ply")
    model, told = Model(before, action), set(map(type, after.events))
    for event in after.events:
        require(event.describe(), f"{event!r} has no description")
        if isinstance(event, RoundEnded):
            is_right = model.scores_rightly(event, before, after)
            require(is_right, f"{event!r} does not score the hands")
        model.follow(event)
    if differences := model.differences(after):
        names = join_words(differences)
        raise AssertionError(f"the events of '{action}' do not explain the change in {names}")
    if isinstance(action, kinds.Pass):
        require(model.is_round_over or not model.is_blocked, "all have passed, but play goes on")
    if after.backs and RoundStarted not in told:
        require(_whole_cards(before) == _whole_cards(after), "a card has changed its back")
    if after.is_over:
        _check_end_of_match(before, action, after, has_scored=RoundEnded in told)


def _check_end_of_match(before: State, action: Action, after: State, has_scored: bool) -> None:
    require(MatchEnded(after.winners) in after.events, "the match ends without an event")
    if isinstance(action, kinds.Abort):
        require(not after.winners, "an aborted match has winners")
    elif isinstance(action, kinds.End) or not after._ended_early:
        due = winners_due(after, is_between_rounds=has_scored or before.phase == ROUND_OVER)
        are_equal = all(len({after.scores[it] for it in after.side_of(seat)}) == 1 for seat in due)
        cause = "" if are_equal else "; a plugin that scores must keep partners' points equal"
        require(after.winners == due, f"{after.winners} are the wrong winners{cause}")
    has_reason = has_scored or is_one_side_left(after) or after._ended_early
    require(has_reason, "the match ends in the middle of a round")


def _whole_cards(state: State) -> Counter[tuple[Card, ...]]:
    """Count the two-sided cards, each as the pair of its first side and its second."""
    assert state.backs is not None
    sides = [chain(it.draw_pile, it.discard_pile, *it.hands) for it in (state, state.backs)]
    return Counter(zip(*sides[:: -1 if state._side_up else 1], strict=True))


def _plies_due(before: State, action: Action) -> tuple[int, ...]:
    """What this action may add to `ply`."""
    if isinstance(action, kinds.Choice | kinds.ChooseColor):
        may_not_count = len(before.waiting) > 1 or before.rules.has_hook("offer_actions")
        return (0, 1) if may_not_count else (1,)
    is_aside = isinstance(action, kinds.CallUno | kinds.Catch | kinds.Join | kinds.Penalize)
    return (0,) if is_aside else (1,)


def _check_structure(state: State) -> None:
    """Check that the state is consistent, and that the match is over just if it should be."""
    if fault := find_fault(state):
        raise AssertionError(fault)
    if state.is_over:
        has_reason = has_reached_end(state) or is_one_side_left(state) or state._ended_early
        require(has_reason, "the match is over for no reason")
        require(not state.legal_actions(), "there are legal actions after the match")
    else:
        require(state.phase != ROUND_OVER or not has_reached_end(state), "the match should be over")
        if not state.legal_actions():
            raise AssertionError(why_no_action(state))


# What `strict=True` adds: faults that harm what is built on the game


@contextmanager
def _crash_reported_as(what: str) -> Iterator[None]:
    """Turn any exception in the block into an `AssertionError` that starts with `what`."""
    try:
        yield
    except Exception as error:
        raise AssertionError(f"{what}: {error!r}") from error


def check_rulebook(rules: Rules, rng: random.Random) -> None:
    """Write the rulebook in one of the library's languages, and in each of the plugins'."""
    with _crash_reported_as("the rulebook is broken"):
        tags = [tag for plugin in rules.plugins for tag in plugin.rulebook]
        for tag in dict.fromkeys([rng.choice(list(languages())), *tags]):
            rules.rulebook(Language(tag))


def check_example(kind: type[Variant], plugins: Plugins) -> None:
    """Play the plugin's example, if it has one. It may show a move that the plugin refuses."""
    if kind.example:
        with _crash_reported_as(f"the example of {kind.name!r} is broken"):
            state = example_start(kind, kind.example, plugins)
            for move in kind.example.moves:
                try:
                    state = state.apply(move)
                except IllegalAction as refusal:
                    if refusal.code not in kind.refusals:
                        raise


def is_frozen(value: Any) -> bool:
    """Whether neither a value nor anything in it can be changed."""
    if isinstance(value, tuple | frozenset):
        return all(map(is_frozen, value))
    if not attrs.has(type(value)):
        return value is None or isinstance(value, int | float | str | bytes)
    held = attrs.asdict(value, recurse=False)
    for name in held:
        with suppress(AttributeError):  # which a frozen class raises
            setattr(value, name, held[name])
            return False
    return all(map(is_frozen, held.values()))


def check_refusal_codes(state: State) -> None:
    """Fail if a veto gives a code that neither the core nor a plugin declares."""
    table = as_table(state)
    declared = {*CODES, *(code for plugin in state.rules.plugins for code in plugin.refusals)}
    for seat in state.seats:
        for action in list_actions(table, seat, largest_only=True, before_vetoes=True):
            if refusal := first_veto(table, action):
                require(refusal.code in declared, f"the code {refusal.code!r} is not in `refusals`")


def check_question_ends(state: State) -> None:
    """Fail if default answers, which a turn timer gives, never close the open question."""
    phase = state.phase
    for _ in range(_MOST_ANSWERS):
        if not state.waiting:
            return
        state = state.apply(state.default_action())
    raise AssertionError(f"the question in phase {phase!r} never ends on default answers")


def check_bots_and_environment(state: State, rng: random.Random) -> None:
    """Fail if a bot or the environment crashes on a view, or a bot picks an illegal action."""
    view = state.view(rng.choice([state.turn, rng.choice(state.seats)]))
    for name in BOT_NAMES:
        with _crash_reported_as(f"the bot {name!r} crashes"):
            action = make_bot(name, rng.getrandbits(32), playouts=2).act(view)
        require(action in (None, *view.legal_actions()), f"the bot {name!r} picks '{action}'")
    if find_spec("pettingzoo"):
        from ..pettingzoo._encoding import check_encodable

        with _crash_reported_as("the environment crashes"):
            check_encodable(view)


def check_bots_play_on(state: State, rng: random.Random) -> None:
    """Let one kind of bot play all seats for a few turns. Offers must not keep it from playing."""
    name, seed = rng.choice(BOT_NAMES), rng.getrandbits(32)
    bots = Lineup({it: make_bot(name, seed + it, playouts=2) for it in state.seats}, seed=seed)
    for _ in range(_TURN_MOVES_CHECKED):
        taken: list[Action] = []
        while not taken or not isinstance(taken[-1], _TURN_MOVES):
            with _crash_reported_as(f"the bot {name!r} crashes"):
                bots.observe(state)
                action = bots.next_action(state)
            if action is None:  # the match is over
                return
            taken.append(action)
            require(
                len(taken) <= _MOST_ACTIONS_BETWEEN_TURN_MOVES * len(state.hands),
                f"the offers keep the bot {name!r} from playing: {len(taken)} actions such as "
                f"'{action}' went by with no play, draw or pass",
            )
            state = state.apply(action)
