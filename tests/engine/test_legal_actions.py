"""Who may call, bluff, pass or name a colour."""

import pytest

import uno_rules as uno
from helpers import checked, position, rules, variant


def test_an_early_call_is_listed_and_a_play_of_two_cards_may_call():
    legal = position("R1 G1", "B1", rules=rules(early_call=True)).legal_actions()
    assert list(map(str, legal)) == ["0 play R1", "0 play R1 uno", "0 draw", "0 uno"]


def test_an_early_call_covers_no_other_seat_that_cuts():
    table = rules("jump_in", deck="classic", early_call=True)
    assert (
        checked(position("R3 B2", "R1 G1", rules=table, turn=1), "1 uno", "0 play R3").exposed == 0
    )


def test_only_the_seat_on_turn_calls_early_or_names_a_colour():
    early = position("R1 G1", "B1", "Y1 Y2", rules=rules(early_call=True), turn=1)
    assert not early.legal_actions(0) and uno.CallUno(1) not in early.legal_actions()
    opening = uno.new_game(rules(preset="classic", hand_size=1), first=1, deck_top="R1 R2 W")
    assert not opening.legal_actions(0)


@pytest.mark.parametrize("mode", ["challenge", "free"])
def test_only_strict_forbids_a_bluff(mode):
    state = position("W+4 R1 R2", "B1", rules=rules(wild_draw_four=mode))
    assert uno.Play(0, "W+4", "red") in state.legal_actions()


def test_a_play_starts_the_count_of_passes_again():
    table = rules(variant(may_pass=lambda self: True))
    state = checked(position("R1 R2", "B1", rules=table), "0 play R1", "1 pass")
    assert state.phase == "turn" and checked(state, "0 pass").phase == "round_over"
