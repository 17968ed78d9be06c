"""Noticing when the plugins under test act, and steering play so that they do."""

import random
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import attrs

from .. import Action, Card, ConfigError, IllegalAction, NotationError, Rules, State, from_position
from .._config.options import Options
from .._plugins.class_checks import annotated_actions, implemented_hooks
from .._plugins.hookspecs import HOOKS
from .._ruleset import shortest_config
from .._text import join_words
from .._values.action_parsing import parse_action
from .._values.actions import RULINGS, Leave, Play
from .._values.value_types import fields_of
from ..plugin import Edition, Example, HookCall, Variant
from ._rule_sets import FixedConfig
from ._strategies import example_start, random_action, random_start

PluginHook = tuple[str, str]
"""The names of a plugin and of one of its hooks."""

_MOVES_TRIED_OUT = 4
_PREFERENCE_FOR_ACTING = 8
_MOVES_PER_START = 12
_STARTS_BY_DEFAULT = 150
_STARTS_PER_PLUGIN_OPTION = 40
_STARTS_PER_BASE_OPTION = 8


@contextmanager
def naming_the_move(state: State, action: Action) -> Iterator[None]:
    """Add to any error the move, the position and the rules at which it came."""
    try:
        yield
    except Exception as error:
        error.add_note(f"The move is '{action}' in {state}")
        error.add_note(f"The rules are {shortest_config(state.rules)}")
        raise


class Watcher:
    """Listens to some plugins at one table. Play under its `rules`, which report to it."""

    def __init__(self, rules: Rules, plugins: Collection[type[Variant]]) -> None:
        self._names = {plugin.name for plugin in plugins}
        self._answers: list[HookCall] = []
        self._times_chosen: Counter[object] = Counter()
        self.asked: set[PluginHook] = set()
        self.rules = attrs.evolve(rules, _hook_listener=self._listen) if plugins else rules
        self._answers_by_card: dict[Card | None, list[HookCall]] = {}
        for call in self._answers:
            for card in _cards_concerned(call):
                self._answers_by_card.setdefault(card, []).append(call)
        self._answers.clear()

    def choose_move(self, state: State, rng: random.Random) -> Action:
        """Try out a few legal moves, and prefer those that set off a plugin or are new."""
        if rng.random() < 0.3:
            return random_action(state, rng)
        similar: dict[object, list[Action]] = {}
        for seat in state.seats:
            for action in state.legal_actions(seat):
                cards = action.cards if isinstance(action, Play) else ()
                similar.setdefault((type(action), cards[:1], len(cards)), []).append(action)
        if not similar:
            return random_action(state, rng)  # which says why there is none
        groups = rng.sample(list(similar.values()), min(len(similar), _MOVES_TRIED_OUT))
        outcomes, weights = [], []
        for action in map(rng.choice, groups):
            self._answers.clear()
            with naming_the_move(state, action):
                told = frozenset(map(type, state.apply(action).events))
            acted = self.acted(state, action)
            outcome = type(action), told, acted, state.phase, bool(state.penalty)
            outcomes.append((action, outcome))
            preference = _PREFERENCE_FOR_ACTING if acted else 1
            weights.append(preference / (1 + self._times_chosen[outcome]))
        [(action, outcome)] = rng.choices(outcomes, weights)
        self._times_chosen[outcome] += 1
        return action

    def acted(self, before: State, action: Action) -> frozenset[PluginHook]:
        """The hooks that bore on this move, of those that have answered since the last call."""
        calls, self._answers = self._answers, []
        for card in (None, *action.cards) if isinstance(action, Play) else (None,):
            calls += self._answers_by_card.get(card, ())
        return frozenset((it.plugin, it.hook) for it in calls if _has_effect(it, before, action))

    def _listen(self, plugin: str, hook: str, arguments: Mapping[str, Any], answer: Any) -> None:
        if plugin in self._names:
            self.asked.add((plugin, hook))
            if answer is not None:
                self._answers.append(HookCall(plugin, hook, arguments, answer))


