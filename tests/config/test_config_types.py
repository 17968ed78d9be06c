"""`Config` and `SettingsData` say what the options and `settings()` really are."""

from collections.abc import Mapping
from typing import Literal, get_args, get_origin, get_type_hints, is_typeddict

import pytest

import uno_rules as uno
from helpers import BUNDLED, rules
from uno_rules._config.fields import fields_of
from uno_rules._config.options import Options, Points
from uno_rules._decks.standard import DECK_NAMES

CONFIG = get_type_hints(uno.Config)
VARIANTS = get_type_hints(get_args(CONFIG["variants"])[0])


def hints_of(kind):
    return {name: field.hint for name, field in fields_of(kind).items()}


def test_config_has_each_option_with_its_type():
    assert get_type_hints(CONFIG["points"]) == hints_of(Points)
    wanted = hints_of(Options) | {
        "preset": str,
        "deck": Literal[DECK_NAMES] | Mapping[str, int],
        "points": CONFIG["points"],
        "variants": CONFIG["variants"],
    }
    assert wanted == CONFIG
    assert not uno.Config.__required_keys__ and sorted(VARIANTS) == sorted(BUNDLED)


@pytest.mark.parametrize("name", BUNDLED)
def test_config_has_each_bundled_house_rules_options(name):
    switch, options = get_args(VARIANTS[name])
    assert switch is bool and not options.__required_keys__
    assert get_type_hints(options) == hints_of(type(rules(name).variants[0]))


def assert_has_type(value, hint):
    if is_typeddict(hint):
        hints = get_type_hints(hint)
        assert hint.__required_keys__ <= value.keys() <= hints.keys()
        for key, item in value.items():
            assert_has_type(item, hints[key])
    elif get_origin(hint) is list:
        for item in value:
            assert_has_type(item, *get_args(hint))
    elif get_origin(hint) is Literal:
        assert value in get_args(hint)
    elif hint in (str, int, bool):
        assert type(value) is hint


def test_the_settings_have_the_keys_and_types_of_settings_data():
    assert_has_type(uno.settings(), uno.SettingsData)
