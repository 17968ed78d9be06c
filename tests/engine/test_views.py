import gc
import json
import random
from typing import get_args, get_origin, get_type_hints

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import uno_rules as uno
from helpers import position, rules
from uno_rules import events, testing
from uno_rules.bots import sample_state
from uno_rules.testing._secrecy import redealt

KEYS = """seat seats active sides hand hands hand_sizes draw_size discard_pile top color turn
direction phase penalty penalty_card challengeable exposed drawn drawn_count scores round ply
is_over round_winner winners memory events legal_actions shown backs draw_back colors waiting
penalty_step called_early places playable actions"""


def test_a_view_as_plain_data():
    table = rules(preset="classic")
    state = position("R1 R2", "B1 B2", rules=table, draw="G9", moves=["0 draw"])
    own, other, spectator = (state.view(seat).to_dict() for seat in (0, 1, None))
    assert set(own) == set(KEYS.split())
    assert own["hands"] == [["R1", "R2", "G9"], None] and own["drawn"] == ["G9"]
    assert own["legal_actions"] == ["0 pass"] and own["actions"] == [{"type": "pass", "seat": 0}]
    assert other["events"] == [
        {"type": "drew", "seat": 0, "count": 1, "reason": "turn", "cards": None}
    ]
    assert "G9" not in json.dumps([other, spectator]) and "B1" not in json.dumps([own, spectator])


def has_type(value, hint):
    origin, members = get_origin(hint), get_args(hint)
    if origin is list:
        return type(value) is list and all(has_type(item, members[0]) for item in value)
    if origin is dict:
        return type(value) is dict
    return any(has_type(value, member) for member in members) if members else type(value) is hint


@pytest.mark.property
@given(state=testing.states())
def test_the_data_of_a_view_has_its_declared_types_and_the_legal_actions(state):
    hints = get_type_hints(uno.ViewData)
    for view in (state.view(None), state.view(state.turn)):
        data = view.to_dict()
        assert list(data) == list(hints)
        assert [key for key in data if not has_type(data[key], hints[key])] == []
        assert tuple(map(uno.action_from_dict, data["actions"])) == view.legal_actions()
        leads = {action["cards"][0] for action in data["actions"] if action["type"] == "play"}
        assert sorted(data["playable"]) == sorted(leads)


def test_a_challenged_hand_is_shown_to_the_challenger_alone():
    state = position("W+4 R1 G2", "B1", "Y1", moves=["0 play W+4 blue", "1 challenge"])
    told = [state.view(seat).events[0].describe(["Ann", "Bo"]) for seat in (1, 2, None)]
    assert told == [
        "Bo challenges Ann and is shown R1 G2: it was a bluff.",
        *["Bo challenges Ann: it was a bluff."] * 2,
    ]


def test_a_moved_hand_is_seen_by_its_two_holders_alone():
    state = position("R0 G1", "B1", "Y1", rules=rules("seven_zero"), moves=["0 play R0"])
    assert [bool(state.view(seat).events[1].cards) for seat in (0, 1, 2, None)] == [1, 1, 0, 0]


def test_hands_are_on_show_after_the_round():
    state = position("R1", "B1", moves=["0 play R1"])
    assert state.view(None).hands == state.hands


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_never_sat_has_no_view(seat):
    with pytest.raises(uno.IllegalAction, match="is not in play"):
        uno.new_game().view(seat)


def test_a_view_holds_no_reference_to_the_state():
    state = position("W+4 R1 G2", "B1 B2", moves=["0 play W+4 blue"])
    reached, frontier = set(), [state.view(1)]
    while frontier:
        if not isinstance(item := frontier.pop(), type | uno.Rules) and id(item) not in reached:
            reached.add(id(item))
            frontier += gc.get_referents(item)
    secrets = (state, state.draw_pile, state.hands[0], state._rng, uno.parse_card("G2"))
    assert id(state.hands[1]) in reached and not reached & set(map(id, secrets))


def test_names_stay_one_line_of_text():
    line = events.Caught(0, 1).describe({0: "A\n\x1b[2J{seat}"})
    assert line == "A\\n\\x1b[2J{seat} catches Seat 1 without a call."


@pytest.mark.property
@given(state=testing.states(), seed=st.integers())
def test_what_another_seat_draws_leaves_no_trace(state, seed):
    """Redealing before the move reaches the events too, which redealing after it cannot."""
    onlooker, draw = state.next_seat(state.turn), uno.Draw(state.turn)
    twin = redealt(state, onlooker, random.Random(seed))
    names = [it.name for it in state.rules.variants]
    if "launcher" in names:  # everybody sees what a press fires, so both need the same luck
        twin = attrs.evolve(twin, rng=state._rng)
    shows_something = "draw_until_playable" in names
    if draw in state.legal_actions() and draw in twin.legal_actions() and not shows_something:
        views = [either.apply(draw).view(onlooker) for either in (state, twin)]
        is_on_show = "open_hands" in names and views[0].hands[state.turn]
        assert views[0] == views[1] or None not in views[0].hands or is_on_show


@pytest.mark.property
@given(state=testing.states(), seed=st.integers(0, 99), data=st.data())
def test_a_sampled_state_is_sound_and_gives_the_view_back(state, seed, data):
    seat = data.draw(st.sampled_from([None, state.turn, *state.seats]))
    sample = sample_state(state.view(seat), seed=seed)
    testing.check_invariants(sample)
    assert sample.view(seat).to_dict() == state.view(seat).to_dict() | {"events": []}


def test_samples_differ_by_seed_alone():
    view = uno.new_game(seed=1).view(0)
    assert sample_state(view, seed=1) == sample_state(view, seed=1)
    assert sample_state(view, seed=1).hands[1] != sample_state(view, seed=2).hands[1]