def _cards_concerned(call: HookCall) -> list[Card | None]:
    """The cards whose play puts to use an answer given at set-up. `None` stands for any move."""
    match call.hook:
        case "add_cards" | "replace_deck":
            return [face.card for face in call.answer]
        case "change_face":
            return [call.answer.card] if call.answer is not call.arguments["face"] else []
        case "followers" | "card_matches" if call.answer:
            return [call.arguments["card"]]
    return [None]


def _has_effect(call: HookCall, before: State, action: Action) -> bool:
    """Whether a hook's answer changes something. A permission counts only if the move uses it."""
    answer, arguments = call.answer, call.arguments
    cards = action.cards if isinstance(action, Play) else ()
    match call.hook:
        case "extra_leads" if cards and arguments["seat"] == action.seat:
            is_ordinary = action.seat == before.turn and not before.penalty
            usual = before.rules.matching(before.color, before.top) if is_ordinary else ()
            return cards[0] in answer and cards[0] not in usual
        case "extra_leads":
            return False
        case "extra_plays":
            return cards in answer
        case "followers":
            return len(cards) > 1
        case "card_matches":
            return not answer or arguments["top_rank"] == before.top.rank
        case "offer_actions":
            return action in answer
        case "may_draw":
            return not answer
        case "draw_count":
            return answer.count != arguments["count"] or bool(answer.events)
        case "adjust_score":
            return bool(answer != arguments["result"])
        case "visible_cards":
            return any(shown for seat, shown in answer.items() if seat != arguments["seat"])
    return bool(answer)


class Survey:
    """A seeded search for a move in which each plugin under test acts, or each of their hooks.

    It begins with their examples, goes on at tables with one option changed after another, and
    stops as soon as all have acted.
    """

    def __init__(self, fixed: FixedConfig, each_hook: bool) -> None:
        self.fixed, self._rng = fixed, random.Random(0)
        self._asked: set[PluginHook] = set()
        self.moves: dict[PluginHook, tuple[State, Action]] = {}
        """For each hook that has acted, the first move in which it did."""
        for kind in fixed.under_test:
            if kind.example:
                self._play_example(kind, kind.example)
        for rules, starts in _tables(fixed):
            watcher = Watcher(rules, fixed.under_test)
            for _ in range(starts):
                if not (self._idle_hooks() if each_hook else self.idle_plugins()):
                    return
                self._play_from_random_start(watcher)

    def idle_plugins(self) -> list[str]:
        acted = {name for name, _ in self.moves}
        return [it.name for it in self.fixed.under_test if it.name not in acted and _must_act(it)]

    def idle_hook_warnings(self) -> Iterator[str]:
        """Say of each hook that never acted what may be the cause."""
        for name, hook in self._idle_hooks():
            if (name, hook) in self._asked:
                cause = "it always returned None or nothing of use; check its conditions"
            else:
                cause = "it was never asked; see in the manual when it is"
            yield (
                f"{name}.{hook} never answered in thousands of random moves: {cause}. "
                "If it needs another rule or a special deck, give that as config="
            )

    def _idle_hooks(self) -> list[PluginHook]:
        # An answer of `refuse_players` often makes the rules unplayable, and those are skipped.
        return [
            (kind.name, hook)
            for kind in self.fixed.under_test
            for hook in implemented_hooks(kind)
            if (kind.name, hook) not in self.moves and hook != "refuse_players"
        ]

    def _play_example(self, kind: type[Variant], example: Example) -> None:
        """Play an example as far as it goes without the house rules that are not under test."""
        fixed, wanted = self.fixed, {it.name for it in self.fixed.plugins}
        try:
            options = example_start(kind, example, fixed.plugins).rules.to_dict()
            variants = options.pop("variants").items()
            kept = {name: setting for name, setting in variants if fixed.mixed or name in wanted}
            watcher = Watcher(fixed.laid_over(options, kept), fixed.under_test)
            state = from_position(watcher.rules, example.hands, example.top, draw=example.draw)
        except (ConfigError, NotationError):
            return
        for move in example.moves:
            with suppress(IllegalAction, NotationError):
                state = self._make_move(watcher, state, parse_action(move))

    def _play_from_random_start(self, watcher: Watcher) -> None:
        state = random_start(watcher.rules, self._rng)
        for _ in range(_MOVES_PER_START):
            if not state.is_over:
                state = self._make_move(watcher, state, watcher.choose_move(state, self._rng))

    def _make_move(self, watcher: Watcher, state: State, action: Action) -> State:
        if state.rules.has_hook("visible_cards"):
            state.view(state.turn)
        with naming_the_move(state, action):
            after = state.apply(action)
        for hook in sorted(watcher.acted(state, action)):
            self.moves.setdefault(hook, (state, action))
        self._asked |= watcher.asked
        return after


