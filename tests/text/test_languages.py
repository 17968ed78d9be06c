import json
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import attrs
import pytest
from babel.messages.mofile import write_mo

import messages
import uno_rules as uno
from helpers import BUNDLED, EDITIONS, LANGUAGES, position, rules, variant
from uno_rules import plugin
from uno_rules._words.catalogue_files import PLACEHOLDER, read_catalogue
from uno_rules.hosting import Room

TRANSLATIONS = sorted(set(messages.LOCALE.glob("*.po")) - {messages.LOCALE / "en.po"})
ALL_CARDS = {it for name in ("classic", *EDITIONS) for it in rules(preset=name).faces}
ALL_CARDS |= set(rules("extra_wilds").faces)


@pytest.mark.parametrize("path", TRANSLATIONS, ids=lambda it: it.stem)
def test_each_message_is_translated_with_its_placeholders(path):
    """To mend this: `python tools/messages.py`, then fill in what is empty."""
    ours, by_babel = read_catalogue(str(path)).forms, messages.read(path)
    wanted = {
        (it.context or "", it.id[0] if it.pluralizable else it.id) for it in messages.template()
    }
    assert ours.keys() == wanted - {("", "")}
    for (context, english), forms in ours.items():
        assert forms in ((it := by_babel.get(english, context or None).string), (it,))
        assert all(
            sorted(PLACEHOLDER.findall(it)) == sorted(PLACEHOLDER.findall(english)) for it in forms
        )
    assert "language model" in path.read_text().splitlines()[0]


def test_each_bundled_card_option_and_choice_has_its_term():
    terms = read_catalogue(str(messages.LOCALE / "en.po")).forms
    menu = uno.settings()
    options = [("", it) for it in menu["options"]]
    options += [
        (f"{it['key']}.", one)
        for it in menu["variants"]
        if it["key"] in BUNDLED
        for one in it["options"]
    ]
    wanted = {("rank", card.rank) for card in ALL_CARDS if card.number is None}
    wanted |= {("color", card.color) for card in ALL_CARDS if card.color}
    for owner, option in options:
        words = [it["value"] for it in option.get("choices", ()) if isinstance(it["value"], str)]
        wanted |= {
            ("label", owner + option["key"] + end) for end in ("", *(f"={it}" for it in words))
        }
    assert wanted - terms.keys() == set()


@pytest.mark.parametrize(
    ("lang", "card", "event", "refusal", "label"),
    [
        ("en", "red 5", "Ann draws 1 card (G9).", "Bo is on turn, not Ann", "Play W (blue), UNO!"),
        (
            "es-MX",
            "5 rojo",
            "Ann roba 1 carta (9 verde).",
            "le toca a Bo, no a Ann",
            "Jugar comodín (azul), ¡UNO!",
        ),
        (
            "zh_tw",
            "紅色 5",
            "Ann 抽了 1 張牌（綠色 9）。",
            "現在輪到 Bo，不是 Ann",
            "出萬用牌（藍色），UNO！",
        ),
    ],
)
def test_each_kind_of_thing_in_each_language(lang, card, event, refusal, label):
    state, names = position("R1", "B1", draw="G9", moves=["0 draw"]), ["Ann", "Bo"]
    with pytest.raises(uno.IllegalAction) as refused:
        state.apply("0 draw")
    error = pickle.loads(pickle.dumps(refused.value))
    assert uno.parse_card("R5").name(lang) == card
    assert state.events[0].describe(names, lang=lang) == event
    assert (error.describe(names, lang=lang), error.params) == (refusal, {"turn": 1, "seat": 0})
    assert uno.Play(0, "W", "blue", True).describe(lang=lang) == label


def test_plural_forms():
    told = [uno.events.Penalized(0, count).describe(["A"], lang="es") for count in (1, 2)]
    assert told == ["A A le cae un castigo de 1 carta.", "A A le cae un castigo de 2 cartas."]


def test_notation_errors_and_nested_reasons_are_translated():
    with pytest.raises(uno.NotationError) as unread:
        uno.parse_action("0 play")
    assert unread.value.describe(lang="es").startswith("una jugada necesita una carta")
    with pytest.raises(uno.IllegalAction) as refused:
        uno.new_game(rules(max_players=2)).apply("2 join")
    assert refused.value.describe(lang="zh-TW") == "2 號位 不能加入：一桌是 2 到 2 人，不能是 3 人"
    assert json.dumps(refused.value.params) and b"._" not in pickle.dumps(vars(refused.value))
    assert uno.IllegalAction("mine", "{as it is}").describe(lang="es") == "{as it is}"


def test_names_stay_text():
    names = ["{cards}\x1b[2J\n", "%s"]
    for lang in LANGUAGES:
        for told in (uno.events.Caught(0, 1), uno.Catch(1, 0)):
            assert "{cards}\\x1b[2J\\n" in told.describe(names, lang=lang)


def test_an_unknown_language():
    with pytest.raises(uno.ConfigError, match="no language 'fr'; choose from en, es, zh-CN"):
        uno.Rules().rulebook("fr")


