"""Finer points of the engine and the editions' decks, as quick examples."""

from collections import Counter
from contextlib import nullcontext

import attrs
import pytest

import uno_rules as uno
from helpers import BUNDLED, EDITIONS, checked, position, rules, variant
from uno_rules import plugin
from uno_rules._engine.listing import list_actions
from uno_rules.plugin import Choice
from uno_rules.testing._examples import example_start

FLIP, NO_MERCY = rules(preset="flip"), rules(preset="no_mercy")
NUMBERS = {str(number): (2, number, 0) for number in range(1, 10)}
# Copies in each colour, points and penalty.
DECKS = {
    "light": NUMBERS
    | {"S": (2, 20, 0), "R": (2, 20, 0), "+1": (2, 10, 1), "FLIP": (2, 20, 0)}
    | {"W": (4, 40, 0), "W+2": (4, 50, 2)},
    "dark": NUMBERS
    | {"SALL": (2, 30, 0), "R": (2, 20, 0), "+5": (2, 20, 5), "FLIP": (2, 20, 0)}
    | {"W": (4, 40, 0), "WCOLOR": (4, 60, 1)},
    "no_mercy": NUMBERS
    | {"0": (2, 0, 0), "S": (3, 20, 0), "R": (3, 20, 0), "+2": (3, 20, 2), "+4": (2, 20, 4)}
    | {"SALL": (2, 20, 0), "DISCARD": (3, 20, 0), "WROULETTE": (8, 50, 0)}
    | {"WR+4": (8, 50, 4), "W+6": (4, 50, 6), "W+10": (4, 50, 10)},
}
TRAITS = {
    "skips": {"light": "S", "dark": "SALL", "no_mercy": "S SALL"},
    "reverses": {"light": "R", "dark": "R", "no_mercy": "R WR+4"},
    "challengeable": {"light": "W+2", "dark": "WCOLOR", "no_mercy": ""},
    "alone": {"light": "", "dark": "WCOLOR", "no_mercy": "DISCARD WROULETTE"},
}
STATES = {
    "light": lambda: position("R1", "B1", rules=FLIP),
    "dark": lambda: position("RFLIP R1", "B1", rules=FLIP, moves=["0 play RFLIP"]),
    "no_mercy": lambda: position("R1", "B1", rules=NO_MERCY),
}


@pytest.mark.parametrize("name", DECKS)
def test_an_editions_deck(name):
    state = STATES[name]()
    faces = {state.rules.faces[card]: copies for card, copies in Counter(state.deck).items()}
    found = {(it.card.rank, (copies, it.points, it.penalty)) for it, copies in faces.items()}
    assert found == set(DECKS[name].items()) and len(state.colors) == 4
    for trait, ranks in TRAITS.items():
        assert {it.card.rank for it in faces if getattr(it, trait)} == set(ranks[name].split())


def test_the_editions_presets():
    wanted = rules(preset="classic").to_dict() | {"preset": "no_mercy", "max_players": 6}
    wanted |= {"opening_card": "number", "last_penalty": False, "target_score": 1000}
    found = NO_MERCY.to_dict()
    assert found | {"deck": "classic", "variants": {}} == wanted
    assert found["variants"]["draw_until_playable"] == {
        "decline": "never",
        "limit": None,
        "voluntary": True,
    }
    assert (
        found["variants"]["seven_zero"]["must_swap"],
        found["variants"]["hand_limit"]["cards"],
    ) == (True, 25)


@pytest.mark.parametrize(
    ("config", "barred"),
    [
        ({"preset": "flip"}, "RFLIP W+2"),
        ({"preset": "no_mercy", "opening_card": "any"}, "WROULETTE W+6"),
    ],
)
def test_cards_that_never_open(config, barred):
    state = uno.new_game(
        rules(hand_size=1, **config), first=0, deck_top=f"R1 R2 {barred} G4", seed=1
    )
    assert str(state.top) == "G4" and " ".join(map(str, state.draw_pile[-2:])) == barred


def test_wild_draw_colour_draws_until_the_colour_comes():
    start = position("RFLIP G1/pink:2", "B1/WCOLOR B2/teal:2", rules=FLIP, top="R5/pink:8")
    before = checked(start, "0 play RFLIP", "1 play WCOLOR color=teal")
    run = [card.color for card in before.draw_pile].index("teal") + 1
    assert run > 1 and len(checked(before, "0 draw").hands[0]) == 1 + run
    assert len(checked(before, "0 challenge").hands[0]) == 1 + run + 2
    plus_five = position("RFLIP G1", "B1/pink:+5 B2", rules=FLIP, top="R5/pink:8")
    assert len(checked(plus_five, "0 play RFLIP", "1 play pink:+5", "0 draw").hands[0]) == 6


