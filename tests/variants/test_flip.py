"""Two-sided cards, and the cards of Flip."""

import attrs

from helpers import checked, position, rules, texts

FLIP = rules(preset="flip")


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


def test_a_second_flip_brings_the_light_side_back():
    start = position("RFLIP/pink:1 G1", "B1/pink:FLIP B2", rules=FLIP, top="R5/pink:8")
    state = checked(start, "0 play RFLIP", "1 play pink:FLIP")
    assert state.colors == FLIP.colors and texts(state.hands[1]) == "B2"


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


def test_revenge_neither_doubles_nor_is_caused_by_wild_draw_colour():
    hands = "RFLIP G1/teal:+5 G2/WCOLOR G4", "B1/WCOLOR B2 B4", "Y1 Y2 Y4"
    start = checked(
        position(*hands, rules=rules("revenge", preset="flip"), top="R5/teal:+5"), "0 play RFLIP"
    )
    assert checked(start, "1 play WCOLOR color=teal").penalty == 1
    assert checked(start, "1 play WCOLOR color=teal", "2 draw", "0 play teal:+5").penalty == 5


def test_wild_draw_colour_answers_no_penalty_but_other_cards_do():
    hands = "RFLIP G1/WCOLOR G2/pink:+5 G4/teal:1", "B1/teal:+5 B2 B4"
    start = position(*hands, rules=rules("stacking", preset="flip"), top="R5/teal:8")
    state = checked(start, "0 play RFLIP", "1 play teal:+5")
    assert list(map(str, state.legal_actions())) == ["0 play pink:+5", "0 draw"]


def test_naming_an_inherited_colour_counts_once():
    start = position(
        "RFLIP G1", "B1", "Y1", "Y2", rules=rules("play_on", preset="flip"), top="R5/W"
    )
    start = attrs.evolve(start, ply=1)
    state = checked(start, "0 play RFLIP", "0 leave", "1 color teal")
    assert state.ply == 4
