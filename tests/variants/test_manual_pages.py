"""The configs on the plugins' pages of the manual do what the pages say."""

import re
import tomllib

import pytest

import uno_rules as uno
from manual import variants
from manual.printed_sheets import SHEETS
from manual.shipped import EDITIONS, HOUSE_RULES


@pytest.mark.parametrize("kind", HOUSE_RULES, ids=lambda kind: kind.name)
def test_a_house_rules_snippet_switches_on_a_rule_that_acts(kind):
    snippet = re.search(r'(?s)title="house.toml"\n(.*?)```', variants.page(kind))[1]
    table = uno.Rules.from_dict(tomllib.loads(snippet))
    assert kind() in table.variants and "has no effect" not in table.rulebook()


@pytest.mark.parametrize("kind", EDITIONS, ids=lambda kind: kind.name)
def test_each_config_that_follows_a_sheet_changes_its_preset(kind):
    assert "differs from the printed sheet" in variants.edition_page(kind)
    preset = uno.Rules.from_dict({"preset": kind.name})
    for line in filter(None, (it.config for it in SHEETS[kind.name].differences)):
        assert uno.Rules.from_dict({"preset": kind.name, **tomllib.loads(line)}) != preset
