import pickle
import subprocess
import sys
from collections import Counter
from itertools import permutations

import attrs
import pytest

import uno_rules as uno
from helpers import position, rules
from uno_rules import events


def test_a_state_is_a_frozen_value():
    state = uno.new_game(rules("stacking"), 3, seed=5)
    copy = pickle.loads(pickle.dumps(state))
    assert copy == state and hash(copy) == hash(state)
    assert copy.events == state.events
    assert attrs.evolve(state, events=()) == state
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        state.turn = 1


def test_a_printed_state_leaves_out_the_future():
    shown = {name for name in attrs.fields_dict(uno.State) if f"{name}=" in repr(uno.new_game())}
    assert not {
        name for name in shown if name.startswith("_") or name in ("rules", "draw_pile", "events")
    }
    assert "key" not in repr(uno.new_game()._rng)


@pytest.mark.parametrize("max_cards", range(2, 8))
def test_multi_plays_are_listed_once_each_for_any_limit(max_cards):
    """Against all orderings of all selections, which is too slow for the engine but plain."""
    hand = ["R5", "R5", "G5", "G5", "G5", "B5", "Y5"]
    table = rules(
        deck=dict.fromkeys([*hand, "R3"], 5), variants={"multi_play": {"max_cards": max_cards}}
    )
    wanted = {"0 draw", "0 play R5"}
    for size in range(2, max_cards + 1):
        for *between, last in permutations(hand[1:], size - 1):
            play = " ".join(["0 play R5", *sorted(between), last])
            wanted |= {play, f"{play} uno"} if size == 6 else {play}
    listed = position(hand, "R3", rules=table).legal_actions()
    assert sorted(map(str, listed)) == sorted(wanted)


def test_a_huge_hand_of_one_rank_is_listed_too():
    table = rules(deck={"R5": 20, "R3": 5}, variants={"multi_play": {"max_cards": 16}})
    listed = position(["R5"] * 12 + ["R3"], "R3", rules=table, top="R5").legal_actions()
    assert [len(it.cards) for it in listed if isinstance(it, uno.Play) and it.uno] == [12]


def test_large_counts_are_compared_by_value():
    table = rules(
        deck={"R1": 2, "G2": 400}, variants={"draw_until_playable": {"limit": 300}}, max_rounds=300
    )
    state = position("G2", "G2", rules=table, top="R1", draw=["G2"] * 398)
    assert len(state.apply("0 draw").drawn) == 300
    assert (
        attrs.evolve(position("R1", "G2", rules=table, top="R1"), round=299 + state.round)
        .apply("0 play R1")
        .is_over
    )


def test_an_illegal_action_survives_pickling():
    error = pickle.loads(pickle.dumps(uno.IllegalAction("stale", "too late")))
    assert (error.code, str(error)) == ("stale", "too late")


def test_games_without_a_seed_differ():
    assert uno.new_game().hands != uno.new_game().hands


@pytest.mark.parametrize(("preset", "offset"), [("default", 0), ("classic", 1)])
def test_the_highest_number_settles_the_start(preset, offset):
    for seed in range(200):
        log = uno.new_game(rules(preset=preset), 4, seed=seed).events
        draws = [event for event in log if isinstance(event, events.DrewForStart)]
        if preset == "default":
            draws = [draw for draw in draws if draw.rank.isdigit()]
        contenders = [0, 1, 2, 3]
        while len(contenders) > 1:
            heat, draws = draws[: len(contenders)], draws[len(contenders) :]
            assert [draw.seat for draw in heat] == contenders
            numbers = {draw.seat: int(draw.rank) if draw.rank.isdigit() else 0 for draw in heat}
            contenders = [seat for seat in numbers if numbers[seat] == max(numbers.values())]
        assert not draws
        assert events.RoundStarted(1, (contenders[0] + offset) % 4) in log


