"""The state machine that plays a plugin against every invariant."""

import random
import warnings
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any

from hypothesis import HealthCheck, event, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from .. import Action, Rules, State, UnoError, dumps, loads
from ..plugin import Variant
from . import _invariants as checks
from ._activity import Survey, Watcher, declaration_warnings, naming_the_move
from ._invariants import require
from ._rule_sets import FixedConfig, drawn_rules
from ._secrecy import check_no_leak, check_no_leak_at_deal, check_secrecy
from ._strategies import random_start, seeds, stray_action

_STRAY_ACTIONS = 10
_CHANCE_OF_NEW_START = 0.25
_CHANCE_OF_SLOW_CHECK = 0.2


class CheckedMatch:
    """A match in which every move is checked, beside a twin that is saved now and then."""

    def __init__(self, start: State, rng: random.Random, strict: bool) -> None:
        self.state = self._twin = start
        self._rng, self._strict = rng, strict

    def try_action(self, action: Action) -> None:
        """Check the verdict on an action, and if it is legal, make the move and check that."""
        before = self.state
        if after := checks.check_verdict(before, action, before.legal_actions(action.seat)):
            checks.check_transition(before, action, after)
            self.state, self._twin = after, self._twin.apply(action)
            if self._twin != after or self._twin.events != after.events:
                raise AssertionError(f"the same game went two ways after '{action}'")
            if self._strict:
                for value in (*after._memories, *after.events):
                    advice = "use frozen classes and tuples"
                    require(checks.is_frozen(value), f"{value!r} can be changed; {advice}")
                checks.check_refusal_codes(after)
                checks.check_question_ends(after)
                check_no_leak(before, action, after, self._rng)
                if after.waiting and after.phase != before.phase:
                    checks.check_bots_and_environment(after, self._rng)

    def check_state(self, chance_of_slow_check: float = _CHANCE_OF_SLOW_CHECK) -> None:
        """Check the state, its views and some near misses; now and then a save and the bots."""
        state, rng = self.state, self._rng
        saved = dumps(state)
        checks.check_invariants(state)
        sent = [stray_action(state, rng) for _ in range(_STRAY_ACTIONS)]
        listed = cache(state.legal_actions)
        for action in sent:
            checks.check_verdict(state, action, listed(action.seat))
        check_secrecy(state, rng.choice([None, state.turn, rng.choice(state.seats)]), sent, rng)
        if rng.random() < chance_of_slow_check:
            self._twin = loads(dumps(self._twin), plugins=map(type, state.rules.plugins))
            is_same = self._twin == state and hash(self._twin) == hash(state)
            require(is_same, "the state does not survive a save")
        if self._strict and rng.random() < chance_of_slow_check:
            checks.check_bots_and_environment(state, rng)
            if state.rules.has_hook("offer_actions"):
                checks.check_bots_play_on(state, rng)
        require(dumps(state) == saved, "the state was changed by use")


class _Machine(RuleBasedStateMachine):
    """Plays at one table. A step is a few moves, since a step costs far more than a move."""

    def __init__(self, fixed: FixedConfig, strict: bool) -> None:
        super().__init__()
        self.fixed, self.strict = fixed, strict

    @initialize(data=st.data(), seed=seeds)
    def set_table(self, data: st.DataObject, seed: int) -> None:
        rules = data.draw(drawn_rules(self.fixed), label="rules")
        self.rng, self.watcher = random.Random(seed), Watcher(rules, self.fixed.under_test)
        config = rules.to_dict()
        config["variants"] = dict(reversed(config["variants"].items()))
        reordered = Rules.from_dict(config, plugins=map(type, rules.plugins))
        require(reordered == rules, "the order of the house rules matters")
        self._start_match()
        if self.strict:
            checks.check_rulebook(rules, self.rng)
            check_no_leak_at_deal(rules, len(self.match.state.hands))

    @rule(seed=seeds, moves=st.integers(1, 12))
    def play(self, seed: int, moves: int) -> None:
        self.rng.seed(seed)  # so that shrinking can drop the steps before this one
        if self.match.state.is_over or self.rng.random() < _CHANCE_OF_NEW_START:
            self._start_match()
        for _ in range(moves):
            if (state := self.match.state).is_over:
                break
            action = self.watcher.choose_move(state, self.rng)
            note(f"  {action}")
            with naming_the_move(state, action):
                self.match.try_action(action)
            for name, _ in self.watcher.acted(state, action):
                event(f"{name} acted")
        self.match.check_state()

    def _start_match(self) -> None:
        start = random_start(self.watcher.rules, self.rng)
        note(start)
        self.match = CheckedMatch(start, self.rng, self.strict)


def _check_plugins_act(survey: Survey, strict: bool) -> None:
    """Fail unless each plugin has acted, and check the first move in which each hook did.

    This rests on no example that Hypothesis draws, so it holds however short the run is.
    """
    for kind in survey.fixed.under_test if strict else ():
        checks.check_example(kind, survey.fixed.plugins)
    for state, action in survey.moves.values():
        match = CheckedMatch(state, random.Random(0), strict)
        with naming_the_move(state, action):
            match.try_action(action)
            match.check_state(chance_of_slow_check=1)
    if idle := survey.idle_plugins():
        causes = "\n".join(survey.idle_hook_warnings()) or "No method is marked with @hookimpl"
        raise AssertionError(f"{', '.join(idle)} never acted, so nothing was tested.\n{causes}")


def state_machine(
    *variants: str | type[Variant],
    mixed: bool = False,
    strict: bool = False,
    config: Mapping[str, Any] | None = None,
) -> type[RuleBasedStateMachine]:
    """Make a Hypothesis state machine that plays these plugins against every invariant.

    It tries any options, deck and number of players, starts where the plugins can act, and prefers
    the moves that set them off. It fails, with the plugin's name, if one never acts. The active
    Hypothesis profile says how long it runs.

    The other arguments are those of `rule_sets`. `strict` also checks for leaks, endless questions,
    the words, the bots and the environment. With it this call plays some matches itself, and gives
    a `UserWarning` for each hook that never answered and each ignored annotation on `action`.

    Give the `TestCase` of the class that it returns a name that starts with `Test`, for pytest.

    Examples:
        >>> TestStacking = state_machine("stacking", mixed=True).TestCase
    """
    survey = cache(lambda: Survey(FixedConfig(variants, mixed, config or {}), each_hook=strict))
    check_plugins_act = cache(lambda: _check_plugins_act(survey(), strict))
    if strict:
        with suppress(UnoError, AssertionError):  # the run reports these, and not the import
            declared = map(declaration_warnings, survey().fixed.under_test)
            for message in chain(*declared, survey().idle_hook_warnings()):
                warnings.warn(message, stacklevel=2)

    class Match(_Machine):
        # Hypothesis keys its database on the class's source, which all these machines share.
        _hypothesis_internal_add_digest = repr((variants, mixed, strict, config)).encode()

        def __init__(self) -> None:
            check_plugins_act()  # before any draw, so that Hypothesis has nothing to shrink
            super().__init__(survey().fixed, strict)

    Match.TestCase.settings = settings(deadline=None, suppress_health_check=list(HealthCheck))
    return Match