def test_of_equal_cards_the_first_is_played_and_after_a_draw_the_drawn_one():
    start = position("R1/pink:1 R1/pink:2", "B1", rules=rules("draw_until_playable", preset="flip"))
    assert str(checked(start, "0 play R1").backs.hands[0][0]) == "pink:2"
    start = position("R1/pink:1 G2/pink:4", "B1", rules=FLIP, draw="R1/pink:2")
    assert list(map(str, checked(start, "0 draw", "0 play R1").backs.hands[0])) == [
        "pink:1",
        "pink:4",
    ]


def test_a_roulette_is_drawn_in_the_sight_of_all():
    start = position("WROULETTE G1", "B1", rules=NO_MERCY, draw="G7")
    told = checked(start, "0 play WROULETTE", "1 color green").view(None).events
    assert uno.events.Shown(1, (uno.parse_card("G7"),)) in told


def after(
    effects, hook="on_play", hands=("R1 R2 R4", "B1 B2", "G1 G2"), moves=("0 play R1",), **more
):
    config, members = more.pop("config", {}), more.pop("members", {})
    kind = variant(**{hook: lambda self: effects}, **members)
    return checked(position(*hands, rules=rules(kind, **config), **more), *moves)


def texts(cards):
    return " ".join(map(str, cards))


@pytest.mark.parametrize(
    ("move", "hands", "discards", "told"),
    [
        (("B2", 1, 2), "R2 R4|B1|G1 G2 B2", "Y9 R3 R1", ["CardsMoved"]),
        (("B2", 1, "discard_pile"), "R2 R4|B1|G1 G2", "Y9 R3 B2 R1", ["Discarded"]),
        (("Y9", "discard_pile", 1), "R2 R4|B1 B2 Y9|G1 G2", "R3 R1", ["CardsMoved", "Shown"]),
        (("Y8", "draw_pile", 0), "R2 R4 Y8|B1 B2|G1 G2", "Y9 R3 R1", ["CardsMoved"]),
        (("B2", 1, "draw_pile"), "R2 R4|B1|G1 G2", "Y9 R3 R1", ["CardsMoved"]),
        (("B1", 1, 1), "R2 R4|B1 B2|G1 G2", "Y9 R3 R1", []),
        (("", 2, 1), "R2 R4|B1 B2|G1 G2", "Y9 R3 R1", []),
    ],
)
def test_moving_cards(move, hands, discards, told):
    state = after([plugin.MoveCards(*move)], discard="Y9", draw="Y8")
    assert ("|".join(map(texts, state.hands)), texts(state.discard_pile)) == (hands, discards)
    assert [type(it).__name__ for it in state.events[1:]] == told


@pytest.mark.parametrize(
    "effect",
    [
        plugin.MoveCards("R1", "discard_pile", 0),
        plugin.MoveCards("B1 B1", 1, 0),
        plugin.MoveCards("B1", 1, 3),
        plugin.SetColor("pink"),
        plugin.MakeDraw(1, 0, until_color="pink"),
        plugin.SetTurn(-1),
        plugin.EndRound(3),
        plugin.EndMatch([3]),
    ],
    ids=str,
)
def test_a_faulty_effect_is_named(effect):
    with pytest.raises(uno.PluginError, match="'sample' returned"):
        after([effect])


@pytest.mark.parametrize("preset", ["classic", "flip"])
@pytest.mark.parametrize(("taken", "drawn"), [("G1", "R9"), ("R9", "")])
def test_a_drawn_card_stays_drawn_while_it_is_held(preset, taken, drawn):
    state = after(
        [plugin.MoveCards(taken, 0, 1)],
        "after_action",
        hands=("G1 G2", "B1"),
        moves=["0 draw"],
        draw="R9",
        config={"preset": preset},
    )
    assert texts(state.drawn) == drawn


@pytest.mark.parametrize(
    ("effects", "wanted"),
    [
        ([plugin.MoveCards("B1", 1, 0)], {"exposed": None}),
        ([plugin.MoveCards("B1", 1, 2)], {"exposed": 0}),
        ([plugin.MakeDraw(0, 0, until_color="red")], {"exposed": None}),
        ([plugin.MakeDraw(1, 1)], {"exposed": 0}),
        ([plugin.SetColor("blue")], {"color": "blue", "phase": "turn"}),
        ([plugin.SetTurn(2), plugin.SkipSeats()], {"turn": 0}),
        ([plugin.SetTurn(1), plugin.KnockOut(1)], {"turn": 2}),
        ([plugin.KnockOut(1), plugin.MakeDraw(1, 1), plugin.RemoveSeat(1)], {"seats": (0, 2)}),
        ([plugin.KnockOut(1), plugin.EndRound(1)], {"round_winner": 1}),
        (
            [plugin.EndRound(None), plugin.MakeDraw(1, 5)],
            {"round_winner": None, "scores": (0, 0, 0)},
        ),
        ([plugin.EndRound(2), plugin.EndMatch()], {"winners": (2,)}),
        (
            [plugin.EndMatch([2, 1, 2]), plugin.RemoveSeat(1)],
            {"winners": (1, 2), "seats": (0, 1, 2)},
        ),
        ([plugin.EndMatch()], {"winners": (0,)}),
        ([plugin.TakePlace(2), plugin.TakePlace(1)], {"places": (2, 1), "round_winner": 2}),
        ([plugin.TakePlace(2), plugin.KnockOut(1)], {"round_winner": 2}),
        ([plugin.TakePlace(2), plugin.RemoveSeat(1)], {"round_winner": 2}),
        ([plugin.AddPenalty(3)], {"penalty": 3, "penalty_step": 3}),
    ],
    ids=str,
)
def test_each_newer_effect(effects, wanted):
    state = after(effects, hands=("R1 R2", "B1 B2", "G1 G2"))
    assert {name: getattr(state, name) for name in wanted} == wanted


