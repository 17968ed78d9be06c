"""The codes and messages of refused actions."""

import pytest

import uno_rules as uno
from helpers import position, rules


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
        (
            "0 color red",
            "wrong_phase",
            "'color' is not possible now; seat 0 has to play a card or draw",
        ),
        ("0 catch 0", "nothing_to_catch", "seat 0 can only catch others"),
        ("1 catch 0", "nothing_to_catch", "seat 0 is not open to a catch"),
        ("0 catch 1", "nothing_to_catch", "seat 1 is not open to a catch"),
        ("1 catch 1", "nothing_to_catch", "seat 1 can only catch others"),
        ("99 join", "cannot_join", "seat 99 cannot join: the next unused seat is 2"),
        ("100 join", "cannot_join", "seat 100 cannot join: seat numbers end at 99"),
    ],
)
def test_the_words_of_a_refusal(move, code, message):
    table = rules(preset="no_mercy", variants={"multi_play": {"max_cards": 2}, "runs": True})
    with pytest.raises(uno.IllegalAction) as error:
        position("R5 G5 B5 R6 RDISCARD W+6", "B1", rules=table).apply(move)
    assert (error.value.code, str(error.value)) == (code, message)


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
def test_a_mistyped_action_gets_a_hint(text, code, message):
    with pytest.raises(uno.IllegalAction) as error:
        position("W R5", "B1").apply(uno.parse_action(text, seat=0))
    assert error.value.code == code and str(error.value).startswith(message)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("0 swpa 1", "did you mean 'swap'"),
        ("0 swap 0", "not one of the choices"),
        ("1 keep", "is on turn"),
        ("5 drwa", "not in play"),
    ],
)
def test_hints_while_a_question_is_open(move, message):
    with pytest.raises(uno.IllegalAction, match=message):
        position("R7 R1", "B1", rules=rules("seven_zero"), moves=["0 play R7", move])


def test_no_hint_after_the_match():
    with pytest.raises(uno.IllegalAction, match="the match is over"):
        position("R1", "B1", moves=["host end", "0 drwa"])


def test_a_value_that_is_no_action_is_refused():
    with pytest.raises(uno.NotationError, match="5 is not an action"):
        position("R1", "B1").apply(5)
