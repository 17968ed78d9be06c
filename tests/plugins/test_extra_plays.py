"""Plays of several cards that a plugin lists with `extra_plays`."""

import attrs
import pytest

import uno_rules as uno
from helpers import checked, position, rules, texts, variant
from uno_rules import plugin
from uno_rules._engine.listing import list_actions
from uno_rules.plugin import Variant, hookimpl


def plugin_listing(*plays):
    """A rule that offers these plays to a seat that leads R1."""

    def extra_plays(self, first):
        return [list(map(uno.parse_card, it.split())) for it in plays if str(first) == "R1"]

    return variant(extra_plays=extra_plays)


@pytest.mark.parametrize(
    ("hand", "wanted"), [("R1 G2 W", [4, 0]), ("R1 G2 W B9", [8, 4]), ("R1 G2 W B9 B8", [4, 0])]
)
def test_a_listed_play_names_a_colour_for_its_last_card_and_may_call(hand, wanted):
    legal = position(hand, "B1", rules=rules(plugin_listing("R1 G2 W"))).legal_actions()
    long = [it for it in legal if len(getattr(it, "cards", ())) == 3]
    assert [len(long), sum(it.uno for it in long)] == wanted


def test_a_listed_play_holds_no_card_that_goes_alone_and_is_listed_once():
    table = rules(plugin_listing("R1 RDISCARD", "R1 G1"), "multi_play", preset="no_mercy")
    legal = position("R1 G1 RDISCARD B9 B8", "B1", rules=table).legal_actions()
    assert [str(it) for it in legal if len(getattr(it, "cards", ())) == 2] == ["0 play R1 G1"]


@pytest.mark.parametrize("play", ["R1", "G1 R2", "R1 R9", "R1 R9 R2", "R1 R2 R2"])
def test_a_listed_play_must_be_made_of_the_cards_at_hand(play):
    kind = plugin_listing(play)
    with pytest.raises(uno.PluginError, match="lists the play"):
        position("R1 G1 R2", "B1", rules=rules(kind), top="Y1").legal_actions()


@pytest.mark.parametrize(
    ("play", "penalty"), [("R1 G+2 B1", 0), ("R1 B1 G+2", 2), ("R1 G+2 Y+2", 2)]
)
def test_only_the_last_card_of_a_listed_play_acts(play, penalty):
    state = checked(
        position("R1 G+2 B1 Y+2 B9", "B2", rules=rules(plugin_listing(play))), f"0 play {play}"
    )
    assert state.penalty == penalty


def test_the_first_card_of_a_listed_play_neither_acts_nor_is_spared_the_challenge():
    pairs = variant(extra_plays=lambda self, first, rest: [[first, it] for it in rest])
    start = position("R+2 G1 W+4 B9 B8", "B2", rules=rules(pairs))
    assert checked(start, "0 play R+2 G1").penalty == 0
    assert checked(start, "0 play W+4 R+2").challengeable


def test_a_short_listing_keeps_the_largest_play_for_each_last_card():
    state = position("R5 G5 B5 Y1 Y2", "B1", rules=rules("multi_play"))
    plays = [texts(it.cards) for it in list_actions(state, 0, largest_only=True)[:-1]]
    assert plays == ["R5", "R5 G5 B5", "R5 B5 G5"]


@attrs.frozen
class Medley(Variant):
    """Any cards may follow any card."""

    @hookimpl
    def followers(self, card, faces):
        return plugin.Followers(set(faces) - {card}, 3)


def test_in_a_mixed_play_the_first_card_leads_and_the_last_counts():
    table = rules(Medley, "seven_zero", "extra_wilds", "deflect")
    state = position("R1 G7 W+4 WSWAP G0", "RS B1 B2", rules=table)
    assert state.apply("0 play R1 G7").phase == state.apply("0 play R1 WSWAP red").phase == "swap"
    assert not state.apply("0 play R1 W+4 red").challengeable
    assert state.apply("0 play W+4 R1").apply("1 play RS B1").penalty == 4
    assert uno.Play(0, "R1 W+4", "blue") in state.legal_actions()
    for refused, code in (
        ("G7 R1", "no_match"),
        ("R1 W+4", "bad_color"),
        ("R1 G7 red", "bad_color"),
    ):
        with pytest.raises(uno.IllegalAction) as refusal:
            state.apply(f"0 play {refused}")
        assert refusal.value.code == code
