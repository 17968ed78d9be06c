"""The playground's files and its Python side, without a browser."""

import ast
import importlib
import json
import random
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

import uno_rules as uno
from manual.runtime import runtime_files
from uno_rules._upgrades.release_1_2 import OPTIONS, upgrade_config

PLAYGROUND = Path(__file__).parents[2] / "docs" / "playground"
OLD_LINKS = Path(__file__).with_name("playground_links_1_x.jsonl")  # made by those releases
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
    *options, cards = menu["options"]
    options += [it for rule in menu["variants"] for it in rule["options"]]
    assert {option["type"] for option in options} == {"boolean", "choice", "integer"}
    properties = {it["type"] for it in cards["fields"] if it["key"] != "does"}
    assert properties == {"boolean", "integer", "text"}


@pytest.mark.parametrize(
    "config",
    [
        *({"preset": preset} for preset in PRESETS),
        {},
        {"Preset": "No Mercy", "variants": {"stacking": False, "hand_limit": {"cards": 30}}},
        {"preset": "classic", "points": {"wild": 40}, "max_rounds": 1, "variants": ["teams"]},
        {"deck": {"R1": 20, "G2": 20, "W": 4}, "variants": {"slap": {"number": 1}}},
        {"cards": {"hex": {"name": {"en": """'a' "b" \\n""", "es": "ñ"}}, "WPLAIN": {}}},
        {"preset": "all_wild", "cards": {"WTARGET": {"copies": 9}, "WTRADE": {"does": []}}},
    ],
    ids=str,
)
def test_a_links_config_comes_back_as_the_same_rules_in_every_output(call, config, tmp_path):
    setup = call("read_config", config, False, "en")
    table = call("set_table", setup["preset"], setup["choices"], 4, 7, "en")
    (tmp_path / "house.toml").write_text(table["toml"], encoding="utf-8")
    exec(table["python"], program := {})
    rules = uno.Rules.from_dict(config)
    assert uno.Rules.from_dict(table["config"]) == uno.load_rules(tmp_path / "house.toml") == rules
    assert program["state"] == uno.new_game(rules, 4, seed=7)


def test_links_of_1_x_get_the_values_that_the_library_gives_its_saves(call):
    """The playground has its own copy of them, because it may use only public names."""
    resolved = {key: it for key, it in uno.Rules().to_dict().items() if key not in OPTIONS}
    options, variants = upgrade_config(resolved, {"hand_limit": {}}, set())
    added = {key: options[key] for key in options.keys() - resolved.keys()}
    added |= {f"hand_limit.{key}": it for key, it in variants["hand_limit"].items()}
    assert added == importlib.import_module("table_setup").VALUES_OF_1_X


def test_links_of_1_x_open_with_the_rules_and_the_deal_that_they_had(call):
    links = list(map(json.loads, OLD_LINKS.read_text(encoding="utf-8").splitlines()))
    assert {it["release"] for it in links} == {"1.1.0", "1.2.0"}
    for old in links:
        link = dict(parse_qsl(old["link"]))
        deal = int(link["players"]), int(link["seed"])
        setup = call("read_config", json.loads(link["config"]), True, "en")
        config = call("set_table", setup["preset"], setup["choices"], *deal, "en")["config"]
        assert uno.Rules.from_dict(config) == uno.Rules.from_dict(old["rules"])
        call("open_match", config, *deal, link["bot"])
        assert call("scene", None, link["lang"])["hand"] == old["hand"].split()


@pytest.mark.parametrize(
    ("preset", "choices", "problems"),
    [
        ("classic", {"hand_size": "x", "uno_penalty": None}, ["hand_size", "uno_penalty"]),
        ("classic", {"bomb.cards": 0}, []),
        ("flip", {"points.wild": -1, "deck": "compact", "cards": {"WHEX": {}}}, []),
        ("flip", {"extra_wilds": True, "hand_size": 5}, ["extra_wilds preset"]),
        ("no_mercy", {"hand_size": 30}, ["hand_limit.cards hand_size"]),
        ("no_mercy", {"hand_size": "x", "hand_limit.cards": 5}, ["hand_size"]),
        ("default", {"hand_size": 50, "must_play": True}, ["hand_size decks"]),
        ("default", {"hand_size": 50, "deck": "classic", "bluff_extra": 99}, ["bluff_extra"]),
        ("all_wild", {"cards": {"HEX": {}}}, ["cards.HEX"]),
    ],
)
def test_a_problem_has_the_keys_at_fault(call, preset, choices, problems):
    found = call("find_problems", preset, choices, "en")
    assert [" ".join(it["keys"]) for it in found] == problems


