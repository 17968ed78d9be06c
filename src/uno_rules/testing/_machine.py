"""The state machine that plays a plugin against every invariant."""

import random
from collections.abc import Mapping
from itertools import count
from typing import Any

import attrs
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from .._game.starting import new_game
from .._game.state import State
from .._plugins.variant import Variant
from .._rules.rules import Rules
from .._saving.states import dumps
from .._values.actions import Action
from . import _strict
from ._hosting import check_saving, check_secrecy
from ._invariants import check_invariants, check_transition, check_verdict, require
from ._rule_sets import rule_sets
from ._strategies import actions, openings, random_action, seeds, stray_action


class _Match(RuleBasedStateMachine):
    """Plays one match, beside a twin that has been saved and had its plugins reordered."""

    tables: st.SearchStrategy[Rules]
    strict: bool
    subjects: list[str]
    state: State
    twin: State

    @initialize(data=st.data())
    def sit_down(self, data: st.DataObject) -> None:
        rules = data.draw(self.tables, label="rules")
        config = rules.to_dict()
        config["variants"] = dict(reversed(config["variants"].items()))
        reordered = Rules.from_dict(config, plugins=map(type, rules._plugins))
        self.state = data.draw(openings(rules), label="start")
        self.twin = attrs.evolve(self.state, rules=reordered)
        if self.strict:
            _strict.check_words(rules, lambda plugin: plugin.name in self.subjects)
            deals = (new_game(rules, len(self.state.hands), seed=seed) for seed in count())
            _strict.check_no_leak_at_deal(deals.__next__)

    @rule(data=st.data())
    def try_any_action(self, data: st.DataObject) -> None:
        self._try(data.draw(actions(self.state)))

    @rule(seed=seeds, moves=st.integers(1, 40))
    def play_some_moves(self, seed: int, moves: int) -> None:
        chance = random.Random(seed)
        for _ in range(moves):
            if self.state.is_over:
                players = chance.choice(self.state.rules.player_counts)
                self.state = new_game(self.state.rules, players, seed=seed)
                self.twin = new_game(self.twin.rules, players, seed=seed)
            self._try(random_action(self.state, chance))

    @rule(seed=seeds)
    def look_for_secrets(self, seed: int) -> None:
        chance = random.Random(seed)
        sent = [stray_action(self.state, chance) for _ in range(20)]
        for seat in (None, self.state.turn, chance.choice(self.state.seats)):
            check_secrecy(self.state, seat, sent, chance)
        if self.strict:
            _strict.check_players_cope(self.state, chance)

    @rule()
    def save_and_resume(self) -> None:
        self.twin = check_saving(self.twin)

    @invariant()
    def is_sound(self) -> None:
        saved = dumps(self.state)
        check_invariants(self.state)
        require(dumps(self.state) == saved, "the state was changed by use")

    def _try(self, action: Action) -> None:
        before = self.state
        if after := check_verdict(before, action, before.legal_actions(action.seat)):
            check_transition(before, action, after)
            self.state, self.twin = after, self.twin.apply(action)
            alike = self.twin == after and self.twin.events == after.events
            require(alike, f"the same game went two ways after '{action}'")
            if self.strict:
                self._look_closer(before, action)

    def _look_closer(self, before: State, action: Action) -> None:
        state, chance = self.state, random.Random(self.state.ply)
        _strict.check_plugin_data(state)
        _strict.check_refusal_codes(state)
        _strict.check_no_leak(before, action, state, chance)
        if state.waiting:
            _strict.check_question_ends(state)
            _strict.check_players_cope(state, chance)


def state_machine(
    *variants: str | type[Variant],
    mixed: bool = False,
    strict: bool = False,
    config: Mapping[str, Any] | None = None,
) -> type[RuleBasedStateMachine]:
    """A Hypothesis state machine: `TestMine = state_machine(Mine, strict=True).TestCase`.

    It tries any options, deck and number of players. The active Hypothesis profile says how long
    it runs.

    Args:
        variants: Those to switch on, by name or class. One may be an edition.
        mixed: Switch on any of the other installed house rules as well.
        strict: Also check for leaks, endless questions, the words, the bots and the environment.
        config: What must stay fixed, such as a deck or another plugin that yours needs.
    """
    names = [variant if isinstance(variant, str) else variant.name for variant in variants]
    members = {
        "tables": rule_sets(*variants, mixed=mixed, config=config),
        "strict": strict,
        "subjects": names,
        # Hypothesis keys its database on the class's source, which all these machines share.
        "_hypothesis_internal_add_digest": repr((variants, mixed, strict, config)).encode(),
    }
    machine: Any = type("Match", (_Match,), members)
    machine.TestCase.settings = settings(deadline=None, suppress_health_check=list(HealthCheck))
    return machine  # type: ignore[no-any-return]
