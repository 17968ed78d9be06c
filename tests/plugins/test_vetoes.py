"""Vetoes, and what they leave playable."""

import attrs
import pytest

import uno_rules as uno
from helpers import position, rules
from uno_rules import plugin
from uno_rules.plugin import Variant, hookimpl


@attrs.frozen
class Ban(Variant):
    verb: str = ""

    @hookimpl
    def veto(self, action):
        return plugin.Refusal("banned", "not here") if self.verb in str(action) else None


@pytest.mark.parametrize(
    ("moves", "banned"),
    [
        (["0 play R7"], "0 uno"),
        (["0 play R7"], "1 catch 0"),
        (["0 play R7"], "0 keep"),
        (["0 play W+4 red"], "1 challenge"),
        (["0 draw"], "0 pass"),
        (["0 play W+4 red", "1 draw", "0 play R7"], "0 deal"),
    ],
)
def test_a_veto_reaches_every_kind_of_action(moves, banned):
    variants = {"ban": {"verb": banned}, "seven_zero": True}
    table = rules(Ban, variants=variants, after_draw="may_play")
    state = position("R7 W+4", "B1 B2", rules=table, moves=moves)
    action = uno.parse_action(banned)
    assert action not in state.legal_actions(action.seat)
    with pytest.raises(uno.IllegalAction, match="not here") as refusal:
        state.apply(action)
    assert refusal.value.code == "banned"


@pytest.mark.parametrize("between", ["B5 Y5", "Y5 B5"])
def test_a_veto_sees_a_multi_play_in_its_listed_order(between):
    table = rules(Ban, variants={"ban": {"verb": "R5 B5 Y5 G5"}, "multi_play": True})
    with pytest.raises(uno.IllegalAction, match="not here"):
        position("R5 B5 Y5 G5", "B1", rules=table, moves=[f"0 play R5 {between} G5"])


@pytest.mark.parametrize(("hand", "playable"), [("R1", 0), ("R1 G2", 1), ("R1 G2 G4", 0)])
def test_a_card_that_is_legal_only_with_the_call_is_playable(hand, playable):
    def veto(self, action: uno.Play):
        return None if action.uno else plugin.Refusal("quiet", "call")

    table = rules(attrs.frozen(type("Loud", (Variant,), {"veto": hookimpl(veto)})))
    assert len(plugin.playable_cards(position(hand, "B1", rules=table), 0)) == playable


def test_a_card_is_playable_if_any_colour_escapes_the_veto():
    table = rules(Ban, variants={"ban": {"verb": "red"}})
    assert plugin.playable_cards(position("W G1", "B1", rules=table), 0) == (uno.parse_card("W"),)
    assert plugin.playable_cards(position("W G1", "B1", rules=table), 5) == ()