def test_a_rank_is_named_without_its_colour(call):
    cards = {"HEX": {"name": "rojo 1 red"}}
    for lang in uno.languages():
        ranks = call("set_table", "classic", {"cards": cards}, 4, 1, lang)["ranks"]
        names = {it["rank"]: it["name"] for it in ranks}
        assert (names["6"], names["HEX"]) == ("6", "rojo 1 red")


def scene_after(call, config, hands, top, *moves):
    """The scene of a match with these hands, in which seat 0 starts, after these moves."""
    hands = [hand.split() for hand in hands]
    config = {"hand_size": len(hands[0])} | config
    deck_top = [*(card for cards in zip(*hands, strict=True) for card in cards), top]
    rules = uno.Rules.from_dict(config)
    record = uno.Record.start(rules, len(hands), seed=2, first=0, deck_top=deck_top)
    for move in moves:
        record = record.apply(move)
    call("open_match", config, len(hands), 2, "tips", record.dumps())
    return call("scene", list("ABCD"), "en")


def test_news_lasts_for_one_lap_and_a_long_list_of_cards_is_left_to_the_log(call):
    config = {"preset": "no_mercy", "variants": {"hand_limit": {"cards": 8}}}
    hands = ["R1 G1 G2 G3 G4", "R2 R4 R5 B1 B2", "R+4 R6 R8 Y1 Y2"]
    moves = ["0 play R1", "1 play R2", "2 play R+4", "0 draw"]
    scene = scene_after(call, config, hands, "R3", *moves)
    assert scene["news"][-1] == "A is out of this round."
    assert "green 4" in " ".join(scene["log"][-3:]) and "green 4" not in " ".join(scene["news"])
    moves += ["1 play R4", "2 play R6"]
    assert scene_after(call, config, hands, "R3", *moves)["news"] == ["A is out of this round."]
    assert scene_after(call, config, hands, "R3", *moves, "1 play R5")["news"] == []


@pytest.mark.parametrize(
    ("variants", "last_moves", "seats"),
    [
        ({}, ["0 play R1"], [1]),
        ({"teams": True}, ["0 draw", "2 draw", "3 play R6"], []),
        ({"play_on": True}, ["0 play R1", "2 play R4"], []),
    ],
    ids=["alone", "the winner's partner", "scored by places"],
)
def test_only_a_knock_out_that_scored_is_said_to(call, variants, last_moves, seats):
    config = {"variants": {"hand_limit": {"cards": 4}} | variants}
    hands = ["R+2 R1", "B1 B2", "R2 R4", "R5 R6"]
    moves = ["0 play R+2", "1 draw", "2 play R2", "3 play R5", *last_moves]
    scene = scene_after(call, config, hands, "R3", *moves)
    assert scene["view"]["round_winner"] is not None and scene["handLimit"]["seats"] == seats


def test_wilds_have_the_colours_of_their_side(call):
    wild = uno.parse_card("W")
    light, dark = wild.svg(), wild.svg(colors=["pink", "teal", "orange", "purple"])
    # Nearly all cards are dealt, so that both sides of the hands have wilds.
    colored = [color + rank for color in "RYGB" for rank in [*"12456789SR", "+1", "FLIP"]]
    hands = [" ".join(["W", "W", *colored])] * 2
    for moves, front, back in (([], light, dark), (["0 play RFLIP"], dark, light)):
        scene = scene_after(call, {"preset": "flip"}, hands, "R3", *moves)
        assert (scene["pictures"]["W"], scene["backPictures"]["W"]) == (front, back)


@pytest.mark.parametrize("preset", PRESETS)
def test_pressing_whatever_is_offered_ends_a_round_with_no_refusal(call, preset):
    variants = ["jump_in", "multi_play", "stacking"]
    variants += [] if preset == "all_wild" else ["seven_zero", "slap"]  # it has no numbers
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