def test_the_shuffle_favours_no_card():
    deck = {f"R{number}": 1 for number in range(5)}
    table = rules(deck=deck, hand_size=1)
    tops = Counter(uno.new_game(table, seed=seed, first=0).top for seed in range(2000))
    assert len(tops) == 5 and all(330 < count < 470 for count in tops.values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 1}, "2 to 10 players, not 1"),
        ({"players": 11}, "2 to 10 players, not 11"),
        ({"players": "4"}, "not '4'"),
        ({"rules": {"hand_size": 5}}, "must be Rules"),
        ({"rules": rules(hand_size=19), "players": 4}, "more than 76 cards"),
        ({"seed": 1.5}, "seed must be"),
        ({"first": 2}, "first must be a seat from 0 to 1, not 2"),
        ({"first": True}, "first must be"),
        ({"deck_top": "R1 R1"}, "R1 is placed 2 times, but the deck holds 1"),
    ],
)
def test_a_bad_start_names_its_cause(arguments, message):
    with pytest.raises(uno.ConfigError, match=message):
        uno.new_game(**arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hands": "R1 R2"}, "one hand per seat"),
        ({"hands": ["R1", ""]}, "seat 1 has no cards"),
        ({"hands": ["R1", "R3"]}, "R3 is placed 2 times"),
        ({"hands": ["R1", "WSWAP"]}, "the deck holds 0"),
        ({"top": "W"}, "give a color"),
        ({"top": "W", "color": "pink"}, "color cannot be 'pink'"),
        ({"color": "blue"}, "makes it red"),
        ({"turn": -1}, "turn must be"),
        ({"direction": 0}, "direction cannot be 0"),
        ({"scores": [1]}, "scores must be 2 whole numbers"),
        ({"scores": [1, -1]}, "scores must be"),
    ],
)
def test_a_bad_position_names_its_cause(arguments, message):
    with pytest.raises(uno.ConfigError, match=message):
        uno.from_position(uno.Rules(), **{"hands": ["R1", "R2"], "top": "R3", **arguments})


def test_teams_need_pairs_with_equal_scores():
    assert rules("teams").player_counts == (4, 6, 8, 10)
    with pytest.raises(uno.ConfigError, match="teams: it takes an even number of players from 4"):
        uno.new_game(rules("teams"), 5)
    with pytest.raises(uno.ConfigError, match="scores must be equal"):
        position("R1", "R2", "G1", "G2", rules=rules("teams"), scores=[1, 0, 0, 0])


def test_a_move_that_lost_the_race_is_stale():
    state = position("R1 R2", "B1 B2").apply("0 play R1", ply=0)
    with pytest.raises(uno.IllegalAction, match="at ply 1, not 0") as refusal:
        state.apply("7 draw", ply=0)
    assert refusal.value.code == "stale"
    assert state.apply("1 catch 0", ply=1).apply("2 join", ply=1).apply("1 draw", ply=1).ply == 2


@pytest.mark.parametrize(
    ("config", "hand", "moves", "default"),
    [
        ({}, "R1 R2", [], "0 draw"),
        ({"after_draw": "may_play"}, "G1 G2", ["0 draw"], "0 pass"),
        ({"variants": ["draw_until_playable"]}, "G1", ["0 draw"], "0 play R9 uno"),
        ({"must_play": True}, "W G1 G2 B4", [], "0 play W color=green"),
        ({"must_play": True}, "W R2 G2", [], "0 play R2"),
        ({"must_play": True, "variants": ["multi_play"]}, "R1 G1 B4", [], "0 play R1"),
        ({}, "W+4 G1", ["0 play W+4 red"], "1 draw"),
        (
            {"variants": {"stacking": {"must_stack": True}}},
            "R+2 G1",
            ["0 play R+2"],
            "1 play B+2 uno",
        ),
        ({"must_play": True}, "R2 G3 G4", [], "0 play G3"),
        ({"must_play": True}, "W G1", [], "0 play W color=green uno"),
        ({"variants": ["seven_zero"]}, "R7 G1", ["0 play R7"], "0 keep"),
        ({"variants": {"seven_zero": {"must_swap": True}}}, "R7 G1", ["0 play R7"], "0 swap 1"),
        ({}, "R1", ["0 play R1"], "0 deal"),
    ],
)
def test_the_default_action(config, hand, moves, default):
    state = position(hand, "B+2 B2", rules=rules(**config), draw="R9", moves=moves)
    assert str(state.default_action()) == default


def test_the_default_opening_colour_is_the_longest():
    table = rules(preset="classic", hand_size=3)
    state = uno.new_game(table, seed=0, first=0, deck_top="R1 Y1 B2 Y2 B3 Y3 W")
    assert str(state.default_action()) == "0 color blue"


def test_a_finished_match_has_no_default_action():
    with pytest.raises(uno.IllegalAction, match="the match is over") as refusal:
        position("R1", "B1", moves=["1 leave"]).default_action()
    assert refusal.value.code == "match_over"


def test_importing_needs_only_attrs_and_pluggy():
    program = (
        "import sys; before = set(sys.modules); import uno_rules; uno_rules.new_game();"
        "new = {name.partition('.')[0] for name in set(sys.modules) - before};"
        "print(*sorted(new - sys.stdlib_module_names))"
    )
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.split() == ["attr", "attrs", "pluggy", "uno_rules"]


def test_a_last_cards_penalty_is_told_as_a_penalty():
    state = position("R+2", "B1 B2", moves=["0 play R+2"])
    assert "Bo draws 2 cards as the penalty." in state.view(None).describe_events(["Ann", "Bo"])
