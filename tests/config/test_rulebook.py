"""The rulebook says what is true of its table, and nothing else."""

import random
import re

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import uno_rules as uno
from helpers import EDITIONS, FIVE, LANGUAGES, rules, variant
from uno_rules import testing
from uno_rules._config.options import Options, Points
from uno_rules._plugins.discovery import PluginFinder
from uno_rules._values.value_types import fields_of
from uno_rules.plugin import Face, Paragraph, Variant
from uno_rules.testing._strategies import random_action

ANY_RULES = st.one_of(testing.rule_sets(*it, mixed=True) for it in ([], *zip(EDITIONS)))
NUMBERS_ONLY = {"R1": 9, "R2": 9, "G2": 9}


def values_to_try(field):
    between = field.type.alternatives[0].between
    if field.name == "deck":
        return ["compact", "classic", "extended", {"R1": 9, "R2": 9}, {"R1": 9, "G2": 9}]
    if field.name in ("cards", "fewest", "most") and between:
        return {field.default, 8 if between[1] > 12 else 4}
    if between:
        return {field.default, *between}
    return field.type.choices or [True, False]


OWNERS = {
    "": Options,
    "points.": Points,
    **{f"{it.name}.": it for it in PluginFinder().working(Variant) if not it.is_section},
}
OPTIONS = {
    prefix + name: values_to_try(field)
    for prefix, owner in OWNERS.items()
    for name, field in fields_of(owner).items()
    if field.type.kind != "table"
}


@pytest.mark.parametrize("key", OPTIONS)
def test_each_value_of_each_option_reads_differently(key):
    needed = {"bomb": ["multi_play"], "open_hands": ["teams"]}.get(key.partition(".")[0], [])
    table = rules(*needed, hand_size=3, decks=2, scoring="lowest")
    for language in LANGUAGES:
        books = {table.with_setting(key, value).rulebook(language) for value in OPTIONS[key]}
        assert len(books) == len(OPTIONS[key]) > 1


def test_it_explains_no_card_that_the_deck_lacks():
    house_rules = "deflect jump_in multi_play number_finish revenge seven_zero slap stacking"
    for names in ([], house_rules.split()):
        book = rules(*names, preset="classic", deck=NUMBERS_ONLY, match_symbols=False).rulebook()
        assert not re.search(r"(?i)revers|wild|skip|penalty|bluff|challenge|\+|a 7|a 0|a 5", book)
    assert "After a 0" not in rules("seven_zero", preset="attack").rulebook()


def book_with(changes, **config):
    """The rulebook under a plugin that changes these cards' faces."""

    def change_face(self, face):
        found = changes.get(str(face.card)) or changes.get(face.card.rank)
        return attrs.evolve(face, **found) if found else None

    return rules(variant(change_face=change_face), **config).rulebook()


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"7": {"penalty": 2}}, "Each 7 is a penalty of 2."),
        ({"R7": {"penalty": 2}}, "Each Red 7 is a penalty of 2."),
        ({"7": {"penalty": 2}}, "An opening 7, Skip or +2 does nothing."),
        ({"+2": {"penalty": 3}}, "Each Wild +4 is a penalty of 4."),
        ({"8": {"skips": 2}}, "Each 8 makes the next 2 players miss a turn."),
        ({"9": {"reverses": True}}, "Each 9 turns the direction round"),
        ({"8": {"changes_color": True}}, "With each 8 you name the colour."),
        ({"0": {"opens": False}}, "These never open a round: 0."),
        ({"0": {"alone": True, "takes_along": "W"}}, "with it, and they do nothing: Wild."),
    ],
    ids=str,
)
def test_it_explains_what_a_plugin_makes_a_card_do(changes, said):
    assert said in book_with(changes)


def test_it_leaves_out_what_a_card_no_longer_does():
    book = book_with({"+2": {"penalty": 3}, "R": {"reverses": False}})
    assert "A card with a +" not in book and "direction" not in book


def test_a_wild_that_is_on_both_sides_opens():
    book = rules(preset="flip").rulebook()
    assert "An opening Wild +2 is replaced; on any other wild" in book
    assert "On an opening Reverse the dealer" in book


CONTRADICTIONS = [
    ("cannot answer it", "you may add a penalty card|A deflected penalty|jumps in adds"),
    ("Play one card", "You may play up to|consecutive numbers"),
    ("draw one card|Drawing ends your turn", "draw until you can|press the launcher"),
    ("(draws|drawing) that many cards|, you draw \\d|slowest draws|else draws", "the launcher"),
    ("If you can play, you must", "You may (draw on|pass) instead|may play what you drew"),
    ("If you can play, you must", "you may play (it(?! out of turn)|a card drawn)"),
    ("If you can play, you must", "if you could (have played|play)|If you could have played"),
    ("A round ends when|scores? the cards|counts as \\d+ points|team wins the round", "play on,"),
    ("in all other hands", "Partners share"),
    ("Nobody draws a penalty", "is still drawn|puts nobody out"),
    ("single round", "later round|somebody reaches|After each round"),
    ("If you can stack, you may not", "always take the penalty"),
]


@given(table=ANY_RULES)
def test_no_paragraph_contradicts_another(table):
    book = table.rulebook()
    for one, other in CONTRADICTIONS:
        assert not (re.search(one, book) and re.search(other, book)), (one, other)
    assert "challenge it and see" in book or not re.search("any challenge|longer be chall", book)