def test_setting_the_turn_after_it_has_moved_on():
    state = after(
        [plugin.SetTurn(2)], "after_action", hands=("W+4 R1", "B1", "G1"), moves=["0 play W+4 red"]
    )
    assert (state.turn, state.penalty, state.challengeable) == (2, 4, False)
    for seat, phase in ((1, "drawn"), (0, "turn"), (2, "turn")):
        state = after(
            [plugin.SetTurn(seat)],
            "after_action",
            moves=["1 draw"],
            turn=1,
            config={"preset": "classic"},
        )
        assert (state.turn, state.phase) == (seat, phase)


def test_nobody_challenges_their_own_play():
    for seat in (0, 1, 2):
        hands = ("B1", "W+4 R1", "G1")
        state = after([plugin.SetTurn(seat)], hands=hands, turn=1, moves=["1 play W+4 red"])
        assert state.challengeable == (seat != 1)


def test_a_question_to_all_waits_for_all():
    members = {"offer_choices": lambda self, seat: {Choice(seat, "nod"): []}}
    state = after([plugin.AskAll("vote")], members=members, moves=["0 play R1", "2 nod", "0 nod"])
    assert (state.waiting, state.ply) == ((1,), 1)
    assert (checked(state, "1 nod").phase, checked(state, "1 nod").ply) == ("turn", 2)


def test_an_answer_that_ends_the_round_counts():
    members = {"offer_choices": lambda self, seat: {Choice(seat, "win"): [plugin.EndRound(seat)]}}
    state = after([plugin.AskAll("vote")], members=members, moves=["0 play R1", "2 win"])
    assert (state.round_winner, state.ply) == (2, 2)


def test_an_unasked_action_counts_if_it_moves_the_turn():
    grab = variant(offer_actions=lambda self, seat: {Choice(seat, "grab"): [plugin.SetTurn(seat)]})
    start = position("R1", "B1", "G1", rules=rules(grab), turn=1)
    assert [checked(start, f"{seat} grab").ply for seat in range(3)] == [1, 0, 1]


def test_a_modest_list_keeps_the_largest_play_for_each_last_card():
    state = position("R5 G5 B5 Y1 Y2", "B1", rules=rules("multi_play"))
    plays = [texts(it.cards) for it in list_actions(state, 0, largest_only=True)[:-1]]
    assert plays == ["R5", "R5 G5 B5", "R5 B5 G5"]


def listing(*plays):
    """A rule that offers these plays to a seat that leads R1."""

    def extra_plays(self, first):
        return [list(map(uno.parse_card, it.split())) for it in plays if str(first) == "R1"]

    return variant(extra_plays=extra_plays)


@pytest.mark.parametrize(
    ("hand", "wanted"), [("R1 G2 W", [4, 0]), ("R1 G2 W B9", [8, 4]), ("R1 G2 W B9 B8", [4, 0])]
)
def test_a_listed_play_names_a_colour_for_its_last_card_and_may_call(hand, wanted):
    legal = position(hand, "B1", rules=rules(listing("R1 G2 W"))).legal_actions()
    long = [it for it in legal if len(getattr(it, "cards", ())) == 3]
    assert [len(long), sum(it.uno for it in long)] == wanted


def test_a_listed_play_holds_no_card_that_goes_alone_and_is_listed_once():
    table = rules(listing("R1 RDISCARD", "R1 G1"), "multi_play", preset="no_mercy")
    legal = position("R1 G1 RDISCARD B9 B8", "B1", rules=table).legal_actions()
    assert [str(it) for it in legal if len(getattr(it, "cards", ())) == 2] == ["0 play R1 G1"]


@pytest.mark.parametrize("play", ["R1", "G1 R2", "R1 R9", "R1 R9 R2", "R1 R2 R2"])
def test_a_listed_play_must_be_made_of_the_cards_at_hand(play):
    kind = listing(play)
    with pytest.raises(uno.PluginError, match="lists the play"):
        position("R1 G1 R2", "B1", rules=rules(kind), top="Y1").legal_actions()


@pytest.mark.parametrize("owner", [-1, 2])
def test_cards_on_show_must_be_a_seats(owner):
    with pytest.raises(uno.PluginError, match="of no seat"):
        position("R1", "B1", rules=rules(variant(visible_cards=lambda self: {owner: []}))).view(0)


