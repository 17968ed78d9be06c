"""The effects and answers that no bundled house rule uses, shown on rules made for the purpose."""

from typing import Annotated

import attrs
import pytest

import uno_rules as uno
from helpers import position, rules
from uno_rules import plugin, testing
from uno_rules.plugin import Choice, Public, SeenBy, Variant, hookimpl


def doing(*effects, hook="on_play"):
    method = hookimpl(specname=hook)(lambda self: effects)
    return attrs.frozen(type("Doing", (Variant,), {"answer": method}))


def after_a_play(*variants, hands=("R1 R2", "B1 B2", "G1 G2", "Y1 Y2"), moves=(), **config):
    state = position(*hands, rules=rules(*variants, **config))
    for move in map(uno.parse_action, [f"0 play {hands[0].split()[0]}", *moves]):
        before, state = state, state.apply(move)
        testing.check_transition(before, move, state)
    return state


@pytest.mark.parametrize(
    ("effects", "wanted"),
    [
        ([plugin.SkipSeats(2)], {"turn": 3}),
        ([plugin.SkipSeats(9)], {"turn": 0}),
        ([plugin.SkipSeats(), plugin.SkipSeats()], {"turn": 3}),
        ([plugin.ReverseDirection()], {"turn": 3, "direction": -1}),
        (
            [plugin.AddPenalty(3), plugin.AddPenalty(3), plugin.SkipSeats()],
            {"turn": 1, "penalty": 6},
        ),
        ([plugin.AddPenalty(0)], {"penalty": 0, "penalty_card": None}),
        ([plugin.MakeDraw(0, 1)], {"exposed": None}),
        ([plugin.MakeDraw(0, 0), plugin.MakeDraw(1, 1000)], {"exposed": 0, "supply": 0}),
        ([plugin.MoveHands({0: 0})], {"exposed": 0}),
        ([plugin.KnockOut(0)], {"turn": 1, "active": (1, 2, 3), "exposed": None}),
        ([plugin.KnockOut(1)], {"turn": 2, "seats": (0, 1, 2, 3)}),
        ([*map(plugin.KnockOut, range(4))], {"round_winner": 3, "active": (3,)}),
    ],
    ids=str,
)
def test_each_effect(effects, wanted):
    state = after_a_play(doing(*effects))
    assert {name: getattr(state, name) for name in wanted} == wanted


def test_a_drawn_card_does_not_follow_its_hand_to_another_seat():
    table = rules(doing(plugin.MoveHands({0: 1, 1: 0}), hook="after_action"), after_draw="may_play")
    state = position("G1", "B1", rules=table, draw="R9", moves=["0 draw"])
    assert state.legal_actions() == (uno.Pass(0),)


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


@attrs.frozen
class Pink(Variant):
    @hookimpl
    def add_cards(self):
        yield plugin.Face("pink:3", 2, 3)
        yield plugin.Face("R+6", 2, 20, penalty=6)
        yield plugin.Face("RALL", 2, 30, skips=9)


def test_a_variant_adds_colours_and_cards_that_work_with_the_rest():
    table = rules(Pink, "stacking")
    state = position("pink:3 R+6 W", "pink:3 R+2 G1", rules=table)
    assert uno.Play(0, "W", "pink") in state.legal_actions()
    assert state.apply("0 play pink:3").color == "pink"
    assert state.apply("0 play R+6").apply("1 play R+2").penalty == 8
    assert position("RALL R1", "G1", "G2", rules=table, moves=["0 play RALL"]).turn == 0


@attrs.frozen
class Notes:
    owner: Public[int] = 1
    hint: Annotated[str, SeenBy("owner")] = "yours"
    secret: uno.Card | None = None


@attrs.frozen
class Noted(plugin.Event):
    seat: Public[int]
    added_later: int = attrs.field(validator=attrs.validators.instance_of(int))


@attrs.frozen
class Undeclared(plugin.Event):
    seat: int


@attrs.frozen
class Spy(Variant):
    memory = Notes

    @hookimpl
    def after_action(self, table):
        return [plugin.Remember(Notes(secret=table.draw_pile[0])), Noted(0, 5), Undeclared(0)]