def test_each_of_those_statements_is_made_at_some_table():
    configs = [
        {"must_play": True, "last_penalty": False, "max_rounds": 1, "variants": ["stacking"]},
        {"variants": {"stacking": {"must_stack": True}, "teams": True, "play_on": True}},
        {"after_draw": "may_play", "variants": ["multi_play", "launcher"]},
        {"variants": ["draw_until_playable"]},
        {},
    ]
    books = "".join(uno.Rules.from_dict(config).rulebook() for config in configs)
    assert [it for pair in CONTRADICTIONS for it in pair if not re.search(it, books)] == []


@given(state=testing.states(ANY_RULES), seed=st.integers())
def test_the_engine_keeps_to_what_the_book_rules_out(state, seed):
    book, chance = state.rules.rulebook(), random.Random(seed)
    for _ in range(30):
        if state.is_over:
            break
        plays = [it for it in state.legal_actions() if isinstance(it, uno.Play)]
        assert not (plays and state.penalty and "cannot answer it" in book)
        assert not (any(it.cards[1:] for it in plays) and "Play one card" in book)
        assert not (state.phase == "drawn" and re.search("(Drawing|A press) ends your turn", book))
        assert not (state.challengeable and "may challenge" not in book)
        state = state.apply(random_action(state, chance))


@pytest.mark.parametrize(
    ("config", "acts"),
    [
        ({"variants": ["bomb"]}, False),
        ({"variants": ["bomb", "multi_play"]}, True),
        ({"variants": {"bomb": True, "multi_play": {"max_cards": 2}}}, False),
        ({"variants": {"bomb": {"cards": 4}, "multi_play": True}}, True),
        ({"variants": {"bomb": {"cards": 5}, "multi_play": True}}, False),
    ],
    ids=str,
)
def test_it_promises_a_bomb_only_where_one_can_be_played(config, acts):
    book = uno.Rules.from_dict(config).rulebook()
    assert ("everybody else draws" in book, "has no effect" in book) == (acts, not acts)


def test_under_a_launcher_it_counts_presses():
    book = rules("launcher", "slap", "bomb", "multi_play").rulebook()
    assert re.findall(r"\d+ press(?:es)?", book) == [
        *("100 presses", "6 presses", "6 presses", "2 presses", "1 press", "2 presses")
    ]


def test_it_seats_no_more_than_the_deck_can_deal_to():
    assert "Up to 5 can play" in rules(hand_size=15).rulebook()


def test_a_paragraph_takes_the_place_of_a_base_one():
    silent = Paragraph(
        "Silence", "Knock, and do not call.", replaces="calling", needs="uno_penalty"
    )
    plugin = variant(rulebook={"en": silent})
    book = rules(plugin).rulebook()
    assert re.findall("(?m)^## (.*)", book)[-3:] == ["Bluffing", "Silence", "Scoring"]
    assert "Call UNO" not in book
    assert "Nobody has to call" in rules(plugin, uno_penalty=0).rulebook()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("preset", ["default", *EDITIONS])
def test_the_plain_text_has_no_markdown(preset, language):
    book = rules("hot_streak", preset=preset).rulebook(language, plain=True)
    assert not re.search(r"[#|`*{]", book)
    assert "1–9 × " in book.replace("0–9", "1–9") or "× 54" in book


def test_the_plain_text_lists_each_colours_cards():
    plugin = variant(add_cards=lambda self: [Face("G12", 1, 50)])
    book = rules(plugin, deck={"R1": 9, "R2": 9, "R4": 9, "G1": 2}).rulebook(plain=True)
    assert "(red):\n- 1–2 × 9, worth 1–2\n- 4 × 9, worth 4\n" in book
    assert "(green):\n- 1 × 2, worth 1\n- 12 × 1, worth 50\n" in book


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


@pytest.mark.parametrize("kind", [Forfeit, Dare])
def test_text_from_a_config_stays_text(kind):
    book = rules(kind, variants={kind.name: {"task": "<b>*x*\n# y"}}).rulebook("zh-TW")
    assert "The loser" in book and "&#60;b&#62;&#42;x" in book and "\n# y" not in book


@pytest.mark.parametrize(
    "paragraph",
    [
        Paragraph("Typo", "{nothing}"),
        Paragraph("Typo", "", {"must_play nothing": "Never."}),
        Paragraph("Typo", "", needs="nothing"),
        Paragraph("Typo", "", replaces="nothing"),
    ],
)
def test_a_faulty_paragraph_names_its_variant(paragraph):
    with pytest.raises(uno.PluginError, match=r"'sample' has a faulty rulebook.*nothing"):
        rules(variant(rulebook={"en": paragraph})).rulebook()


def test_numbers_on_the_backs_do_not_decide_who_starts():
    fronts = [Face("RS", 20, 20), Face("R1", 20, 1)]
    backs = [Face("G2", 20, 2, on_back=True), Face("G3", 20, 3, on_back=True)]
    table = rules(variant(replace_deck=lambda self: fronts + backs))
    assert "drawn by lot" in table.rulebook()
    assert uno.events.DrewForStart not in map(type, uno.new_game(table, seed=1).events)
