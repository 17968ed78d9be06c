"""Which cards answer a penalty."""

import pytest

import uno_rules as uno
from helpers import after_effects, position, rules, texts
from uno_rules import plugin


@pytest.mark.parametrize(
    ("cards", "first", "answers"),
    [
        ("wild", "W+4 red", "W+4"),
        ("wild", "R+2", ""),
        ("colored", "R+2", "B+2"),
        ("colored", "W+4 red", ""),
    ],
)
def test_which_cards_stack(cards, first, answers):
    table = rules(variants={"stacking": {"cards": cards}})
    state = position("W+4 R+2 G1", "B+2 W+4 B1", rules=table, moves=[f"0 play {first}"])
    assert texts(plugin.playable_cards(state, 1)) == answers


@pytest.mark.parametrize(("mode", "may_draw"), [("any", False), ("same", True), ("upward", False)])
def test_must_stack_on_a_penalty_from_an_effect(mode, may_draw):
    config = {"variants": {"sample": True, "stacking": {"mode": mode, "must_stack": True}}}
    state = after_effects([plugin.AddPenalty(2)], hands=("R1 R2 R4", "B+2 B1"), config=config)
    assert (uno.Draw(1) in state.legal_actions()) == may_draw


def test_stacking_goes_by_the_last_penalty_card_under_a_deflecting_one():
    table = rules(variants={"stacking": {"mode": "upward"}, "deflect": True})
    moves = ["0 play W+4 red", "1 play RS"]
    assert not plugin.playable_cards(
        position("W+4 G1", "RS B1", "Y+2 Y1", rules=table, moves=moves), 2
    )
