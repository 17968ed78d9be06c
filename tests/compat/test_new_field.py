"""A new field of the state takes one declaration, and old saves and pickles still open."""

import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import attrs

import uno_rules as uno
from uno_rules._storage.states import saved_fields

IN_THE_NEXT_RELEASE = """
import pickle, sys, attrs, uno_rules as uno

text, state, view = pickle.load(sys.stdin.buffer)
assert uno.loads(text) == state and (state.dice, state._bonus) == ((6,), 3)
assert view.dice == (6,) and view == state.view(0) and not hasattr(view, "_bonus")
changed = attrs.evolve(state, dice=(1, 2), bonus=4).apply(state.default_action())
for copy in (uno.loads(uno.dumps(changed)), pickle.loads(pickle.dumps(changed))):
    assert (copy.dice, copy._bonus) == ((1, 2), 4)
"""


def test_a_save_holds_every_field_of_the_state():
    saved_elsewhere = {"rules", "_memories", "events"}
    saved = {field.name for field in saved_fields().values()}
    assert saved == set(attrs.fields_dict(uno.State)) - saved_elsewhere


def insert_before(path, marker, lines):
    source = path.read_text(encoding="utf-8")
    assert source.count(marker) == 1
    path.write_text(source.replace(marker, lines + marker), encoding="utf-8")


def test_a_release_with_new_fields_saves_them_and_opens_todays_data(tmp_path):
    package = shutil.copytree(Path(uno.__file__).parent, tmp_path / "uno_rules")
    fields = package / "_engine" / "state_fields.py"
    insert_before(fields, "    _starter: int", "    dice: tuple[int, ...] = (6,)\n")
    insert_before(fields, "    _rng: Rng", "    _bonus: int = 3\n")
    state = uno.new_game(seed=1)
    result = subprocess.run(
        [sys.executable, "-c", IN_THE_NEXT_RELEASE],
        input=pickle.dumps((uno.dumps(state), state, state.view(0))),
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
    )
    assert result.returncode == 0, result.stderr.decode()