POLISH = """# A comment
msgid ""
msgstr ""
"Language: pl\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);\\n"

msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "{count} kartę"
msgstr[1] "{count} karty"
msgstr[2] "{count} kart"

msgid "{seat:name} draws {cards}."
msgstr ""
"{seat:name} "
"dobiera {cards}."

#, fuzzy
msgid "{seat:name} passes."
msgstr "nie wiem"

msgctxt "typed"
msgid "word draw"
msgstr "dobierz"
"""


@pytest.mark.parametrize("form", ["utf-8", "utf-8-sig", "utf-16", "compiled"])
def test_a_new_language_is_one_file(tmp_path, form):
    path = tmp_path / "mine.po"
    path.write_bytes(POLISH.replace("\n", "\r\n").encode("utf-8" if form == "compiled" else form))
    if form == "compiled":
        with (compiled := tmp_path / "mine.mo").open("wb") as file:
            write_mo(file, messages.read(path))
        path = compiled
    polish = pickle.loads(pickle.dumps(uno.load_language(path)))
    told = [uno.events.Drew(0, it, "turn", None).describe("A", lang=polish) for it in (1, 3, 5)]
    assert told == ["A dobiera 1 kartę.", "A dobiera 3 karty.", "A dobiera 5 kart."]
    assert uno.events.Passed(0).describe("A", lang=polish) == "A passes."
    assert position("R1", "B1").view(0).interpret("Dobierz!", lang=polish) == uno.Draw(0)
    assert polish.tag == "pl" and uno.Rules().rulebook(polish) == uno.Rules().rulebook()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            b'msgid "{seat:name} passes."\nmsgstr "{seat.__class__}"',
            "may not hold '{seat.__class__}'",
        ),
        (b'msgid "{seat:name} passes."\nmsgstr "{"', "a lone brace"),
        (b'msgid "a"\nmsgstr oops', "line 2"),
        (b'msgid ""\nmsgstr "Plural-Forms: plural=import os"', "token in plural form"),
        (b"", "no gettext catalogue"),
        (b"\xde\x12\x04\x95\x00", "damaged"),
        (b'msgid "\xe9"', "can't decode"),
        (b" " * 2_000_001, "limit of 2 MB"),
    ],
    ids=lambda it: str(it)[:20],
)
def test_a_faulty_catalogue_is_refused(tmp_path, content, message):
    (tmp_path / "bad.po").write_bytes(content)
    with pytest.raises(uno.ConfigError, match=f"bad.po: .*{message}"):
        uno.load_language(tmp_path / "bad.po")


def test_a_plugin_brings_its_own_catalogue():
    table = rules("hot_streak", variants={"hot_streak": {"length": 2}})
    state = position("RS R1 G1", "B1", rules=table, moves=["0 play RS", "0 play R1"])
    assert "¡Ana está en racha!" in [it.describe(["Ana"], lang="es") for it in state.events]
    assert "### Racha" in table.rulebook("es") and "### Hot streak" in table.rulebook("zh-TW")


def test_what_release_1_0_offered_plugins_keeps_working():
    @attrs.frozen
    class Cheered(plugin.Event):
        def narrate(self, name):
            return f"{name(0)} cheers."

    @attrs.frozen
    class Booed(plugin.Event):
        seat: plugin.Public[int] = 0

        def describe(self, names=None):
            return f"{names[0]} boos."

    room = Room(rules(variant(on_deal=lambda self: [Booed()])), lang="es")
    room.join(1, "A", 0)
    room.add_bot(0)
    assert "A boos." in room.start(0)[0].text
    book = {"en": plugin.Paragraph("Dare", "Sing."), "zh-TW": plugin.Paragraph("挑戰", "唱歌。")}
    table = rules(variant(rulebook=book))
    assert "唱歌。" in table.rulebook("zh-TW") and "Sing." in table.rulebook("es")
    assert Cheered().describe(["A"], lang="es") == "A cheers."


def test_import_needs_only_attrs_and_pluggy_and_reads_no_catalogue():
    program = """
import sys
opened, before = [], set(sys.modules)
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
import uno_rules
uno_rules.new_game().events[-1].describe()
print(*{it.partition(".")[0] for it in set(sys.modules) - before} - sys.stdlib_module_names)
print(*[it for it in opened if it.endswith((".po", ".mo"))])
"""
    imported, read = subprocess.check_output([sys.executable, "-c", program], text=True).split(
        "\n"
    )[:2]
    assert (set(imported.split()), read) == ({"attr", "attrs", "pluggy", "uno_rules"}, "")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_card_has_its_own_name_and_a_picture_that_needs_no_colour(lang):
    cards = ALL_CARDS | set(map(uno.parse_card, ["black:3", "white:3", "RGIFT", "WGIFT"]))
    assert len({card.name(lang) for card in cards}) == len(cards)

    def drawing(card):
        title, *parts = ElementTree.fromstring(card.svg(lang))
        assert title.text == card.name(lang)
        return str([(it.text, it.get("d")) for it in parts])

    assert len(set(map(drawing, cards))) == len(cards)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_hidden_field_in_a_wording(lang):
    @attrs.frozen
    class Hoarded(plugin.Event):
        seat: plugin.Public[int]
        count: int
        wording = "{seat:name} hoards {count:cards}."

    state = uno.new_game(rules(variant(on_deal=lambda self: [Hoarded(0, 2)])))
    assert "A hoards ?." in [it.describe("A", lang=lang) for it in state.view(1).events]
