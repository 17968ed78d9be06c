"""Questions that a plugin puts to one seat or to all, and actions that it offers."""

import attrs
import pytest
from plugin_helpers import after_a_play, doing

import uno_rules as uno
from helpers import after_effects, checked, position, rules, variant
from uno_rules import plugin, testing
from uno_rules.plugin import Choice, Variant, hookimpl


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


@attrs.frozen
class Toll(Variant):
    """After a 7, each of the next two seats pays a card or skips somebody."""

    @hookimpl
    def on_play(self, play, table):
        first = table.next_seat(play.seat)
        return [plugin.Ask(first, "toll"), plugin.Ask(table.next_seat(first), "toll")]

    @hookimpl
    def offer_choices(self, seat):
        return {
            Choice(seat, "pay", ["n=1"]): [plugin.MakeDraw(seat, 1)],
            Choice(seat, "skip"): [plugin.SkipSeats()],
        }


@pytest.mark.parametrize(
    ("moves", "phase", "turn"),
    [
        ([], "swap", 0),
        (["0 keep"], "toll", 1),
        (["0 keep", "1 pay n=1"], "toll", 2),
        (["0 keep", "1 pay n=1", "2 pay n=1"], "turn", 1),
        (["0 keep", "1 skip", "2 pay n=1"], "turn", 2),
        (["0 leave"], "toll", 1),
        (["1 leave", "0 keep"], "toll", 2),
        (["0 keep", "1 leave", "2 skip"], "turn", 3),
        (["0 keep", "2 leave", "1 pay n=1"], "turn", 1),
    ],
)
def test_questions_queue_up_and_play_goes_on_from_the_player(moves, phase, turn):
    state = after_a_play("seven_zero", Toll, hands=("R7 R2 R4", "B1", "G1", "Y1"), moves=moves)
    assert (state.phase, state.turn) == (phase, turn)
    assert uno.loads(uno.dumps(state), plugins=[Toll]) == state
    testing.check_invariants(state)


def test_the_first_offer_is_the_default_and_its_arguments_are_private():
    state = after_a_play(Toll, hands=("R1 R2 R4", "B1", "G1"))
    assert state.legal_actions() == (Choice(1, "pay", ["n=1"]), Choice(1, "skip"))
    state = state.apply(state.default_action())
    assert [state.view(seat).events[0].args for seat in (1, 2)] == [("n=1",), None]


def test_a_penalty_waits_while_a_question_is_open():
    state = after_a_play(
        Toll, hands=("R1 W+4 R2", "B1", "G1"), moves=["1 skip", "2 skip", "0 play W+4 red"]
    )
    assert (state.phase, state.penalty, state.challengeable) == ("toll", 4, False)
    state = state.apply("1 skip").apply("2 skip")
    assert (state.turn, state.penalty, state.challengeable) == (1, 4, True)


@pytest.mark.parametrize("phase", ["drawn", "Two Words", 5])
def test_a_question_needs_a_phase_of_its_own(phase):
    variant = doing(plugin.Ask(0, phase))
    variant.offer_choices = hookimpl(lambda self: {})
    with pytest.raises(uno.PluginError, match="its phase must be"):
        after_a_play(variant)


def test_a_question_to_a_seat_that_is_then_knocked_out_is_never_put():
    variant = doing(
        plugin.Ask(2, "pick"), plugin.Ask(1, "pick"), plugin.Ask(3, "pick"), plugin.KnockOut(2)
    )
    variant.offer_choices = hookimpl(lambda self, seat: {Choice(seat, "ok"): []})
    assert after_a_play(variant, moves=["1 ok", "3 ok"]).phase == "turn"
