import pytest
from hypothesis import given
from hypothesis import strategies as st

import uno_rules as uno
from helpers import position, rules
from uno_rules import testing
from uno_rules.bots import BOT_NAMES, make_bot, sample_state
from uno_rules.bots._hunches import Hunches
from uno_rules.simulation import simulate


def move(name, state, seat=None, **options):
    action = make_bot(name, seed=1, **options).act(state.view(state.turn if seat is None else seat))
    return action and str(action)


@pytest.mark.parametrize("name", BOT_NAMES)
@given(state=testing.states(), seed=st.integers(0, 99))
def test_bots_act_legally_and_repeatably_under_any_rules(name, state, seed):
    for seat in (None, *state.seats):
        view = state.view(seat)
        action = make_bot(name, seed, playouts=4).act(view)
        must_act = seat == state.turn and not state.is_over
        assert action in view.legal_actions() or (action is None and not must_act)
        assert action == make_bot(name, seed, playouts=4).act(view)


def test_eager_plays_calls_and_never_challenges():
    assert move("eager", position("R1 G2", "B1")) == "0 play R1 uno"
    assert move("eager", position("W+4 R1", "B1", moves=["0 play W+4 red"])) == "1 draw"


@pytest.mark.parametrize(
    ("hands", "moves", "advice"),
    [
        (["W R1 G2", "B1 B2 B3", "Y1 Y2 Y4"], [], "0 play R1"),
        (["R+2 R1 G2", "B1 B2 B3", "Y1"], [], "0 play R1"),
        (["R+2 R1 G2", "B1", "Y1 Y2 Y4"], [], "0 play R+2"),
        (["W G1 G2 B4", "B1", "Y1"], [], "0 play W color=green"),
        (["R1 R9 G2", "B1", "Y1"], [], "0 play R9"),
        (["R1 G2", "B1", "Y1"], [], "0 play R1 uno"),
        (["R1 G2", "R4 B1", "Y1"], ["0 play R1"], "1 catch 0"),
        (["R7 G1 G2", "B1 B2 B3", "Y1"], ["0 play R7"], "0 swap 2"),
        (["R7 G1 G2", "B1 B2 B3", "Y1 Y2 Y4"], ["0 play R7"], "0 keep"),
    ],
)
def test_tips_follows_the_usual_advice(hands, moves, advice):
    assert move("tips", position(*hands, rules=rules("seven_zero"), moves=moves)) == advice


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("seat", range(3))
def test_tips_breaks_a_tie_between_seats_by_the_order_of_play(seat, direction):
    hands = ["B1", "Y1"]
    hands.insert(seat, "R7 G1 G2")
    state = position(*hands, rules=rules("seven_zero"), turn=seat, direction=direction)
    assert move("tips", state.apply(f"{seat} play R7")) == f"{seat} swap {(seat + direction) % 3}"


def test_tips_does_not_catch_its_partner():
    state = position("R1 G2", "B1", "Y1", "Y2", rules=rules("teams"), moves=["0 play R1"])
    assert [move("tips", state, seat) for seat in (2, 3)] == [None, "3 catch 0"]


@pytest.mark.parametrize(("name", "goes_out"), [("tips", False), ("search", True)])
def test_search_finds_the_sure_win_that_tips_misses(name, goes_out):
    """Only the order RS, BS, GS leaves green for the last card."""
    state, bot = position("GS RS BS G5", "Y1 Y2"), make_bot(name, seed=1)
    while state.phase == "turn" and state.turn == 0:
        state = state.apply(bot.act(state.view(0)))
    assert (state.round_winner == 0) == goes_out


def test_search_deals_no_fitting_card_to_a_seat_that_drew():
    state = position("G1 G2 G4", "R1 B1", draw="Y9", moves=["0 draw"])
    hunches = Hunches()
    hunches.update(state.view(1))
    for seed in range(20):
        world = hunches.imposed_on(sample_state(state.view(1), seed=seed))
        testing.check_invariants(world)
        assert not any(it.color in ("red", None) or it.rank == "3" for it in world.hands[0][:3])


def test_tips_beats_eager():
    table = rules(preset="classic", max_rounds=1)
    report = simulate(table, 2, bots=["tips", "eager"], matches=1000, seed=1)
    assert report.bot_round_win_rates["tips"].low > 0.58


def test_an_unknown_bot():
    with pytest.raises(uno.ConfigError, match="did you mean 'tips'"):
        make_bot("tipz")


@pytest.mark.parametrize("name", ["tips", "search"])
def test_they_slap_lay_runs_and_use_what_is_on_show(name):
    race = position("R5 G1 G2", "B1", "Y1", rules=rules("slap"), moves=["0 play R5"])
    assert move(name, race, 2) == "2 slap"
    assert len(move(name, position("R4 R5 R6 G1 G9", "B1 B2", rules=rules("runs"))).split()) == 5
    for theirs, safe in (("R9", "0 play G3"), ("G9", "0 play R1")):
        assert move(name, position("R1 G3 Y7", theirs, rules=rules("open_hands"))) == safe


def test_search_works_no_harder_for_thousands_of_actions(monkeypatch):
    hand = " ".join(f"{color}{rank}" for rank in "56" for color in "RYGB" * 6)
    deck = {f"{color}{rank}": 20 for rank in "356" for color in "RYGB"}
    state = position(hand, hand, rules=rules("multi_play", deck=deck))
    view, built, build = state.view(0), [], uno.Play.__init__
    monkeypatch.setattr(uno.Play, "__init__", lambda *args: built.append(build(*args)))
    assert make_bot("search", 1, playouts=20).act(view) in view.legal_actions()
    assert len(built) < 3000 < len(view.legal_actions()) * 2