def test_one_of_two_equal_cards_is_on_show():
    kind = variant(visible_cards=lambda self, table: {1: table.hands[1][:1]})
    assert texts(position("R1", "BS B1 BS", rules=rules(kind)).view(0).shown[1]) == "BS"


@pytest.mark.parametrize(("partners", "seen"), [(False, [1, 0, 0, 1]), (True, [1, 0, 1, 1])])
def test_open_hands(partners, seen):
    table = rules(variants={"teams": True, "open_hands": {"partners": partners}})
    state = position("R1 R2 R4", "B1 B2 B4", "G1 G2 G4", "Y1 Y2", rules=table)
    assert [hand is not None for hand in state.view(0).hands] == seen
    assert [hand is not None for hand in state.view(None).hands] == [0, 0, 0, 1]


@pytest.mark.parametrize(
    "result", [plugin.RoundResult(5, {}), plugin.RoundResult(0, {}, places=[1, 1])]
)
def test_a_rounds_result_must_fit_the_table(result):
    with pytest.raises(uno.PluginError, match="only seats at the table"):
        position(
            "R1", "B1", rules=rules(variant(score_round=lambda self: result)), moves=["0 play R1"]
        )


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("play wild blue", "card_not_held", "there is no card WILD in this game; did you mean W?"),
        ("play W bleu", "card_not_held", "there is no card BLEU in this game; did you mean blue?"),
        ("play RXYZ", "card_not_held", "there is no card RXYZ in this game"),
        ("drwa", "wrong_phase", "there is no action 'drwa' now; did you mean 'draw'?"),
        ("red 5", "unknown_seat", "there is no action 'red' now; the verbs are play, draw, pass"),
    ],
)
def test_the_strict_notation_gives_hints_under_its_old_codes(text, code, message):
    with pytest.raises(uno.IllegalAction) as error:
        position("W R5", "B1").apply(uno.parse_action(text, seat=0))
    assert error.value.code == code and str(error.value).startswith(message)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("0 swpa 1", "did you mean 'swap'"),
        ("0 swap 0", "not on offer"),
        ("1 keep", "is on turn"),
        ("5 drwa", "not in play"),
    ],
)
def test_hints_while_a_question_is_open(move, message):
    with pytest.raises(uno.IllegalAction, match=message):
        position("R7 R1", "B1", rules=rules("seven_zero"), moves=["0 play R7", move])


@pytest.mark.parametrize("name", [*BUNDLED, *EDITIONS])
def test_a_bundled_example_plays_as_written(name):
    table = rules(preset=name) if name in EDITIONS else rules(name)
    kind = type(table.edition or table.variants[0])
    state = example_start(kind, kind.example)
    for move in kind.example.moves:
        try:
            state = state.apply(move)
        except uno.IllegalAction as refusal:
            assert refusal.code in kind.refusals


def test_revenge_neither_doubles_nor_is_caused_by_wild_draw_colour():
    hands = "RFLIP G1/teal:+5 G2/WCOLOR G4", "B1/WCOLOR B2 B4", "Y1 Y2 Y4"
    start = checked(
        position(*hands, rules=rules("revenge", preset="flip"), top="R5/teal:+5"), "0 play RFLIP"
    )
    assert checked(start, "1 play WCOLOR color=teal").penalty == 1
    assert checked(start, "1 play WCOLOR color=teal", "2 draw", "0 play teal:+5").penalty == 5


def test_a_skip_in_no_mercy_skips_one():
    assert checked(position("RS G1", "B1", "Y1", "Y2", rules=NO_MERCY), "0 play RS").turn == 2


def test_a_hand_below_the_mark_is_open_too():
    assert position("R1 R2 R4", "B1", rules=rules("open_hands")).view(0).hands[1]


@attrs.frozen
class Tally:
    count: int = 0


@attrs.frozen
class Other:
    count: int = 7


def test_a_variant_that_shares_a_memory_class_can_recall_a_third_ones():
    def on_play(self, table):
        return [plugin.Remember(Tally(table.recall(Other).count + table.recall(Tally).count))]

    kinds = [variant(name, memory=Tally, on_play=on_play) for name in ("Ay", "Em", "Zed")]
    others = [variant(name, memory=Other) for name in ("Bee", "Yew")]
    for other in others:
        state = checked(position("R1 R2", "B1", rules=rules(*kinds, other)), "0 play R1")
        assert [state.recall(Tally, it.name).count for it in kinds] == [7, 7, 7]