def _must_act(kind: type[Variant]) -> bool:
    """Whether a plugin has a part in play. A preset or a limit on the players has none."""
    hooks = set(implemented_hooks(kind))
    return bool(hooks - {"refuse_players"}) or not (hooks or issubclass(kind, Edition))


def _tables(fixed: FixedConfig) -> Iterator[tuple[Rules, int]]:
    """The default rules, then those with one thing changed, each with a number of starts."""

    def table(starts: int, options: Any, variants: Any) -> Iterator[tuple[Rules, int]]:
        with suppress(ConfigError):  # the change clashes with something
            yield fixed.laid_over({"preset": "classic", **options}, variants), starts

    yield from table(_STARTS_BY_DEFAULT, {}, {})
    for kind in fixed.house_rules:
        for change in _single_changes(kind):
            for needed in ({}, *_single_changes(Options)):  # it may need a base option changed too
                if found := list(table(_STARTS_PER_PLUGIN_OPTION, needed, {kind.name: change})):
                    yield from found
                    break
    for kind in fixed.other_house_rules:
        yield from table(_STARTS_PER_PLUGIN_OPTION, {}, {kind.name: True})
    for change in _single_changes(Options):
        yield from table(_STARTS_PER_BASE_OPTION, change, {})


def _single_changes(kind: type) -> Iterator[dict[str, Any]]:
    """Each other value of each option that is a switch or a choice, and each number's lowest."""
    for name, field in fields_of(kind).items():
        values = (False, True) if field.type.kind == "boolean" else field.type.choices
        for value in values or (field.type.alternatives[0].between or ())[:1]:
            if value != field.default:
                yield {name: value}


def declaration_warnings(kind: type[Variant]) -> Iterator[str]:
    """Warn of annotations that are ignored, and of methods that lack `@hookimpl`."""
    for hook in HOOKS:
        if hook not in implemented_hooks(kind) and callable(getattr(kind, hook, None)):
            yield f"{kind.name}.{hook} has a hook's name but no @hookimpl, so it is never asked"
    annotated = _annotated(kind, "after_action")
    if annotated and not issubclass(Action, annotated):
        names = join_words(it.__name__ for it in annotated)
        yield (
            f"{kind.name}.after_action annotates action as {names}, but "
            "is asked about every action; only veto goes by that, so use isinstance"
        )
    if ignored := [it for it in (Leave, *RULINGS) if it in _annotated(kind, "veto")]:
        yield f"{kind.name}.veto is never asked about {join_words(it.__name__ for it in ignored)}"


def _annotated(kind: type[Variant], hook: str) -> tuple[type, ...]:
    """The classes in the annotation of `action` on the plugin's method for a hook, if any."""
    with suppress(NameError):  # imported only for type checkers
        if method := implemented_hooks(kind).get(hook):
            return tuple(it for it in annotated_actions(method.function) if isinstance(it, type))
    return ()
