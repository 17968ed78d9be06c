"""Runs the worked examples in `cases/`: the base game by subject, and a file for each plugin.

A case has a `name`, optional `rules`, a start and `steps`. The start is `new`, the arguments of
`new_game`, or else the case's other keys, which go to `from_position`. A step is one of:

- an action's text, which is applied;
- `{ refuse = TEXT, code = CODE, says = MESSAGE }`, which must be refused; `says` is optional;
- expectations: state attributes, `handN`, `sizes`, `legal` or `legalN` (without the seat), and
  `told` (the narrated events). Hands and actions are in any order, and "none" is `None`.
"""

import pickle
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

import uno_rules as uno
from uno_rules.testing import check_transition

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parents[1] / "cases").rglob("*.toml"))
    for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
]


def assert_expectation(state, key, want):
    name, seat = re.fullmatch(r"([a-z_]+)(\d*)", key).groups()
    if name == "hand":
        assert Counter(map(str, state.hands[int(seat)])) == Counter(want.split())
    elif name == "legal":
        actions = state.legal_actions(int(seat) if seat else None)
        assert Counter(str(action).partition(" ")[2] for action in actions) == Counter(want)
    elif name == "sizes":
        assert list(map(len, state.hands)) == want
    elif name == "told":
        assert [event.describe("ABCDEFGHIJ") for event in state.events] == want
    else:
        assert as_in_a_case(getattr(state, name)) == want, name


def as_in_a_case(value):
    if isinstance(value, tuple):
        return [as_in_a_case(item) for item in value]
    if value is None:
        return "none"
    return value if isinstance(value, int) else str(value)


@pytest.mark.parametrize("case", CASES)
def test_a_worked_example_plays_as_written(case):
    rules = pickle.loads(pickle.dumps(uno.Rules.from_dict(case.get("rules", {}))))
    if "new" in case:
        state = uno.new_game(rules, **case["new"])
    else:
        position = {key: case[key] for key in case.keys() - {"name", "rules", "steps"}}
        state = uno.from_position(rules, **position)
    for step in case["steps"]:
        state = pickle.loads(pickle.dumps(state))  # a copy must play as the original does
        if isinstance(step, str):
            before, state = state, state.apply(step)
            check_transition(before, uno.parse_action(step), state)
        elif "refuse" in step:
            with pytest.raises(uno.IllegalAction) as refusal:
                state.apply(step["refuse"])
            assert refusal.value.code == step["code"], step
            if "says" in step:
                assert str(refusal.value) == step["says"]
        else:
            for key, want in step.items():
                assert_expectation(state, key, want)
        piles = (*state.hands, state.draw_pile, state.discard_pile)
        assert Counter(card for pile in piles for card in pile) == Counter(state.deck)