@pytest.mark.parametrize(
    ("move", "code", "message"),
    [
        ("0 play R5 G5 B5", "bad_combination", "a play holds at most 2 cards"),
        ("0 play R5 R6", "bad_combination", "R6 cannot follow R5 in one play"),
        ("0 play R5 R5", "card_not_held", "seat 0 does not hold 2 of R5"),
        ("0 play R5 G5 Y5", "card_not_held", "seat 0 does not hold Y5"),
        ("0 play RDISCARD R5", "bad_combination", "RDISCARD must be played alone"),
        (
            "0 play W+6 color=pink",
            "bad_color",
            "W+6 must name red, yellow, green or blue, not pink",
        ),
        ("0 color red", "wrong_phase", "phase 'turn' has no action 'color'"),
        ("0 catch 0", "nothing_to_catch", "seat 0 cannot catch itself"),
        ("1 catch 0", "nothing_to_catch", "seat 0 is not open to a catch"),
        ("0 catch 1", "nothing_to_catch", "seat 1 is not open to a catch"),
        ("1 catch 1", "nothing_to_catch", "seat 1 cannot catch itself"),
        ("99 join", "cannot_join", "seat 99 cannot join: the next unused seat is 2"),
        ("100 join", "cannot_join", "seat 100 cannot join: seat numbers end at 99"),
    ],
)
def test_the_words_of_a_refusal(move, code, message):
    table = rules(preset="no_mercy", variants={"multi_play": {"max_cards": 2}, "runs": True})
    with pytest.raises(uno.IllegalAction) as error:
        position("R5 G5 B5 R6 RDISCARD W+6", "B1", rules=table).apply(move)
    assert (error.value.code, str(error.value)) == (code, message)


def test_no_hint_after_the_match():
    with pytest.raises(uno.IllegalAction, match="the match is over"):
        position("R1", "B1", moves=["host end", "0 drwa"])


def test_a_wild_that_names_no_colour_leaves_it_to_be_named():
    kind = variant(add_cards=lambda self: [plugin.Face("WX", 1, 0, names_color=False)])
    state = checked(position("WX R1", "B1", "G1", rules=rules(kind)), "0 play WX")
    assert (state.phase, state.waiting) == ("choose_color", (0,))
    assert checked(state, "0 color blue").turn == 1


def test_a_colour_set_at_the_deal_settles_an_opening_wild():
    kind = variant(on_deal=lambda self: [plugin.SetColor("green")])
    state = uno.new_game(rules(kind, preset="classic", hand_size=1), first=1, deck_top="R1 R2 W")
    assert (state.phase, state.color, state.turn) == ("turn", "green", 1)


def test_hands_that_are_emptied_without_end():
    def on_empty_hand(self, table, seat):
        return [plugin.MoveCards(table.hands[1 - seat], 1 - seat, seat)]

    with pytest.raises(uno.PluginError, match="without end"):
        checked(
            position("R1", "B1", rules=rules(variant(on_empty_hand=on_empty_hand))), "0 play R1"
        )


@pytest.mark.parametrize(("last_card", "sizes"), [("R+2", [0, 3, 1]), ("R+2 R1", [1, 0, 2])])
def test_only_a_last_card_leaves_its_penalty_to_be_drawn(last_card, sizes):
    state = after(
        [plugin.MoveCards("B1", 1, 2)], hands=(last_card, "B1", "G1"), moves=["0 play R+2"]
    )
    assert list(map(len, state.hands)) == sizes


def test_wild_draw_colour_answers_no_penalty_but_other_cards_do():
    hands = "RFLIP G1/WCOLOR G2/pink:+5 G4/teal:1", "B1/teal:+5 B2 B4"
    start = position(*hands, rules=rules("stacking", preset="flip"), top="R5/teal:8")
    state = checked(start, "0 play RFLIP", "1 play teal:+5")
    assert list(map(str, state.legal_actions())) == ["0 play pink:+5", "0 draw"]


@pytest.mark.parametrize("mode", ["challenge", "free"])
def test_only_strict_forbids_a_bluff(mode):
    state = position("W+4 R1 R2", "B1", rules=rules(wild_draw_four=mode))
    assert uno.Play(0, "W+4", "red") in state.legal_actions()


@pytest.mark.parametrize("phase", ["ask", "vote"])
def test_nothing_else_is_open_during_a_question(phase):
    members = {
        "offer_choices": lambda self, seat: {Choice(seat, "ok"): []},
        "extra_leads": lambda self: [uno.parse_card("G1")],
    }
    hands, moves = ("W+4 R1", "B1", "G1"), ["0 play W+4 red"]
    state = after([plugin.Ask(1, phase)], hands=hands, moves=moves, members=members)
    assert not state.challengeable and not plugin.playable_cards(state, 2)
    assert len(state.apply("host penalize 1 cards=1").hands[1]) == 2


