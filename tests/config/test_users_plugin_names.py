"""A user's plugin takes the place of a bundled one of the same name that came later."""

import pickle

import attrs
import pytest

import uno_rules as uno
from helpers import rules
from uno_rules.plugin import Edition, Variant


@attrs.frozen
class Launcher(Variant):
    power: int = 1


@attrs.frozen
class Attack(Edition):
    preset = {"hand_size": 3}


@attrs.frozen
class AttackRule(Variant):
    name = "attack"


@attrs.frozen
class LauncherGame(Edition):
    name = "launcher"


USERS = [
    (Launcher, {"variants": {"launcher": {"power": 2}}}),
    (Attack, {"preset": "attack"}),
    (AttackRule, {"variants": ["attack"]}),
    (LauncherGame, {"preset": "launcher"}),
]


def classes(table):
    return [type(it) for it in (table.edition, *table.variants) if it]


@pytest.mark.parametrize(("kind", "config"), USERS)
def test_the_users_plugin_is_played_saved_and_pickled(kind, config):
    table = uno.Rules.from_dict(config, plugins=[kind])
    record = uno.Record.start(table, seed=1)
    copies = [
        table.with_setting("hand_size", 2),
        pickle.loads(pickle.dumps(table)),
        uno.loads(uno.dumps(record.state), plugins=[kind]).rules,
        uno.Record.loads(record.dumps(), plugins=[kind]).state.rules,
    ]
    assert all(classes(it) == [kind] for it in (table, *copies))


@pytest.mark.parametrize(("kind", "config"), USERS)
def test_its_save_does_not_open_with_ours(kind, config):
    state = uno.new_game(uno.Rules.from_dict(config, plugins=[kind]), seed=1)
    with pytest.raises(uno.SaveError, match=kind.name):
        uno.loads(uno.dumps(state))


def test_a_save_made_with_ours_opens_with_ours():
    state = uno.new_game(rules(preset="attack"), seed=1)
    opened = uno.loads(uno.dumps(state), plugins=[Attack, Launcher])
    assert opened == state and classes(opened.rules) == classes(state.rules)
