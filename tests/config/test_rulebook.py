import copy

import attrs
import pytest

import uno_rules as uno
from helpers import FIVE, LANGUAGES, rules
from uno_rules._config.fields import fields_of, literal_values
from uno_rules._config.options import Options, Points
from uno_rules._plugins.discovery import working_variants
from uno_rules.plugin import Paragraph, Variant


def values_to_try(field):
    if field.name == "deck":
        return ["compact", "classic", "extended", {"R1": 9, "R2": 9}, {"R1": 9, "G2": 9}]
    if field.between:
        low, high = field.between
        return {field.default, high, 8 if field.name == "cards" and high > 8 else low}
    return literal_values(field.hint) or [True, False]


OWNERS = {
    (): Options,
    ("points",): Points,
    **{("variants", it.name): it for it in working_variants()},
}
OPTIONS = {
    (*path, name): values_to_try(field)
    for path, owner in OWNERS.items()
    for name, field in fields_of(owner).items()
    if field.hint is not Points
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("path", OPTIONS, ids=".".join)
def test_each_value_of_each_option_reads_differently(path, language):
    books = set()
    for value in OPTIONS[path]:
        config = copy.copy(value)
        for key in reversed(path):
            config = {key: config}
        books.add(uno.Rules.from_dict(config).rulebook(language))
    assert len(books) == len(OPTIONS[path]) > 1


def test_the_real_numbers_and_only_the_rules_that_are_on(cli):
    book = cli("rulebook", "--variant=stacking")
    assert "76 cards" in book and "you draw 6" in book and "reaches 500" in book
    assert "| Red | 1 | 1 | 1 | 1 | 1 | 1 | 1 | 1 | 1 | 1 | 2 | 2 | 2 |" in book
    assert "### Stacking" in book and "Jump-in" not in book
    assert "House rules" not in cli("rulebook")


def test_chinese_uses_the_players_terms_and_says_who_made_it(cli):
    book = cli("rulebook", "--lang=zh-tw", "--variant", *FIVE, "hot_streak")
    terms = [
        "禁止牌",
        "迴轉牌",
        "+2牌",
        "萬用牌",
        "+4牌",
        "跳插",
        "累積",
        "同字牌",
        "7–0",
        "抓到為止",
    ]
    assert all(term in book for term in [*terms, "model-made", "### Hot streak"])


@attrs.frozen
class Forfeit(Variant):
    """The loser does a forfeit."""

    task: str = "sing"


@attrs.frozen
class Dare(Forfeit):
    rulebook = {"en": Paragraph("Dare", "The loser must {task}.")}


@pytest.mark.parametrize("variant", [Forfeit, Dare])
def test_text_from_a_config_stays_text(variant):
    book = rules(variant, variants={variant.name: {"task": "<b>*x*\n# y"}}).rulebook("zh-TW")
    assert "The loser" in book and "&#60;b&#62;&#42;x" in book and "\n# y" not in book


def test_a_faulty_paragraph_names_its_variant():
    @attrs.frozen
    class Typo(Variant):
        rulebook = {"en": Paragraph("Typo", "{nothing}")}

    with pytest.raises(uno.PluginError, match="'typo' has a faulty rulebook"):
        rules(Typo).rulebook()
