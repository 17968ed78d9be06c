"""Cards that a plugin puts on show."""

import pytest

import uno_rules as uno
from helpers import position, rules, texts, variant


@pytest.mark.parametrize("owner", [-1, 2])
def test_cards_on_show_must_be_a_seats(owner):
    with pytest.raises(uno.PluginError, match="which does not exist"):
        position("R1", "B1", rules=rules(variant(visible_cards=lambda self: {owner: []}))).view(0)


def test_one_of_two_equal_cards_is_on_show():
    kind = variant(visible_cards=lambda self, table: {1: table.hands[1][:1]})
    assert texts(position("R1", "BS B1 BS", rules=rules(kind)).view(0).shown[1]) == "BS"
