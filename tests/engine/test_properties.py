import random
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

import uno_rules as uno
from helpers import BUNDLED, EDITIONS, FIVE, LATER, rules
from uno_rules import testing
from uno_rules.testing._invariants import check_verdict
from uno_rules.testing._strategies import random_action, stray_action

TestBaseGame = testing.state_machine().TestCase
TestAllFive = testing.state_machine(*FIVE).TestCase
TestAllAtOnce = testing.state_machine(*BUNDLED).TestCase
TestAnyMix = testing.state_machine(mixed=True, strict=True).TestCase


@pytest.mark.parametrize("mixed", [False, True], ids=["alone", "mixed"])
@pytest.mark.parametrize("name", [*LATER, *EDITIONS])
def test_the_strict_kit(name, mixed):
    machine = testing.state_machine(name, mixed=mixed, strict=True)
    run_state_machine_as_test(
        machine, settings=settings(max_examples=settings().max_examples // 12)
    )


COMBINATIONS = [names for size in range(6) for names in combinations(FIVE, size)]


@pytest.mark.parametrize("names", COMBINATIONS, ids=lambda names: "+".join(names) or "none")
@settings(max_examples=settings().max_examples // 10)
@given(players=st.integers(2, 10), seed=st.integers(0, 2**64), lead=st.integers(1, 120))
def test_the_default_deck_in_every_combination(names, players, seed, lead):
    """76 cards, an end exactly at 500, `apply` in step with the list, and no change by use."""
    table, chance = rules(*names), random.Random(seed)
    deal = uno.new_game(table, players, seed=seed)
    hands = [hand[: chance.choice([1, 2, 7])] for hand in deal.hands]
    state = uno.from_position(table, hands, deal.top, scores=[500 - lead] * players, seed=seed)
    for _ in range(60):
        before, fingerprint = state, (hash(state), state.events)
        stray = stray_action(state, chance)
        check_verdict(state, stray, state.legal_actions(stray.seat))
        action = chance.choice(
            state.legal_actions(chance.choice(state.seats)) or state.legal_actions()
        )
        state = state.apply(action)
        assert (hash(before), before.events) == fingerprint
        cards = sum(state.hands, state.draw_pile + state.discard_pile)
        assert len(cards) == 76 and sorted(map(str, cards)) == sorted(map(str, table.deck))
        assert state.is_over == (max(state.scores) >= 500)
        if state.is_over:
            break
    testing.check_invariants(state)


@pytest.mark.parametrize("block", range(8))
@pytest.mark.slow
def test_a_sample_of_all_combinations_plays(block):
    for number in range(block, 600, 8):
        chance = random.Random(number)
        table = rules(*chance.sample(BUNDLED, chance.randrange(len(BUNDLED))), hand_size=3)
        state = uno.new_game(table, chance.choice(table.player_counts), seed=number)
        while state.ply < 40 and not state.is_over:
            action = random_action(state, chance)
            before, state = state, state.apply(action)
            testing.check_transition(before, action, state)


@given(state=testing.states(), data=st.data())
def test_the_strategies_give_sound_states_and_legal_actions(state, data):
    testing.check_invariants(state)
    if not state.is_over:
        action = data.draw(testing.legal_actions(state))
        testing.check_transition(state, action, state.apply(action))


@given(table=testing.rule_sets(mixed=True), seed=st.integers(0, 2**128), data=st.data())
def test_a_record_replays_to_the_same_states(table, seed, data):
    record = uno.Record.start(table, data.draw(st.sampled_from(table.player_counts)), seed=seed)
    states, chance = [record.state], random.Random(seed)
    while len(states) < 80 and not record.state.is_over:
        record = record.apply(random_action(record.state, chance))
        states.append(record.state)
    loaded = uno.Record.loads(record.dumps())
    assert loaded == record and loaded.state == record.state
    n = data.draw(st.integers(0, len(record.actions)))
    assert loaded.at(n) == states[n]
    assert loaded.views(0, since=n) == tuple(state.view(0) for state in states[n + 1 :])
