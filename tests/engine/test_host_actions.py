"""Joining, leaving, and a match that the host ends."""

import pytest

import uno_rules as uno
from helpers import after_effects, checked, position, rules, variant
from uno_rules import plugin


@pytest.mark.parametrize("moves", [["0 draw"], ["0 play R7"]])
def test_a_join_needs_cards_in_every_phase_of_a_round(moves):
    table = rules("seven_zero", deck={"R7": 4, "R3": 3}, hand_size=2, after_draw="may_play")
    state = position("R7 R7 R3", "R7 R7", rules=table, moves=moves)
    with pytest.raises(uno.IllegalAction, match="too few cards"):
        checked(state, "host penalize 1 cards=1", "2 join")


def test_a_leaver_loses_its_place_only_within_the_round():
    start = position("R1", "R2", "R4", "Y1", rules=rules("play_on"))
    assert checked(start, "0 play R1", "1 play R2", "0 leave").places == (1,)
    assert checked(start, "0 play R1", "1 play R2", "1 leave").places == (0,)
    assert checked(start, "0 play R1", "1 play R2", "2 play R4", "1 leave").places == (0, 1, 2, 3)


def test_the_deal_stays_with_its_seat_when_another_leaves():
    state = position("B1", "G1", "R1", "Y1", turn=2, moves=["2 play R1", "0 leave"])
    assert state.turn == 2


@pytest.mark.parametrize(
    ("moves", "scores", "winners"),
    [
        (["0 play R1"], [0, 0, 0, 0], (0,)),
        (["0 play R1", "1 play R2"], [0, 9, 9, 9], (1,)),
        (["0 play R1"], [0, 0, 9, 9], (2,)),
        ([], [9, 0, 9, 9], (0, 2)),
        ([], [0, 0, 0, 9], (3,)),
    ],
)
def test_who_wins_when_the_host_ends_a_round(moves, scores, winners):
    start = position("R1", "R2", "G1", "Y1 Y2", rules=rules("play_on"), scores=scores)
    assert checked(start, *moves, "host end").winners == winners


def test_a_knocked_out_leader_still_wins_an_ended_match():
    state = after_effects([plugin.KnockOut(1)], scores=[0, 9, 0], moves=["0 play R1", "host end"])
    assert state.winners == (1,)


def test_ending_the_match_after_a_draw_favours_the_fewest_cards():
    state = position("G1", "B1", rules=rules(preset="classic"), moves=["0 draw", "host end"])
    assert state.winners == (1,)


@pytest.mark.parametrize(
    ("hook", "moves", "asked"),
    [
        ("after_action", ["host end"], 0),
        ("on_round_end", ["0 play R1", "2 leave", "2 join"], 1),
        ("on_round_end", ["0 play R1", "host end"], 1),
    ],
)
def test_host_actions_do_not_end_a_round_twice(hook, moves, asked):
    calls = []
    kind = variant(**{hook: lambda self: calls.append(hook)})
    position("R1", "B1", "G1", rules=rules(kind), moves=moves)
    assert len(calls) == asked


def test_of_several_who_are_eliminated_the_highest_score_leaves_first():
    table = rules(scoring="lowest", variants={"elimination": {"when": "target"}})
    start = position("R1", "B1", "W", "G2", rules=table, scores=[0, 499, 499, 0])
    events = checked(start, "0 play R1").events
    assert [it.seat for it in events if isinstance(it, uno.events.Left)] == [2, 1]
