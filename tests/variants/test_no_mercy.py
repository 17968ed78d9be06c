"""The cards of No Mercy."""

import pytest

import uno_rules as uno
from helpers import checked, position, rules

NO_MERCY = rules(preset="no_mercy")


def test_a_skip_in_no_mercy_skips_one():
    assert checked(position("RS G1", "B1", "Y1", "Y2", rules=NO_MERCY), "0 play RS").turn == 2


def test_a_roulette_is_drawn_in_the_sight_of_all():
    start = position("WROULETTE G1", "B1", rules=NO_MERCY, draw="G7")
    told = checked(start, "0 play WROULETTE", "1 color green").view(None).events
    assert uno.events.Shown(1, (uno.parse_card("G7"),)) in told


@pytest.mark.parametrize("leaver", [0, 1, 2, 3])
def test_only_its_own_victim_passes_a_roulette_on(leaver):
    start = position("B2", "WROULETTE G1", "B1", "Y1", rules=NO_MERCY, turn=1)
    assert checked(start, "1 play WROULETTE", f"{leaver} leave").turn == (3 if leaver == 2 else 2)
