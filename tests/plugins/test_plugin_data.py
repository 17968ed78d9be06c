"""Memories, marks, annotations and names, as plugin authors really write them."""

import json
import pickle
import sys
from pathlib import Path
from typing import Annotated

import attrs
import pytest
from plugin_helpers import after_a_play, doing

import uno_rules as uno
from helpers import checked, position, rules, variant
from uno_rules import plugin
from uno_rules.plugin import Public, SeenBy, Variant, hookimpl

SAVES = Path(__file__).parents[1] / "compat" / "saves"


@attrs.frozen
class Count:
    plays: Public[int] = 0


def counting(name, step):
    def on_play(self, table):
        return [plugin.Remember(Count(table.recall(Count).plays + step))]

    return variant(name, memory=Count, on_play=on_play)


def test_two_variants_with_one_memory_class_keep_their_own():
    kinds = counting("Ones", 1), counting("Tens", 10)
    state = position("R1 R2", "R4 R5", rules=rules(*kinds), moves=["0 play R1", "1 play R4"])
    assert state.view(0).memory == {"ones": {"plays": 2}, "tens": {"plays": 20}}
    assert state.recall(Count, "tens") == Count(20)
    assert uno.loads(uno.dumps(state), plugins=kinds) == state


def test_old_saves_open_after_a_variant_gains_a_memory_or_a_field():
    @attrs.frozen
    class Grown:
        plays: int = 0
        draws: int = 5

    without = uno.dumps(position("R1 R2", "B1", rules=rules(variant("Ones"))))
    assert uno.loads(without, plugins=[counting("Ones", 1)]).recall(Count) == Count()
    state = position("R1 R2", "B1", rules=rules(counting("Ones", 1)), moves=["0 play R1"])
    opened = uno.loads(uno.dumps(state), plugins=[variant("Ones", memory=Grown)])
    assert opened.recall(Grown) == Grown(1, 5)


def test_a_misspelt_seen_by_is_refused():
    @attrs.frozen
    class Hint(plugin.Event):
        seat: Public[int] = 0
        text: Annotated[str, SeenBy("saet")] = ""

    with pytest.raises(uno.PluginError, match="no field; did you mean 'seat'"):
        rules(variant(memory=Hint))
    with pytest.raises(uno.PluginError, match="no field; did you mean 'seat'"):
        checked(
            position("R1 R2", "B1", rules=rules(variant(on_play=lambda self: [Hint()]))),
            "0 play R1",
        )


def test_seen_by_several_seats():
    @attrs.frozen
    class Plot:
        plotters: tuple[int, ...] = (0, 2)
        plan: Annotated[str, SeenBy("plotters")] = "win"

    state = position("R1", "B1", "G1", rules=rules(variant(memory=Plot)))
    assert [bool(state.view(seat).memory) for seat in (0, 1, 2, None)] == [1, 0, 1, 0]


def test_no_hook_is_handed_a_state():
    kinds = set()

    def note(self, table):
        kinds.add(type(table))

    hooks = dict.fromkeys(
        ["extra_leads", "veto", "may_draw", "visible_cards", "offer_actions"], note
    )
    state = position("R1 R2", "B1", rules=rules(variant(**hooks)))
    state.apply(state.default_action()).view(1)
    plugin.playable_cards(state, 0)
    assert kinds == {plugin.Table}


def test_an_added_penalty_can_be_stacked_on_by_its_value():
    sting = variant(on_play=lambda self, play: [plugin.AddPenalty(2)] if play.seat == 0 else None)
    table = rules(sting, variants={"sample": True, "stacking": {"mode": "same"}})
    state = position("R1 R2", "B+2 W+4 B1", "Y1", rules=table, moves=["0 play R1"])
    assert list(map(str, state.legal_actions())) == ["1 play B+2", "1 draw", "1 catch 0"]


def test_an_optional_hook_that_this_release_lacks_is_ignored():
    later = hookimpl(optionalhook=True)(lambda self: 1 / 0)
    kind = attrs.frozen(type("Ahead", (Variant,), {"on_applause": later}))
    assert checked(position("R1 R2", "B1", rules=rules(kind)), "0 play R1").turn == 1


def test_an_option_without_an_annotation_is_named():
    with pytest.raises(uno.PluginError, match=r"Sample.k needs a type annotation"):
        rules(variant(k=plugin.option(1, "")))


def defined(source, monkeypatch):
    module = type(sys)("a_plugin")
    monkeypatch.setitem(sys.modules, "a_plugin", module)
    imports = "import attrs\nfrom typing import *\nfrom uno_rules.plugin import *\n"
    exec(imports + source, vars(module))
    return module.Rule


@pytest.mark.skipif(sys.version_info < (3, 12), reason="needs the type statement")
def test_a_type_alias_as_an_option(monkeypatch):
    source = 'type Mode = Literal["a", "b"]\n@attrs.frozen\nclass Rule(Variant):\n mode: Mode = "a"'
    kind = defined(source, monkeypatch)
    assert rules(kind, variants={"rule": {"mode": "B"}}).variants[0].mode == "b"


