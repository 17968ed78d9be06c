"""A faulty plugin is named, and harms no other table."""

import subprocess
import sys

import attrs
import pytest

import uno_rules as uno
from helpers import position, rules, variant
from uno_rules import plugin, testing
from uno_rules.plugin import Face, Variant, hookimpl


def faulty(**members):
    return attrs.frozen(type("Faulty", (Variant,), members))


def answering(hook, answer):
    def method(self):
        return answer

    method.__name__ = hook
    return faulty(**{hook: hookimpl(method)})


async def waiting(self):
    return None


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"on_paly": hookimpl(lambda self: None)}, "no hook 'on_paly'; did you mean 'on_play'"),
        ({"on_play": lambda self: None}, "lacks the decorator @hookimpl"),
        ({"veto": hookimpl(lambda self, state: None)}, "no argument 'state'; .* table and action"),
        ({"on_play": hookimpl(lambda self, paly: None)}, "did you mean 'play'"),
        (
            {"on_play": hookimpl(lambda self, *, seat: None)},
            "no argument 'seat'; .*play and before",
        ),
        ({"add_cards": hookimpl(lambda self, table: None)}, "options and faces"),
        ({"on_deal": hookimpl(plugin.for_cards(max)(lambda self: None))}, "for_cards is for"),
        ({"on_play": hookimpl(waiting)}, "cannot be async"),
        ({"is_section": True}, "a section has one option"),
        ({"memory": dict}, "memory must be a class with @attrs.frozen"),
        ({"memory": attrs.define(type("Loose", (), {}))}, "Loose cannot be hashed.*@attrs.frozen"),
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


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        (faulty(name="Two words"), "its name must be a lower-case word"),
        (type("Bare", (Variant,), {}), "needs the decorator @attrs.frozen"),
    ],
)
def test_a_class_that_cannot_be_a_plugin(kind, message):
    with pytest.raises(uno.PluginError, match=message):
        rules(kind)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"__annotations__": {"size": int}, "size": 1}, "an edition has no options"),
        ({"preset": {"hand_sise": 3}}, "faulty preset: .*did you mean 'hand_size'"),
        ({"refuses": ["dekc"]}, "faulty preset: .*did you mean 'deck'"),
    ],
)
def test_a_faulty_edition(members, message):
    edition = attrs.frozen(type("Box", (plugin.Edition,), members))
    with pytest.raises(uno.PluginError, match=f"'box'.*{message}"):
        uno.Rules.from_dict({"preset": "box"}, plugins=[edition])


@pytest.mark.parametrize(
    ("faces", "cause"),
    [
        ([Face("R1", 30, 1), Face("G1", 29, 1, on_back=True)], "30 fronts but 29 backs"),
        ([Face("R1", 30, 1), Face("W", 30, 1, on_back=True)], "a side has no colour"),
        (
            [Face("R1", 30, 1), Face("RF", 2, 1, turns_over=True)],
            "RF turns cards over that have no",
        ),
        ([Face("R1", 30, 1), Face("R1", 30, 1)], "a card is defined twice"),
        ([Face("R1", 30, 1), Face("R1", 30, 2, on_back=True)], "does not do the same on each"),
    ],
)
def test_a_deck_that_cannot_be_played_with(faces, cause):
    with pytest.raises(uno.ConfigError, match=f"with the cards of faulty .*{cause}"):
        rules(answering("replace_deck", faces))


