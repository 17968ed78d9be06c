"""Who sees whose hand under `open_hands`."""

import pytest

from helpers import position, rules


@pytest.mark.parametrize(("partners", "seen"), [(False, [1, 0, 0, 1]), (True, [1, 0, 1, 1])])
def test_small_hands_and_partners_hands_are_seen(partners, seen):
    table = rules(variants={"teams": True, "open_hands": {"partners": partners}})
    state = position("R1 R2 R4", "B1 B2 B4", "G1 G2 G4", "Y1 Y2", rules=table)
    assert [hand is not None for hand in state.view(0).hands] == seen
    assert [hand is not None for hand in state.view(None).hands] == [0, 0, 0, 1]


def test_a_hand_below_the_mark_is_open_too():
    assert position("R1 R2 R4", "B1", rules=rules("open_hands")).view(0).hands[1]
