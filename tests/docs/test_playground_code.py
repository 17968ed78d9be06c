"""The playground's files and its Python side, without a browser."""

import ast
import importlib
import json
import random
import re
from pathlib import Path

import pytest

import uno_rules as uno
from manual.runtime import runtime_files

PLAYGROUND = Path(__file__).parents[2] / "docs" / "playground"
PRESETS = [preset["key"] for preset in uno.settings()["presets"]]


@pytest.fixture
def call(monkeypatch):
    """Calls the Python side as the page does."""
    monkeypatch.syspath_prepend(PLAYGROUND)
    bridge = importlib.import_module("bridge").Bridge()
    return lambda name, *arguments: json.loads(bridge.answer(json.dumps([name, arguments])))


def private_names(source):
    """List what this code takes from the library that the library does not offer."""
    names = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=aliases):
                names += [it.name for it in aliases if "._" in it.name]
            case ast.ImportFrom(module=module, names=aliases) if module.startswith("uno_"):
                offered = [] if "._" in module else importlib.import_module(module).__all__
                names += [it.name for it in aliases if it.name not in offered]
            case ast.Attribute(value=owner, attr=name):
                is_private = name.startswith("_") and ast.unparse(owner) != "self"
                if is_private or (ast.unparse(owner) == "uno" and name not in uno.__all__):
                    names.append(name)
    return names


def test_the_playground_uses_only_public_names():
    cheating = "import uno_rules._game\nfrom uno_rules._util import text\nview._hand\nuno.secret"
    assert private_names(cheating) == ["uno_rules._game", "text", "_hand", "secret"]
    sources = [path.read_text(encoding="utf-8") for path in PLAYGROUND.glob("*.py")]
    assert sources and [name for source in sources for name in private_names(source)] == []


def test_the_page_has_each_of_its_words_in_each_of_the_librarys_languages():
    keys = {
        path.stem: re.findall(r"(?m)^  (\w+):", path.read_text(encoding="utf-8"))
        for path in (PLAYGROUND / "words").iterdir()
    }
    assert keys == dict.fromkeys(uno.languages(), keys["en"])
    code = "".join(path.read_text(encoding="utf-8") for path in PLAYGROUND.glob("*.*"))
    used = re.findall(r'(?:words\.(?!js)|data-words="|data-label=")(\w+)', code)
    assert used and set(used) <= set(keys["en"])


def test_the_form_has_a_control_for_each_type_of_setting(call):
    menu = call("menu", "en")
    options = menu["options"] + [it for rule in menu["variants"] for it in rule["options"]]
    assert {option["type"] for option in options} == {"boolean", "choice", "integer"}


@pytest.mark.parametrize(
    "config",
    [
        *({"preset": preset} for preset in PRESETS),
        {},
        {"Preset": "No Mercy", "variants": {"stacking": False, "hand_limit": {"cards": 30}}},
        {"preset": "classic", "points": {"wild": 40}, "max_rounds": 1, "variants": ["teams"]},
        {"deck": {"R1": 20, "G2": 20, "W": 4}, "variants": {"slap": {"number": 1}}},
    ],
    ids=str,
)
def test_a_links_config_comes_back_as_the_same_rules_in_every_output(call, config, tmp_path):
    setup = call("read_config", config)
    table = call("check", setup["preset"], setup["choices"], 4, 7, "en")["table"]
    (tmp_path / "house.toml").write_text(table["toml"], encoding="utf-8")
    exec(table["python"], program := {})
    rules = uno.Rules.from_dict(config)
    assert uno.Rules.from_dict(table["config"]) == uno.load_rules(tmp_path / "house.toml") == rules
    assert program["state"] == uno.new_game(rules, 4, seed=7)


@pytest.mark.parametrize(
    ("preset", "choices", "problems"),
    [
        ("classic", {"hand_size": "x", "uno_penalty": None}, ["hand_size", "uno_penalty"]),
        ("classic", {"variants.bomb.cards": 0}, []),
        ("flip", {"points.wild": -1, "deck": "compact"}, []),
        ("flip", {"variants.extra_wilds": True, "hand_size": 5}, ["variants.extra_wilds preset"]),
        ("classic", {"variants.teams": True, "max_players": 3}, ["max_players variants.teams"]),
        ("no_mercy", {"hand_size": 30}, ["hand_size variants.hand_limit.cards"]),
        ("default", {"hand_size": 50, "must_play": True}, ["hand_size preset"]),
        ("default", {"hand_size": 50, "deck": "classic", "bluff_extra": 99}, ["bluff_extra"]),
    ],
)
def test_a_problem_names_the_choice_at_fault_and_the_one_it_clashes_with(
    call, preset, choices, problems
):
    found = call("check", preset, choices, 4, 1, "en")["problems"]
    assert [f"{it['key']} {it.get('other', '')}".strip() for it in found] == problems


@pytest.mark.parametrize("preset", PRESETS)
def test_pressing_whatever_is_offered_ends_a_round_with_no_refusal(call, preset):
    variants = ["jump_in", "multi_play", "seven_zero", "slap", "stacking"]
    config = {"preset": preset, "hand_size": 3, "max_rounds": 1, "variants": variants}
    call("open_match", config, 3, 1, "casual")
    rng = random.Random(1)
    while not (scene := call("scene", ["A", "B", "C"], "es"))["view"]["is_over"]:
        assert scene["refusal"] is None
        presses = [
            ("tap", position)
            for position, card in enumerate(scene["hand"])
            if card in scene["addable"] and position not in scene["picked"]
        ] or [("act", action["text"]) for action in scene["actions"]]
        call(*rng.choice([*presses, ("let_bots_move",)]))
    call("open_match", config, 3, 1, "tips", scene["saved"])
    assert call("scene", ["A", "B", "C"], "es") == scene


def test_casual_opponents_are_sometimes_there_to_be_caught(call):
    def offers_a_catch(seed):
        call("open_match", {"preset": "classic", "hand_size": 2}, 10, seed, "casual")
        while call("let_bots_move"):
            if any(it["type"] == "catch" for it in call("scene", None, "en")["actions"]):
                return True
        return False

    assert any(map(offers_a_catch, range(50)))


def test_bots_observe_every_move_also_those_before_a_reload(call):
    seen = []

    class Observer:
        def observe_view(self, view):
            seen.append(view)

        def act(self, view):
            return view.legal_actions()[0]

    record = uno.Record.start(seed=1, first=0).apply("0 draw")
    match = importlib.import_module("match").Match({}, 2, 1, lambda _: Observer(), record.dumps())
    assert match.let_bots_move()
    assert tuple(seen) == match.record.views(1) and len(seen) == 3


def test_without_the_npm_package_the_site_links_to_the_cdn(tmp_path):
    files = runtime_files(tmp_path)
    assert json.loads(files["manifest.json"])["pyodide"].startswith(
        "https://cdn.jsdelivr.net/pyodide/v"
    )
    assert f"uno_rules-{uno.__version__}-py3-none-any.whl" in files and len(files) == 3