@pytest.mark.parametrize("moves", [["0 draw"], ["0 play R7"]])
def test_a_join_needs_cards_in_every_phase_of_a_round(moves):
    table = rules("seven_zero", deck={"R7": 4, "R3": 3}, hand_size=2, after_draw="may_play")
    state = position("R7 R7 R3", "R7 R7", rules=table, moves=moves)
    with pytest.raises(uno.IllegalAction, match="too few cards"):
        checked(state, "host penalize 1 cards=1", "2 join")


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        (["0 play R5 R5 Y5"], "does not hold 2 of R5"),
        (["0 draw", "0 play R5 G5"], "this turn, not R5"),
        (["0 play R5 G5 B1"], "^B1 cannot follow R5"),
    ],
)
def test_a_refusal_names_the_first_card_at_fault(moves, message):
    with pytest.raises(uno.IllegalAction, match=message):
        position(
            "R5 G5 B1", "B2", rules=rules("multi_play", preset="classic"), draw="B9", moves=moves
        )


def test_what_is_no_action():
    with pytest.raises(uno.NotationError, match="5 is not an action"):
        position("R1", "B1").apply(5)


def test_a_match_that_ends_on_the_target_has_not_ended_early():
    assert '"ended_early":false' in uno.dumps(
        position("R1", "W", scores=[499, 0], moves=["0 play R1"])
    )


@pytest.mark.parametrize(
    ("top", "move", "phase"), [("W", "2 join", "turn"), ("R3", "1 draw", "drawn")]
)
def test_a_colour_set_later_ends_only_the_wait_for_one(top, move, phase):
    table = rules(
        variant(after_action=lambda self: [plugin.SetColor("green")]), preset="classic", hand_size=1
    )
    state = checked(uno.new_game(table, first=1, deck_top=f"R1 R2 {top}"), move)
    assert (state.phase, state.color) == (phase, "green")


def test_a_colour_set_during_a_question_leaves_it_open():
    setter = variant(after_action=lambda self: [plugin.SetColor("teal")])
    flipped = position("RFLIP G1", "B1", rules=rules(setter, preset="flip"), top="R5/W")
    assert checked(flipped, "0 play RFLIP").phase == "choose_color"


def test_naming_an_inherited_colour_counts_once():
    start = position(
        "RFLIP G1", "B1", "Y1", "Y2", rules=rules("play_on", preset="flip"), top="R5/W"
    )
    start = attrs.evolve(start, ply=1)
    state = checked(start, "0 play RFLIP", "0 leave", "1 color teal")
    assert state.ply == 4


def test_an_early_call_is_listed_and_a_play_of_two_cards_may_call():
    legal = position("R1 G1", "B1", rules=rules(early_call=True)).legal_actions()
    assert list(map(str, legal)) == ["0 play R1", "0 play R1 uno", "0 draw", "0 uno"]


def test_a_forced_draw_is_secret_unless_shown():
    assert [type(it).__name__ for it in after([plugin.MakeDraw(1, 1)]).events] == ["Played", "Drew"]


def test_a_race_goes_on_from_the_player_whoever_answered_last():
    members = {
        "offer_choices": lambda self, seat: {
            Choice(seat, "nod"): [plugin.Ask(2, "next")][: seat == 1]
        }
    }
    state = after(
        [plugin.AskAll("vote")], members=members, moves=["0 play R1", "0 nod", "1 nod", "2 nod"]
    )
    assert (state.phase, checked(state, "2 nod").turn) == ("next", 1)


@pytest.mark.parametrize(
    ("hook", "effect", "counts"),
    [
        ("on_play", plugin.MakeDraw(1, 1000), True),
        ("on_play", plugin.MakeDraw(1, 0), True),
        ("on_play", plugin.MoveCards("B1", 1, 2), True),
        ("on_play", plugin.MoveHands({0: 1, 1: 2}), False),
        ("on_play", plugin.MoveHands({0: 0, 1: 0, 2: 1}), False),
        ("on_play", plugin.KnockOut(4), False),
        ("after_action", plugin.AddPenalty(1), False),
    ],
    ids=str,
)
def test_the_bounds_of_an_effect(hook, effect, counts):
    with nullcontext() if counts else pytest.raises(uno.PluginError):
        assert after([effect], hook).ply == 1


def test_cards_of_a_seat_that_is_out_stay_where_they_are():
    state = after([plugin.KnockOut(1), plugin.MoveCards("B1", 1, 2)])
    assert texts(state.hands[2]) == "G1 G2"


def test_between_rounds_only_some_effects_act():
    late = [plugin.MakeDraw(1, 3), plugin.RemoveSeat(2)]
    state = after(late, "on_round_end", hands=("R1", "B1", "G1"))
    assert (state.seats, len(state.hands[1])) == ((0, 1), 1)


@pytest.mark.parametrize(
    ("taken", "drawn", "backs_left"),
    [
        ("G1", "R9 Y8", ["pink:2", "pink:4"]),
        ("R9", "Y8", None),
        ("G2", "R9 Y8", ["pink:1", "pink:4"]),
    ],
)
@pytest.mark.parametrize("preset", ["classic", "flip"])
def test_several_drawn_cards_keep_their_places(preset, taken, drawn, backs_left):
    def after_action(self, table):
        return [plugin.MoveCards(taken, 0, 1)] if len(table.drawn) == 2 else None

    table = rules(variant(after_action=after_action), "draw_until_playable", preset=preset)
    hand, pile = (
        ("G1/pink:1 G2/pink:2", "R9/pink:3 Y8/pink:4") if preset == "flip" else ("G1 G2", "R9 Y8")
    )
    state = checked(position(hand, "B1", rules=table, draw=pile), "0 draw", "0 draw")
    assert texts(state.drawn) == drawn
    if backs_left and state.backs:
        assert list(map(str, state.apply("0 play R9").backs.hands[0])) == backs_left