@pytest.mark.parametrize("hint", ['"Missing"', *["Missing"] * (sys.version_info >= (3, 14))])
def test_a_veto_whose_table_is_imported_for_typing_only(hint, monkeypatch):
    veto = f"def veto(self, table: {hint}, action: Draw): return Refusal('no', 'no')"
    kind = defined(f"@attrs.frozen\nclass Rule(Variant):\n @hookimpl\n {veto}", monkeypatch)
    assert position("R1", "B1", rules=rules(kind)).legal_actions() == (uno.Play(0, "R1"),)


@pytest.fixture
def install(tmp_path, monkeypatch):
    from uno_rules._plugins.discovery import scan_again

    def install(name):
        source = f"class Rule(Variant):\n  name = {name!r}"
        imports = "import attrs\nfrom uno_rules.plugin import Variant\n"
        (tmp_path / f"my_{name}.py").write_text(f"{imports}@attrs.frozen\n{source}")
        (info := tmp_path / f"my_{name}-1.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: my_{name}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[uno_rules]\n{name} = my_{name}:Rule\n")
        monkeypatch.syspath_prepend(tmp_path)

    yield install
    monkeypatch.undo()
    scan_again()


def test_a_plugin_installed_while_the_process_runs(install):
    with pytest.raises(uno.ConfigError, match="unknown variant"):
        rules("latecomer")
    install("latecomer")
    assert rules("latecomer").variants[0].name == "latecomer"


@pytest.mark.parametrize("name", ["slap", "play_on"])
def test_a_users_variant_takes_the_place_of_one_bundled_later(name):
    mine = variant(name.title().replace("_", ""))
    ours, theirs = (position("R5 R1", "B1", rules=rules(it)) for it in (name, mine))
    assert type(theirs.rules.variants[0]) is mine is not type(ours.rules.variants[0])
    for state in (ours, theirs):
        opened = uno.loads(uno.dumps(state), plugins=[mine])
        assert type(opened.rules.variants[0]) is type(state.rules.variants[0])
    assert type(pickle.loads(pickle.dumps(ours)).rules.variants[0]) is type(ours.rules.variants[0])
    with pytest.raises(uno.SaveError, match=f"needs the variant '{name}'"):
        uno.loads(uno.dumps(theirs))


def test_an_installed_variant_takes_that_place_too(install):
    from uno_rules._plugins.discovery import scan_again

    install("bomb")
    scan_again()
    assert type(rules("bomb").variants[0]).__module__ == "my_bomb"


def test_a_save_of_version_1_never_gets_a_variant_bundled_later():
    document = json.loads((SAVES / "state-v1-challenge.json").read_text())
    document["rules"]["variants"]["slap"] = {}
    with pytest.raises(uno.SaveError, match="needs the variant 'slap'"):
        uno.loads(json.dumps(document))


@attrs.frozen
class Notes:
    owner: Public[int] = 1
    hint: Annotated[str, SeenBy("owner")] = "yours"
    secret: uno.Card | None = None


@attrs.frozen
class Noted(plugin.Event):
    seat: Public[int]
    added_later: int = attrs.field(validator=attrs.validators.instance_of(int))


@attrs.frozen
class Undeclared(plugin.Event):
    seat: int


@attrs.frozen
class Spy(Variant):
    memory = Notes

    @hookimpl
    def after_action(self, table):
        return [plugin.Remember(Notes(secret=table.draw_pile[0])), Noted(0, 5), Undeclared(0)]


def test_memory_and_events_are_private_until_declared():
    state = after_a_play(Spy)
    assert state.recall(Notes).secret is state.draw_pile[0]
    assert state.view(0).memory == state.view(None).memory == {"spy": {"owner": 1}}
    assert state.view(1).to_dict()["memory"] == {"spy": {"owner": 1, "hint": "yours"}}
    assert state.events[-2:] == (Noted(0, 5), Undeclared(0))
    assert state.view(0).to_dict()["events"][-1] == {
        "type": "noted",
        "seat": 0,
        "added_later": None,
    }
    assert state.view(0).events[-1].describe() == "Noted: seat 0."
    assert uno.loads(uno.dumps(state), plugins=[Spy]) == state


def test_memory_is_kept_after_the_round_has_ended():
    state = after_a_play(Spy, hands=("R1", "B1"))
    assert state.phase == "round_over" and state.recall(Notes).secret is state.draw_pile[0]


@pytest.mark.parametrize("memory", [Notes(owner="one"), Notes(secret="R1"), Undeclared(0)])
def test_memory_that_could_not_be_saved_is_refused(memory):
    variant = doing(plugin.Remember(memory))
    variant.memory = Notes
    with pytest.raises(uno.PluginError, match="'doing' returned"):
        after_a_play(variant)


def test_a_variant_cannot_write_anothers_memory():
    for name in ("a_thief", "thief"):
        thief = doing(plugin.Remember(Notes()))
        thief.name = name
        with pytest.raises(uno.PluginError, match="declares no `memory` class"):
            after_a_play(thief, Spy)


def test_an_event_is_still_told_after_effects_have_ended_the_round():
    state = after_a_play(
        doing(plugin.KnockOut(1), plugin.MakeDraw(0, 1), Undeclared(0)), hands=("R1 R2", "B1")
    )
    assert (state.events[-1], len(state.hands[0])) == (Undeclared(0), 1)
