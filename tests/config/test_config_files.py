"""`load_rules` reads files as people save and type them, or names the fault."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import uno_rules as uno
from helpers import rules

TOML = '# café\npreset = "classic"\n\n[variants]\njump_in = true\n'
JSON = json.dumps({"$schema": "x", "preset": "classic", "variants": ["jump_in"]}, indent=1)
PYPROJECT = '[project]\nname = "x"\n[tool.uno_rules]\npreset = "classic"\nvariants = ["jump_in"]'
WANTED = rules("jump_in", preset="classic")


def load(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return uno.load_rules(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.TOML", TOML),
        ("a.Json", JSON),
        ("a.toml.txt", TOML),
        ("a", JSON),
        ("pyproject.toml", PYPROJECT),
    ],
)
def test_any_encoding_and_line_ending_gives_the_same_rules(tmp_path, name, text, newline, encoding):
    assert load(tmp_path, name, text.replace("\n", newline).encode(encoding)) == WANTED


@pytest.mark.parametrize(
    "name", ["Jump-In", '"jump in"', "jump in", "JUMP_IN", "JumpIn", "jump_in\xa0"]
)
def test_any_spelling_of_a_name_gives_the_same_rules(tmp_path, name):
    text = f'Preset = "Classic"\n[Variants]\n{name} = true'
    assert load(tmp_path, "house.toml", text) == WANTED


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.toml", 'must_play = "true"', "must_play .* remove the quotes"),
        ("a.toml", "hand_size = 5\nhand_size = 6\n", "hand_size = 6.* given twice; remove one"),
        ("a.toml", "hand_size = 5\nhand_size = 6", "hand_size = 6.* given twice"),
        ("a.json", '{"hand_size": 5, "hand_size": 6}', "'hand_size' is given twice; remove one"),
        ("a.toml", "jump_in = true", r"'jump_in' is a variant; move it under \[variants\]"),
        ("a.toml", "preset = classic", "preset = classic.* quotes"),
        ("a.toml", "must_play = True", "lower case"),
        ("a.toml", "hand_size: 5", "key = value"),
        ("a.json", '{"a": ', "not valid JSON"),
        ("a.json", '{"hand_size": 5,\n}', "remove the comma"),
        ("a.json", '// ours\n{"hand_size": 5}', "remove the comment"),
        ("a.toml", b"\n# caf\xe9", "line 2 is not Unicode text; save the file as UTF-8"),
        ("pyproject.toml", '[project]\nname = "x"', r"one \[tool.uno_rules\] table"),
        ("a.toml", "#" * 1_000_001, "limit of 1 MB"),
        ("a.toml", "a = " + "[" * 10**5, "nested too deep"),
        ("a.toml", "a." * 10**5 + "a = 1", "nested too deep"),
        ("a.json", "[" * 10**5, "nested too deep"),
        ("a.toml", "hand_size = " + "9" * 10**5, "too large"),
        ("a.json", '{"hand_size": ' + "9" * 10**5 + "}", "too large"),
        ("a.json", '{"\\u001b[2J": 1}', r"\\x1b"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_named_with_the_fix(tmp_path, name, content, message):
    with pytest.raises(uno.ConfigError, match=f"{name}: .*{message}"):
        load(tmp_path, name, content)


def test_a_missing_file_or_a_folder_is_a_config_error(tmp_path):
    for path in (tmp_path / "none.toml", tmp_path):
        with pytest.raises(uno.ConfigError, match="cannot be read"):
            uno.load_rules(path)


@given(
    text=st.sampled_from([TOML, JSON, PYPROJECT]),
    place=st.integers(0, 70),
    noise=st.binary(max_size=6),
)
def test_damaged_files_raise_only_config_errors(tmp_path_factory, text, place, noise):
    content = text.encode()[:place] + noise + text.encode()[place + 1 :]
    try:
        assert isinstance(load(tmp_path_factory.getbasetemp(), "fuzz", content), uno.Rules)
    except uno.ConfigError as error:
        assert str(error).isprintable()
