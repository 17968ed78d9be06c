"""Whole numbers of any kind are taken, and any other type is named as the fault."""

import attrs
import numpy as np
import pytest

import uno_rules as uno
from helpers import position, rules
from uno_rules.bots import make_bot, sample_state
from uno_rules.simulation import simulate

STATE = position("R1 R2", "B1 B2")
RECORD = uno.Record.start(seed=1).apply("2 join")
TAKERS = {
    "players": lambda n: uno.new_game(players=n, seed=1),
    "seed": lambda n: uno.new_game(seed=n),
    "first": lambda n: uno.new_game(players=3, seed=1, first=n),
    "scores": lambda n: uno.new_game(seed=1, scores=[n, 0]),
    "turn": lambda n: position("R1", "R2", "R4", turn=n),
    "option": lambda n: rules(hand_size=n),
    "deck": lambda n: rules(deck={"R1": n, "R2": 1}),
    "action": lambda n: uno.Catch(n, n),
    "penalize": lambda n: uno.Penalize(0, n),
    "sender": lambda n: uno.parse_action("draw", seat=n),
    "legal_actions": lambda n: RECORD.state.legal_actions(n),
    "view": lambda n: RECORD.state.view(n),
    "ply": lambda n: STATE.apply("0 draw").apply("1 draw").apply("0 draw", ply=n),
    "record": lambda n: uno.Record.start(players=n, seed=n).dumps(),
    "at": lambda n: RECORD.apply("3 join").at(n),
    "bot": lambda n: make_bot("search", n, playouts=n).act(STATE.view(0)),
    "sample": lambda n: sample_state(STATE.view(0), seed=n),
    "simulate": lambda n: simulate(None, n, matches=n, seed=n, max_moves=n).to_dict(),
}


@pytest.mark.parametrize("take", TAKERS.values(), ids=TAKERS)
def test_a_numpy_integer_serves(take):
    assert repr(take(np.int64(2))) == repr(take(2))


@pytest.mark.parametrize("take", TAKERS.values(), ids=TAKERS)
@pytest.mark.parametrize("value", ["2", 2.0, True])
def test_another_type_is_named(take, value):
    with pytest.raises(uno.UnoError, match=f"of type {type(value).__name__}"):
        take(value)


def test_dumps_of_a_record_names_the_cure():
    with pytest.raises(uno.SaveError, match=r"not a Record; use its own .dumps\(\)"):
        uno.dumps(RECORD)


@pytest.mark.parametrize("preset", ["classic", "flip"])
def test_attrs_can_walk_a_state(preset):
    state = uno.new_game(rules("multi_play", "stacking", preset=preset), seed=1)
    assert attrs.asdict(state)["scores"] == (0, 0)