def test_memory_and_events_are_private_until_declared():
    state = after_a_play(Spy)
    assert state.recall(Notes).secret is state.draw_pile[0]
    assert state.view(0).memory == state.view(None).memory == {"spy": {"owner": 1}}
    assert state.view(1).to_dict()["memory"] == {"spy": {"owner": 1, "hint": "yours"}}
    assert state.events[-2:] == (Noted(0, 5), Undeclared(0))
    assert state.view(0).to_dict()["events"][-1] == {
        "type": "noted",
        "seat": 0,
        "added_later": None,
    }
    assert state.view(0).events[-1].describe() == "Noted: seat 0."
    assert uno.loads(uno.dumps(state), plugins=[Spy]) == state


def test_memory_is_kept_after_the_round_has_ended():
    state = after_a_play(Spy, hands=("R1", "B1"))
    assert state.phase == "round_over" and state.recall(Notes).secret is state.draw_pile[0]


@pytest.mark.parametrize("memory", [Notes(owner="one"), Notes(secret="R1"), Undeclared(0)])
def test_memory_that_could_not_be_saved_is_refused(memory):
    variant = doing(plugin.Remember(memory))
    variant.memory = Notes
    with pytest.raises(uno.PluginError, match="'doing' returned"):
        after_a_play(variant)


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


@pytest.mark.parametrize(("hand", "playable"), [("R1", 0), ("R1 G2", 1), ("R1 G2 G4", 0)])
def test_a_card_that_is_legal_only_with_the_call_is_playable(hand, playable):
    def veto(self, action: uno.Play):
        return None if action.uno else plugin.Refusal("quiet", "call")

    table = rules(attrs.frozen(type("Loud", (Variant,), {"veto": hookimpl(veto)})))
    assert len(plugin.playable_cards(position(hand, "B1", rules=table), 0)) == playable


def test_extra_leads_are_asked_in_phases_with_plays_alone():
    table = rules(
        doing(uno.parse_card("G1"), hook="extra_leads"), "seven_zero", after_draw="may_play"
    )
    state = position("R7 Y1 Y2", "G1 B1 B2", rules=table, draw="Y4")
    assert plugin.playable_cards(state, 1)
    for move in ("0 draw", "0 play R7"):
        assert not plugin.playable_cards(state.apply(move), 1)


def test_a_penalty_waits_while_a_question_is_open():
    state = after_a_play(
        Toll, hands=("R1 W+4 R2", "B1", "G1"), moves=["1 skip", "2 skip", "0 play W+4 red"]
    )
    assert (state.phase, state.penalty, state.challengeable) == ("toll", 4, False)
    state = state.apply("1 skip").apply("2 skip")
    assert (state.turn, state.penalty, state.challengeable) == (1, 4, True)


def test_an_event_is_still_told_after_effects_have_ended_the_round():
    state = after_a_play(
        doing(plugin.KnockOut(1), plugin.MakeDraw(0, 1), Undeclared(0)), hands=("R1 R2", "B1")
    )
    assert (state.events[-1], len(state.hands[0])) == (Undeclared(0), 1)


@pytest.mark.parametrize(("movers", "drawn"), [((0, 2), 1), ((1, 2), 0), ((0, 1), 0)])
def test_drawn_cards_lapse_only_with_their_own_hand(movers, drawn):
    swap = plugin.MoveHands(dict(zip(movers, reversed(movers), strict=True)))
    table = rules(doing(swap, hook="after_action"), after_draw="may_play")
    assert len(position("G1", "B1", "Y1", rules=table, turn=1, moves=["1 draw"]).drawn) == drawn


def test_a_draw_from_an_empty_supply_shuffles_nothing():
    state = after_a_play(doing(plugin.MakeDraw(1, 1000), plugin.MakeDraw(2, 1)))
    assert [it.count for it in state.events if isinstance(it, uno.events.Reshuffled)] == [1]


def test_extra_points_add_to_the_cards():
    variant = attrs.frozen(type("Tip", (Variant,), {"extra_points": hookimpl(lambda self: 3)}))
    assert after_a_play(variant, hands=("R1", "B1", "G7")).scores == (14, 0, 0)


def test_a_variant_cannot_write_anothers_memory():
    for name in ("a_thief", "thief"):
        thief = doing(plugin.Remember(Notes()))
        thief.name = name
        with pytest.raises(uno.PluginError, match="declares no `memory` class"):
            after_a_play(thief, Spy)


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


def test_a_card_is_playable_if_any_colour_escapes_the_veto():
    table = rules(Ban, variants={"ban": {"verb": "red"}})
    assert plugin.playable_cards(position("W G1", "B1", rules=table), 0) == (uno.parse_card("W"),)
    assert plugin.playable_cards(position("W G1", "B1", rules=table), 5) == ()