def test_two_classes_with_one_name():
    with pytest.raises(uno.PluginError, match=r"Faulty and .*Faulty are each named 'faulty'"):
        uno.Rules.from_dict({"variants": ["faulty"]}, plugins=[faulty(), faulty()])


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
    ("hook", "answer", "cause"),
    [
        ("add_cards", ["WX"], "'WX' in place of a Face"),
        ("add_cards", Face("WX", 1, 0), "in place of a list of Faces"),
        ("add_cards", [Face("WX", -1, 0)], "the copies of WX must be .* not -1"),
        ("add_cards", [Face("W", 1, 0)], "already defined"),
        ("add_cards", [Face("WX", 1, 0, challengeable=True)], "WX needs a penalty"),
        ("add_cards", [Face("WX", 1, 0, takes_along="R1")], "needs alone=True"),
        ("change_face", Face("R1", 1, 1), "what a card does, but not the card"),
        ("followers", plugin.Followers(["R1"], 1), "max_cards must be 2 or more"),
        ("offer_actions", [plugin.Choice(0, "wave")], "in place of a dict from a Choice"),
        ("visible_cards", {7: []}, "seat 7, which does not exist"),
        ("card_matches", 1, "in place of True or False"),
        ("followers", ["R1"], "in place of Followers"),
        ("refuse_players", True, "in place of a reason as text"),
        ("sides", [[0], [0, 1]], "each seat from 0 to 1 in exactly one side"),
        ("sides", [0, 1], "0 in place of a list of seats"),
        ("extra_leads", ["R1"], "parse_card makes a Card"),
        ("extra_leads", uno.parse_card("R1"), "in place of a list of Cards"),
        ("veto", "no", "in place of Refusal"),
        ("veto", False, "or None to allow it"),
        ("veto", plugin.Refusal("no", "{card}", params={"seat": 0}), "lack the placeholder 'card'"),
        ("veto", plugin.Refusal("no", 5), "5 in place of a sentence"),
        ("draw_count", -1, "takes 0 to 1,000 cards, not -1"),
        ("draw_count", plugin.DrawCount(1, [plugin.EndRound(0)]), "in place of an Event"),
        ("continue_draw", "again", "such as DrawStep.AGAIN"),
        ("extra_points", 1.5, "in place of a whole number"),
        ("adjust_score", plugin.RoundResult(0, {4: 1}), "seat 4 is not at the table"),
        ("on_play", plugin.MakeDraw(1, 1), "in place of a list of effects"),
        ("on_play", ["skip"], "'skip' in place of an effect"),
        ("on_play", [plugin.ReverseDirection], "the class ReverseDirection .*; call it"),
        ("on_play", [plugin.Draw(1)], "actions are what seats send"),
        ("on_play", [plugin.MoveHands({0: 1})], "must get exactly one"),
        ("on_play", [plugin.MoveHands({0: 1, 1: 1})], "must get exactly one"),
        ("on_play", [plugin.MoveHands({0: 5, 5: 0})], "seat 5 never sat"),
        ("on_play", [plugin.MakeDraw(1, -1)], "from 0 to 1,000, not -1"),
        ("on_play", [plugin.MakeDraw(1, 1001)], "not 1001"),
        ("on_play", [plugin.MakeDraw(1, 1.0)], "not 1.0"),
        ("on_play", [plugin.MakeDraw(True, 1)], "True is not a seat's number"),
        ("on_play", [plugin.MoveCards("B1", 1, "discards")], "'draw_pile' or 'discard_pile'"),
        ("on_play", [plugin.MoveCards("B1 G9", 1, 0)], "seat 1 lacks G9"),
        ("on_play", [plugin.MoveCards("R1", "discard_pile", 0)], "top discard never moves"),
        ("on_play", [plugin.SetColor("R")], "colours in play are red, yellow"),
        ("on_play", [plugin.AllowChallenge(0, "pink", "R3")], "no such colour or card"),
        ("on_play", [plugin.RedealHands(2)], "seat 2 never sat"),
        ("on_play", [plugin.Remember(5)], "declares no `memory` class"),
        ("on_play", [plugin.Ask(0, "drawn")], "other than turn, drawn"),
        ("on_play", [plugin.Ask(0, "pick")], "no @hookimpl offer_choices"),
        ("after_action", [plugin.SkipSeats()], "from after_action, but .* has already begun"),
    ],
    ids=str,
)
def test_a_wrong_answer_names_the_plugin_and_the_cause(hook, answer, cause):
    moves = ["0 play R1", "1 draw", "0 play R2", "0 deal"]
    with pytest.raises(uno.PluginError, match=f"'faulty'.*{cause}"):
        position("R1 R2", "B1 B2", rules=rules(answering(hook, answer)), moves=moves).view(0)


@pytest.mark.parametrize(
    ("on_play", "cause"),
    [
        (lambda table, play: table.next_seat(0), "its first argument must be self"),
        (lambda self, **arguments: arguments["play"], "only the arguments that it names"),
        (lambda self, table: table.legal_actions(), "a hook cannot list or make moves"),
        (lambda self, table: table.recall(int), "declares `memory = int`"),
        (lambda self: [plugin.MoveHands([0, 1])], "give a dict by seat"),
        (plugin.for_cards("9")(lambda self: None), "a function of the plugin and a card"),
    ],
)
def test_a_crash_from_a_common_slip_comes_with_advice(on_play, cause):
    with pytest.raises(uno.PluginError, match=cause):
        position("R1 R2", "B1", rules=rules(variant(on_play=on_play)), moves=["0 play R1"])


def test_a_hook_that_asks_itself():
    asking = hookimpl(lambda self, table, seat: plugin.playable_cards(table, seat))
    with pytest.raises(uno.PluginError, match="calls itself without end; playable_cards"):
        position("R1", "B1", rules=rules(faulty(extra_leads=asking))).legal_actions()


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"veto": lambda self, action: plugin.Refusal("no", "") if action.seat else None}, "'no'"),
        (
            {"on_play": lambda self: [plugin.Ask(1, "pick")], "offer_choices": lambda self: {}},
            "offers nothing in phase 'pick'",
        ),
    ],
)
def test_a_seat_that_is_left_with_no_action(members, cause):
    state = position("R1 R2 R4", "B1", rules=rules(variant(**members)), moves=["0 play R1"])
    with pytest.raises(uno.PluginError, match=f"seat 1 .* no legal action: .*'sample'.*{cause}"):
        state.default_action()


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