def test_a_flip_reverses_both_piles_and_their_backs():
    start = position("RFLIP G1", "B1", rules=FLIP, discard="Y1 Y2")
    state = checked(start, "0 play RFLIP")
    assert (state.draw_pile, state.backs.draw_pile) == (
        start.backs.draw_pile[::-1],
        start.draw_pile[::-1],
    )
    assert (
        texts(state.backs.discard_pile) == "RFLIP R3 Y2 Y1"
        and state.discard_pile[1:] == start.backs.discard_pile[::-1]
    )


@pytest.mark.parametrize(
    ("moves", "scores", "winners"),
    [
        (["0 play R1"], [0, 0, 0, 0], (0,)),
        (["0 play R1", "1 play R2"], [0, 9, 9, 9], (1,)),
        (["0 play R1"], [0, 0, 9, 9], (2,)),
        ([], [9, 0, 9, 9], (0, 2)),
        ([], [0, 0, 0, 9], (3,)),
    ],
)
def test_who_wins_when_the_host_ends_a_round(moves, scores, winners):
    start = position("R1", "R2", "G1", "Y1 Y2", rules=rules("play_on"), scores=scores)
    assert checked(start, *moves, "host end").winners == winners


def test_a_knocked_out_leader_still_wins_an_ended_match():
    state = after([plugin.KnockOut(1)], scores=[0, 9, 0], moves=["0 play R1", "host end"])
    assert state.winners == (1,)


def test_a_leaver_loses_its_place_only_within_the_round():
    start = position("R1", "R2", "R4", "Y1", rules=rules("play_on"))
    assert checked(start, "0 play R1", "1 play R2", "0 leave").places == (1,)
    assert checked(start, "0 play R1", "1 play R2", "1 leave").places == (0,)
    assert checked(start, "0 play R1", "1 play R2", "2 play R4", "1 leave").places == (0, 1, 2, 3)


@pytest.mark.parametrize("leaver", [0, 1, 2, 3])
def test_only_its_own_victim_passes_a_roulette_on(leaver):
    start = position("B2", "WROULETTE G1", "B1", "Y1", rules=NO_MERCY, turn=1)
    assert checked(start, "1 play WROULETTE", f"{leaver} leave").turn == (3 if leaver == 2 else 2)


@pytest.mark.parametrize(
    ("play", "penalty"), [("R1 G+2 B1", 0), ("R1 B1 G+2", 2), ("R1 G+2 Y+2", 2)]
)
def test_only_the_last_card_of_a_listed_play_acts(play, penalty):
    state = checked(
        position("R1 G+2 B1 Y+2 B9", "B2", rules=rules(listing(play))), f"0 play {play}"
    )
    assert state.penalty == penalty


def test_the_first_card_of_a_listed_play_neither_acts_nor_is_spared_the_challenge():
    pairs = variant(extra_plays=lambda self, first, rest: [[first, it] for it in rest])
    start = position("R+2 G1 W+4 B9 B8", "B2", rules=rules(pairs))
    assert checked(start, "0 play R+2 G1").penalty == 0
    assert checked(start, "0 play W+4 R+2").challengeable


def test_a_second_flip_brings_the_light_side_back():
    start = position("RFLIP/pink:1 G1", "B1/pink:FLIP B2", rules=FLIP, top="R5/pink:8")
    state = checked(start, "0 play RFLIP", "1 play pink:FLIP")
    assert state.colors == FLIP.colors and texts(state.hands[1]) == "B2"


def test_any_discard_but_the_top_one_can_be_moved():
    state = after([plugin.MoveCards("R3", "discard_pile", 1)], discard="Y9 Y8")
    assert texts(state.discard_pile) == "Y9 Y8 R1"


@pytest.mark.parametrize(("move", "drawn"), [(("B1", 1, 0), "R9"), (("Y1", 0, 1), "R9")])
@pytest.mark.parametrize("preset", ["classic", "flip"])
def test_other_cards_may_come_and_go_around_a_drawn_one(preset, move, drawn):
    hands, config = ("G1 G2 Y1", "B1 B2 B4 B5"), {"preset": preset}
    state = after(
        [plugin.MoveCards(*move)], "after_action", hands, ["0 draw"], draw="R9", config=config
    )
    assert texts(state.drawn) == drawn


