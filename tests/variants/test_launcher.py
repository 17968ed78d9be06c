"""The launcher's luck, and what the table is told of it. Its rules are in `cases/`."""

from collections import Counter

import pytest

import uno_rules as uno
from helpers import position, rules
from uno_house_rules.launcher import Pressed
from uno_rules.bots import sample_state

ALWAYS_THREE = {"launcher": {"chance": 100, "fewest": 3, "most": 3}}


def presses(state):
    """What each press of the last move fired."""
    return [count for it in state.events if isinstance(it, Pressed) for count in it.fired]


def test_presses_fire_as_often_and_as_much_as_the_options_say():
    table = rules(decks=2, uno_penalty=20, variants={"launcher": {"fewest": 2, "most": 4}})
    fired = Counter()
    for seed in range(150):
        caught = position("R1 G1", "B1", rules=table, seed=seed, moves=["0 play R1", "1 catch 0"])
        assert len(caught.hands[0]) == 1 + sum(presses(caught))
        fired.update(presses(caught))
    shares = {count: times / 3000 for count, times in fired.items()}
    assert shares == pytest.approx({0: 0.65, 2: 0.35 / 3, 3: 0.35 / 3, 4: 0.35 / 3}, abs=0.025)


def test_a_seed_always_gives_the_same_presses():
    table = rules("launcher", uno_penalty=12)
    caught = position("R1 G1", "B1", rules=table, seed=1, moves=["0 play R1", "1 catch 0"])
    assert presses(caught) == [0, 6, 6, 0, 0, 0, 0, 1, 0, 3, 0, 0]


def test_two_draws_in_one_move_do_not_share_their_luck():
    table = rules("launcher", challenge_extra=4)
    moves = ["0 play W+4 color=green", "1 challenge"]
    fired = [
        presses(position("W+4 G1 G2", "B1", rules=table, seed=n, moves=moves)) for n in range(9)
    ]
    assert any(it[:4] != it[4:] for it in fired) and {len(it) for it in fired} == {8}


def test_a_view_does_not_foretell_a_press():
    view = position("G1 G2", "B1", rules=rules("launcher")).view(0)
    assert len({presses(sample_state(view, seed=n).apply("0 draw"))[0] for n in range(30)}) > 2


def test_everybody_sees_what_each_press_fires_but_not_the_cards():
    table = rules(variants=ALWAYS_THREE)
    state = position("R+2 G1 G2", "B1", rules=table, moves=["0 play R+2", "1 draw"])
    for seat in (None, 0):
        pressed, drew = state.view(seat).events
        assert (pressed, drew.count, drew.cards) == (Pressed(1, (3, 3)), 6, None)
    assert pressed.describe(["Ann", "Bo"]) == "Bo presses the launcher. Cards fired: 3, 3."


def test_a_press_reports_no_more_cards_than_there_are():
    table = rules(deck={"R1": 3, "G2": 3, "R+2": 1, "R3": 1}, hand_size=1, variants=ALWAYS_THREE)
    state = position("R+2 G2 G2", "G2", rules=table, moves=["0 play R+2", "1 draw"])
    assert presses(state) == [3, 1]


def test_a_penalty_is_told_in_presses():
    state = position("R+2 G1 G2", "R1 B1", rules=rules("launcher"), moves=["0 play R+2"])
    assert "2 presses" in state.events[-1].describe()
    with pytest.raises(uno.IllegalAction, match="2 presses"):
        state.apply("1 play R1")


def test_only_the_extra_of_a_challenged_draw_until_a_colour_is_pressed_for():
    table = rules(preset="flip", variants=ALWAYS_THREE)
    hands = "RFLIP/pink:1 G1/teal:2 G2/teal:3", "B1/WCOLOR B2/teal:9 B4/orange:3"
    moves = ["0 play RFLIP", "1 play WCOLOR color=teal"]
    state = position(*hands, rules=table, top="R3/pink:8", moves=moves)
    drawn, challenged = state.apply("0 draw"), state.apply("0 challenge")
    assert not presses(drawn) and drawn.hands[0][-1].color == "teal"
    assert presses(challenged) == [3, 3] and challenged.hands[0][:-6] == drawn.hands[0]


def test_a_draw_until_a_colour_is_not_told_in_presses():
    hands = "RFLIP/pink:1 G1/teal:2 G2/teal:3", "B1/WCOLOR B2/teal:9 B4/orange:3"
    moves = ["0 play RFLIP", "1 play WCOLOR color=teal"]
    state = position(*hands, rules=rules("launcher", preset="flip"), top="R3/pink:8", moves=moves)
    assert state.events[-1].unit == "until_color"


def test_a_timer_attacks_the_next_seat():
    state = position("WATTACK G1 G2", "B1", "Y1", rules=rules(preset="attack"), direction=-1)
    assert str(state.apply("0 play WATTACK color=red").default_action()) == "0 attack 2"
