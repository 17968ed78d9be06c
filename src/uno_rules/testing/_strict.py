"""What `strict=True` adds: faults that do not break the game itself, but what is built on it."""

import random
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

import attrs

from .. import events
from .._engine.allowed import first_veto
from .._engine.draft import as_table
from .._engine.listing import list_actions
from .._game.state import State
from .._game.view import View
from .._plugins.variant import Variant
from .._rules.rules import Rules
from .._values.actions import Action, Play
from .._values.errors import CODES, IllegalAction
from .._values.json_data import to_json_data
from .._words.languages import Language, bundled_tags
from ..bots import BOT_NAMES, make_bot
from ._examples import example_start
from ._hosting import redealt
from ._invariants import require

_MOST_ANSWERS = 500


@contextmanager
def _blaming(what: str) -> Iterator[None]:
    try:
        yield
    except AssertionError:
        raise
    except Exception as error:
        raise AssertionError(f"{what}: {error!r}") from error


def check_words(rules: Rules, subjects: Callable[[Variant], bool]) -> None:
    """The rulebook can be written, and the example of each plugin under test can be played."""
    with _blaming("the rulebook is broken"):
        for tag in {*bundled_tags(), *(it for plugin in rules._plugins for it in plugin.rulebook)}:
            rules.rulebook(Language(tag))
    for plugin in filter(subjects, rules._plugins):
        if plugin.example:
            with _blaming(f"the example of {plugin.name!r} is broken"):
                state = example_start(type(plugin), plugin.example, map(type, rules._plugins))
                for move in plugin.example.moves:
                    state = _after_example_move(state, move, plugin)


def _after_example_move(state: State, move: str, plugin: Variant) -> State:
    try:
        return state.apply(move)
    except IllegalAction as refusal:
        if refusal.code in plugin.refusals:  # an example may show what its rule forbids
            return state
        raise


def check_plugin_data(state: State) -> None:
    for value in (*state._memories, *state.events):
        require(_is_frozen(value), f"{value!r} can be changed; use frozen classes and tuples")


def _is_frozen(value: Any) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(_is_frozen, value))
    if not attrs.has(type(value)):
        return value is None or isinstance(value, int | float | str | bytes)
    for field in attrs.fields(type(value)):
        held = getattr(value, field.name)
        try:
            setattr(value, field.name, held)
        except AttributeError:
            if _is_frozen(held):
                continue
        return False
    return True


def check_refusal_codes(state: State) -> None:
    table = as_table(state)
    declared = {*CODES, *(code for plugin in state.rules._plugins for code in plugin.refusals)}
    for seat in state.seats:
        for action in list_actions(table, seat, largest_only=True, before_vetoes=True):
            if refusal := first_veto(table, action):
                require(refusal.code in declared, f"the code {refusal.code!r} is not in `refusals`")


def check_question_ends(state: State) -> None:
    """A turn timer answers by default, so that must get the game going again."""
    phase = state.phase
    for _ in range(_MOST_ANSWERS):
        if not state.waiting:
            return
        state = state.apply(state.default_action())
    raise AssertionError(f"the question in phase {phase!r} never ends on default answers")


def check_players_cope(state: State, chance: random.Random) -> None:
    view = state.view(chance.choice([state.turn, chance.choice(state.seats)]))
    for name in BOT_NAMES:
        with _blaming(f"the bot {name!r} crashes"):
            action = make_bot(name, chance.getrandbits(32), playouts=2).act(view)
        require(action in (None, *view.legal_actions()), f"the bot {name!r} picks '{action}'")
    if find_spec("pettingzoo"):
        from ..pettingzoo._encoding import try_out

        with _blaming("the environment crashes"):
            try_out(view)


def check_no_leak(before: State, action: Action, after: State, chance: random.Random) -> None:
    """Make the move again with the hidden cards redealt. What a variant tells all must not vary."""
    if not (told := _cards_only_variants_tell(before, after)):
        return
    kept = {action.seat: action.cards} if isinstance(action, Play) else {}
    for _ in range(5):
        twin = attrs.evolve(redealt(before, None, chance, kept), rng=before._rng)
        try:
            other = twin.apply(action)
        except IllegalAction:
            continue
        if _looks_alike(after.view(None), other.view(None)):
            _require_same(told, _cards_only_variants_tell(twin, other))


def check_no_leak_at_deal(deal: Callable[[], State]) -> None:
    """A card that a variant names at each deal, and that each time lies in one hidden place."""
    places: set[tuple[int, int]] | None = None
    seen = set()
    for _ in range(12):
        state = deal()
        told = _cards_only_variants_tell(None, state)
        piles = enumerate((state.draw_pile, *state.hands))
        here = {(n, at) for n, pile in piles for at, card in enumerate(pile) if str(card) in told}
        places = here if places is None else places & here
        seen.add(frozenset(told))
        if not places:
            return
    require(len(seen) == 1 or len(set(state.deck)) < 20, _LEAK)


_LEAK = "a variant copies hidden cards into public memory or events; show them with visible_cards"


def _require_same(told: set[str], told_of_twin: set[str]) -> None:
    require(told == told_of_twin, f"{_LEAK}: {' '.join(sorted(told))}")


def _looks_alike(view: View, other: View) -> bool:
    return _open_cards(view) == _open_cards(other) and view.hand_sizes == other.hand_sizes


def _cards_only_variants_tell(before: State | None, after: State) -> set[str]:
    view = after.view(None)
    added = [event for event in view.events if type(event).__module__ != events.__name__]
    told = _words(to_json_data([view.memory, added])) & set(map(str, after.rules.faces))
    if told and before:
        earlier = before.view(None)
        told -= _open_cards(earlier) | _words(to_json_data(earlier.memory))
    return told - _open_cards(view) if told else told


def _open_cards(view: View) -> set[str]:
    core = [event for event in view.events if type(event).__module__ == events.__name__]
    cards: list[Any] = [view.discard_pile, view.hands, view.shown, view.draw_back, core]
    return _words(to_json_data(cards))


def _words(data: object) -> set[str]:
    return set(re.findall(r"[\w:+]+", repr(data)))
