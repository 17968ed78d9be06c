"""The state machine that plays a variant against every invariant."""

import random

import attrs
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from .._config.rules import Rules
from .._config.variant import Variant
from .._games import new_game
from .._saving.states import dumps
from .._state import State
from .._values.actions import Action
from ._hosting import check_saving, check_secrecy
from ._invariants import check_invariants, check_transition, check_verdict, require
from ._strategies import actions, openings, random_action, rule_sets, seeds, stray_action


class _Match(RuleBasedStateMachine):
    """Plays one match, beside a twin that has been saved and had its variants reordered."""

    tables: st.SearchStrategy[Rules]
    state: State
    twin: State

    @initialize(data=st.data())
    def sit_down(self, data: st.DataObject) -> None:
        rules = data.draw(self.tables, label="rules")
        config = rules.to_dict()
        config["variants"] = dict(reversed(config["variants"].items()))
        reordered = Rules.from_dict(config, plugins=[type(variant) for variant in rules.variants])
        self.state = data.draw(openings(rules), label="start")
        self.twin = attrs.evolve(self.state, rules=reordered)

    @rule(data=st.data())
    def try_any_action(self, data: st.DataObject) -> None:
        self._try(data.draw(actions(self.state)))

    @rule(seed=seeds, moves=st.integers(1, 40))
    def play_on(self, seed: int, moves: int) -> None:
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


def state_machine(
    *variants: str | type[Variant], mixed: bool = False
) -> type[RuleBasedStateMachine]:
    """A Hypothesis state machine for these variants: `TestMine = state_machine(Mine).TestCase`.

    It tries any options, deck and number of players. With `mixed`, any of the other installed
    variants are on as well. The active Hypothesis profile says how long it runs.
    """

    class Match(_Match):
        tables = rule_sets(*variants, mixed=mixed)

    Match.TestCase.settings = settings(deadline=None, suppress_health_check=list(HealthCheck))
    return Match