def test_a_card_taken_from_another_hand_is_not_the_drawn_one():
    move, config = plugin.MoveCards("B2", 1, 0), {"preset": "classic"}
    state = after([move], "after_action", ("G1", "B1 B2"), ["0 draw"], draw="R9", config=config)
    assert texts(state.drawn) == "R9"


def test_an_early_call_covers_no_earlier_seat_that_cuts():
    table = rules("jump_in", deck="classic", early_call=True)
    assert (
        checked(position("R3 B2", "R1 G1", rules=table, turn=1), "1 uno", "0 play R3").exposed == 0
    )


def test_a_play_starts_the_count_of_passes_again():
    table = rules(variant(may_pass=lambda self: True))
    state = checked(position("R1 R2", "B1", rules=table), "0 play R1", "1 pass")
    assert state.phase == "turn" and checked(state, "0 pass").phase == "round_over"


def test_ending_the_match_after_a_draw_favours_the_fewest_cards():
    state = position("G1", "B1", rules=rules(preset="classic"), moves=["0 draw", "host end"])
    assert state.winners == (1,)


def test_the_deal_stays_with_its_seat_when_an_earlier_one_leaves():
    state = position("B1", "G1", "R1", "Y1", turn=2, moves=["2 play R1", "0 leave"])
    assert state.turn == 2


def test_only_the_seat_on_turn_calls_early_or_names_a_colour():
    early = position("R1 G1", "B1", "Y1 Y2", rules=rules(early_call=True), turn=1)
    assert not early.legal_actions(0) and uno.CallUno(1) not in early.legal_actions()
    opening = uno.new_game(rules(preset="classic", hand_size=1), first=1, deck_top="R1 R2 W")
    assert not opening.legal_actions(0)


def test_an_earlier_phase_name_is_no_wait_for_a_colour():
    members = {"offer_choices": lambda self, seat: {Choice(seat, "ok"): []}}
    assert after([plugin.Ask(1, "ask")], members=members).legal_actions() == (Choice(1, "ok"),)


def test_an_offer_for_an_earlier_seat_is_refused():
    members = {"offer_choices": lambda self: {Choice(0, "ok"): []}}
    with pytest.raises(uno.PluginError, match="must be seat 1's"):
        after([plugin.Ask(1, "ask")], members=members)


def test_a_question_after_a_race_is_kept():
    members = {"offer_choices": lambda self, seat: {Choice(seat, "ok"): []}}
    effects = [plugin.AskAll("vote"), plugin.Ask(2, "last")]
    state = after(effects, members=members, moves=["0 play R1", "0 ok", "1 ok", "2 ok"])
    assert state.phase == "last"


def test_the_turn_is_set_while_a_colour_or_a_draw_is_open():
    table = rules(
        variant(after_action=lambda self: [plugin.SetTurn(0)]), preset="classic", hand_size=1
    )
    state = checked(uno.new_game(table, first=1, deck_top="R1 R2 W"), "2 join")
    assert (state.turn, state.phase) == (0, "choose_color")
    told = after([plugin.SetTurn(2)], "after_action").events
    assert [type(it).__name__ for it in told] == ["Played"]


@pytest.mark.parametrize(
    ("hook", "moves", "asked"),
    [
        ("after_action", ["host end"], 0),
        ("on_round_end", ["0 play R1", "2 leave", "2 join"], 1),
        ("on_round_end", ["0 play R1", "host end"], 1),
    ],
)
def test_how_often_a_late_hook_is_asked(hook, moves, asked):
    calls = []
    kind = variant(**{hook: lambda self: calls.append(hook)})
    position("R1", "B1", "G1", rules=rules(kind), moves=moves)
    assert len(calls) == asked


def test_on_round_end_is_not_asked_when_the_match_ends():
    kind = variant(on_round_end=lambda self: 1 / 0, after_action=lambda self: None)
    assert position("R1", "W", rules=rules(kind), scores=[499, 0], moves=["0 play R1"]).is_over


def test_cards_of_a_seat_far_beyond_the_table_cannot_be_shown():
    with pytest.raises(uno.PluginError, match="of no seat"):
        position("R1", "B1", rules=rules(variant(visible_cards=lambda self: {5: []}))).view(0)


def test_the_numbers_that_can_start_a_slap():
    (slap,) = (it for it in uno.settings()["variants"] if it["key"] == "slap")
    assert [it["value"] for it in slap["options"][0]["choices"]] == [1, 2, 3, 4, 5, 6, 8, 9]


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
    state = after([plugin.AddPenalty(2)], hands=("R1 R2 R4", "B+2 B1"), config=config)
    assert (uno.Draw(1) in state.legal_actions()) == may_draw


def test_stacking_goes_by_the_last_penalty_card_under_a_deflecting_one():
    table = rules(variants={"stacking": {"mode": "upward"}, "deflect": True})
    moves = ["0 play W+4 red", "1 play RS"]
    assert not plugin.playable_cards(
        position("W+4 G1", "RS B1", "Y+2 Y1", rules=table, moves=moves), 2
    )
