"""Questions that a plugin puts to one seat or to all, and actions that it offers."""

import pytest

import uno_rules as uno
from helpers import after_effects, checked, position, rules, variant
from uno_rules import plugin
from uno_rules.plugin import Choice


def test_a_question_to_all_waits_for_all():
    members = {"offer_choices": lambda self, seat: {Choice(seat, "nod"): []}}
    state = after_effects(
        [plugin.AskAll("vote")], members=members, moves=["0 play R1", "2 nod", "0 nod"]
    )
    assert (state.waiting, state.ply) == ((1,), 1)
    assert (checked(state, "1 nod").phase, checked(state, "1 nod").ply) == ("turn", 2)


def test_an_answer_that_ends_the_round_counts():
    members = {"offer_choices": lambda self, seat: {Choice(seat, "win"): [plugin.EndRound(seat)]}}
    state = after_effects([plugin.AskAll("vote")], members=members, moves=["0 play R1", "2 win"])
    assert (state.round_winner, state.ply) == (2, 2)


def test_an_unasked_action_counts_if_it_moves_the_turn():
    grab = variant(offer_actions=lambda self, seat: {Choice(seat, "grab"): [plugin.SetTurn(seat)]})
    start = position("R1", "B1", "G1", rules=rules(grab), turn=1)
    assert [checked(start, f"{seat} grab").ply for seat in range(3)] == [1, 0, 1]


@pytest.mark.parametrize("phase", ["ask", "vote"])
def test_nothing_else_is_open_during_a_question(phase):
    members = {
        "offer_choices": lambda self, seat: {Choice(seat, "ok"): []},
        "extra_leads": lambda self: [uno.parse_card("G1")],
    }
    hands, moves = ("W+4 R1", "B1", "G1"), ["0 play W+4 red"]
    state = after_effects([plugin.Ask(1, phase)], hands=hands, moves=moves, members=members)
    assert not state.challengeable and not plugin.playable_cards(state, 2)
    assert len(state.apply("host penalize 1 cards=1").hands[1]) == 2


def test_a_race_goes_on_from_the_player_whoever_answered_last():
    members = {
        "offer_choices": lambda self, seat: {
            Choice(seat, "nod"): [plugin.Ask(2, "next")][: seat == 1]
        }
    }
    state = after_effects(
        [plugin.AskAll("vote")], members=members, moves=["0 play R1", "0 nod", "1 nod", "2 nod"]
    )
    assert (state.phase, checked(state, "2 nod").turn) == ("next", 1)


def test_a_question_after_a_race_is_kept():
    members = {"offer_choices": lambda self, seat: {Choice(seat, "ok"): []}}
    effects = [plugin.AskAll("vote"), plugin.Ask(2, "last")]
    state = after_effects(effects, members=members, moves=["0 play R1", "0 ok", "1 ok", "2 ok"])
    assert state.phase == "last"


def test_an_offer_for_another_seat_is_refused():
    members = {"offer_choices": lambda self: {Choice(0, "ok"): []}}
    with pytest.raises(uno.PluginError, match="asked what seat 1 may do"):
        after_effects([plugin.Ask(1, "ask")], members=members)


def test_a_wild_that_names_no_colour_leaves_it_to_be_named():
    kind = variant(add_cards=lambda self: [plugin.Face("WX", 1, 0, names_color=False)])
    state = checked(position("WX R1", "B1", "G1", rules=rules(kind)), "0 play WX")
    assert (state.phase, state.waiting) == ("choose_color", (0,))
    assert checked(state, "0 color blue").turn == 1
