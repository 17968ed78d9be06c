"""A faulty plugin is named, and harms no other table."""

import subprocess
import sys

import attrs
import pytest

import uno_rules as uno
from helpers import position, rules
from uno_rules import plugin, testing
from uno_rules.plugin import Variant, hookimpl


def faulty(**members):
    return attrs.frozen(type("Faulty", (Variant,), members))


def answering(hook, answer):
    def method(self):
        return answer

    method.__name__ = hook
    return faulty(**{hook: hookimpl(method)})


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"on_paly": hookimpl(lambda self: None)}, "no hook 'on_paly'; did you mean 'on_play'"),
        ({"on_play": lambda self: None}, "lacks the decorator @hookimpl"),
        ({"veto": hookimpl(lambda self, state: None)}, "state"),
        ({"veto": hookimpl(lambda self, table=None: None)}, "must have no default"),
        ({"veto": hookimpl(tryfirst=True)(lambda self: None)}, "tryfirst"),
        ({"__annotations__": {"size": int}}, "Faulty.size needs a default"),
        ({"__annotations__": {"size": list[int]}, "size": ()}, "Faulty.size cannot be saved"),
        ({"__annotations__": {"size": int}, "size": "7"}, "Faulty.size must be a whole number"),
    ],
)
def test_a_faulty_class_is_refused_only_when_it_is_on(members, message):
    variant = faulty(**members)
    with pytest.raises(uno.PluginError, match=f"(?s)'faulty' is faulty: .*{message}"):
        rules(variant)
    assert uno.Rules.from_dict({"variants": {"faulty": False}}, plugins=[variant]) == uno.Rules()


def test_two_classes_with_one_name():
    with pytest.raises(uno.PluginError, match=r"Faulty and .*Stacking are each named 'stacking'"):
        rules(faulty(name="stacking"))


def test_plugins_must_be_variant_classes():
    with pytest.raises(uno.PluginError, match="subclasses of Variant"):
        uno.Rules.from_dict({"variants": ["stacking"]}, plugins=["stacking"])


@pytest.mark.parametrize(
    ("other", "variant"),
    [
        ("draw_until_playable", answering("continue_draw", None)),
        ("multi_play", answering("followers", plugin.Followers(["W"], 2))),
    ],
)
def test_two_providers_of_one_answer_clash(other, variant):
    with pytest.raises(uno.ConfigError, match=r"'faulty'.* only one of them") as error:
        rules(other, variant)
    assert other in str(error.value)


@pytest.mark.parametrize(
    ("hook", "answer"),
    [
        ("add_cards", ["WX"]),
        ("add_cards", [plugin.Face("WX", -1, 0)]),
        ("add_cards", [plugin.Face("W", 1, 0)]),
        ("followers", ["R1"]),
        ("refuse_players", True),
        ("sides", [[0], [0, 1]]),
        ("sides", [[1]]),
        ("on_play", [plugin.MoveHands({0: 0, 1: 0})]),
        ("extra_leads", ["R1"]),
        ("extra_leads", 5),
        ("veto", "no"),
        ("veto", False),
        ("veto", plugin.Refusal("no", "{card}", params={"seat": 0})),
        ("continue_draw", "again"),
        ("extra_points", 1.5),
        ("on_play", plugin.MakeDraw(1, 1)),
        ("on_play", ["skip"]),
        ("on_play", [plugin.MoveHands({0: 1})]),
        ("on_play", [plugin.MoveHands({0: 1, 1: 1})]),
        ("on_play", [plugin.MoveHands({0: 5, 5: 0})]),
        ("on_play", [plugin.MakeDraw(1, -1)]),
        ("on_play", [plugin.MakeDraw(1, 1001)]),
        ("on_play", [plugin.MakeDraw(1, 1.0)]),
        ("on_play", [plugin.MakeDraw(True, 1)]),
        ("on_play", [plugin.RedealHands(2)]),
        ("on_play", [plugin.Remember(5)]),
        ("on_play", [plugin.Ask(0, "drawn")]),
        ("on_play", [plugin.Ask(0, "pick")]),
        ("after_action", [plugin.SkipSeats()]),
    ],
    ids=str,
)
def test_a_wrong_answer_names_the_plugin(hook, answer):
    moves = ["0 play R1", "1 draw", "0 play R2", "0 deal"]
    with pytest.raises(uno.PluginError, match="'faulty'"):
        position("R1 R2", "B1 B2", rules=rules(answering(hook, answer)), moves=moves).view(0)


@pytest.mark.parametrize("choice", [plugin.Choice(1, "pick"), plugin.Choice(0, "pick", [7])])
def test_an_offer_for_another_seat_or_of_a_stranger(choice):
    variant = faulty(
        on_play=hookimpl(lambda self: [plugin.Ask(0, "pick")]),
        offer_choices=hookimpl(lambda self: {choice: []}),
    )
    state = position("R1 R2", "B1", rules=rules(variant), moves=["0 play R1"])
    with pytest.raises(uno.PluginError, match=f"'faulty' offers '{choice}'"):
        state.legal_actions()


def test_a_hook_cannot_change_the_table():
    def on_play(self, table):
        table.hands = ()

    with pytest.raises(uno.PluginError, match="'faulty' failed in on_play: FrozenInstanceError"):
        position("R1 R2", "B1", rules=rules(faulty(on_play=hookimpl(on_play))), moves=["0 play R1"])


def test_a_hook_that_forces_its_way_into_the_table_changes_only_a_copy():
    def veto(self, table):
        object.__setattr__(table, "draw_pile", ())

    state = position("R1 R2", "B1", rules=rules(faulty(veto=hookimpl(veto))))
    testing.check_invariants(state.apply("0 play R1"))


def test_an_installed_plugin_that_fails_to_import(tmp_path):
    (tmp_path / "broken.py").write_text("import nothing_of_that_name")
    info = tmp_path / "broken-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[uno_rules]\nbroken = broken:Rule\n")

    def run(*arguments):
        command = [sys.executable, "-m", "uno_rules", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    failed = run("simulate", "--matches", "1", "--variant", "broken")
    assert failed.returncode == 2
    assert "variant 'broken' (broken:Rule) cannot be imported" in failed.stderr
    assert run("simulate", "--matches", "1", "--variant", "stacking").returncode == 0
    listing = run("variants")
    assert listing.returncode == 0
    assert "stacking" in listing.stdout and "cannot be imported" in listing.stdout
