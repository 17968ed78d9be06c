import gc
import sys
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

import uno_rules as uno
from helpers import EDITIONS, LANGUAGES, position, rules
from uno_rules import testing
from uno_rules._values.cards import _interned
from uno_rules.testing._hosting import redealt

NAMES = ["North", "East", "José María", "5"]
ANY_STATE = st.one_of(
    testing.states(testing.rule_sets(*it, mixed=True)) for it in ([], *zip(EDITIONS))
)
HAND = position("R5 W W+4 RS G+2 G9", "B1", "B2", top="R+2")


def meant(state, text, lang="en", seat=None):
    view = state.view(state.turn if seat is None else seat)
    return str(view.interpret(text, names=NAMES, lang=lang)).partition(" ")[2]


TYPED = {
    "play R5": "R5|r 5|red 5|5 red|red five|p r5|Ｒ５|zh 紅5|es rojo 5|5|Play the RED 5.",
    "play W color=blue": "wild blue|blue wild|w b|zh 萬用牌 藍色|es comodín azul|es COMODIN AZUL!",
    "play W+4 color=green": "+4 green|wd4 g|wild draw four green|green +4|zh +4牌 綠",
    "play W+4 color=red": "es más cuatro rojo|0 play w+4 red|🔴+4",
    "play RS": "skip|rs|red skip|zh 禁止牌|es salto rojo",
    "play G+2": "+2|green draw two|plus 2|zh 綠色 +2牌",
    "draw": "draw.|d|zh 抽牌|es robar|es draw|draw a card|draw 1|/draw",
}


@pytest.mark.parametrize(
    ("text", "action"), [(text, it) for it, texts in TYPED.items() for text in texts.split("|")]
)
def test_what_players_type(text, action):
    lang, _, rest = text.partition(" ")
    lang, text = (lang, rest) if lang in ("zh", "es") else ("en", text)
    assert meant(HAND, text, lang) == action


@pytest.mark.parametrize(
    ("config", "hand", "moves", "seat", "text", "action"),
    [
        ({}, "R5 G1", [], 0, "red 5 UNO!", "play R5 uno"),
        ({}, "R5 G1", [], 0, "red", "play R5"),
        ({}, "R5 G1", [], 0, "es ¡uno! rojo cinco", "play R5 uno"),
        ({}, "R1 G2 G4", [], 0, "es rojo uno", "play R1"),
        ({}, "R5 G1", ["0 play R5"], 0, "uno!", "uno"),
        ({}, "R5 G1", ["0 play R5"], 1, "catch", "catch 0"),
        ({}, "R5 G1", ["0 play R5"], 2, "catch north", "catch 0"),
        ({}, "R+2 G1 G2", ["0 play R+2"], 1, "draw two", "draw"),
        ({"preset": "classic"}, "G1", ["0 draw"], 0, "pass。", "pass"),
        ({"variants": ["seven_zero"]}, "R7 G1 G2", ["0 play R7"], 0, "swap @east", "swap 1"),
        (
            {"variants": ["seven_zero"]},
            "R7 G1 G2",
            ["0 play R7"],
            0,
            "es cambiar con jose maria",
            "swap 2",
        ),
        ({"variants": ["seven_zero"]}, "R7 G1 G2", ["0 play R7"], 0, "East", "swap 1"),
        ({"variants": ["slap"]}, "R5 G1 G2", ["0 play R5"], 2, "zh 拍！", "slap"),
        (
            {"variants": ["multi_play"]},
            "R5 G5 B5 Y5 G1 G2",
            [],
            0,
            "r5, y5, g5 and blue 5",
            "play R5 G5 Y5 B5",
        ),
        ({"variants": ["runs"]}, "R4 R5 R6 G1 G2", [], 0, "red 6 5 4", "play R6 R5 R4"),
        ({"variants": ["extra_wilds"]}, "WSWAP W G1", [], 0, "swap blue", "play WSWAP color=blue"),
        ({"preset": "no_mercy"}, "RDISCARD G1 G2", [], 0, "discard all", "play RDISCARD"),
        ({"preset": "no_mercy"}, "R+4 WR+4 G2", [], 0, "reverse +4 blue", "play WR+4 color=blue"),
        (
            {"preset": "no_mercy"},
            "WROULETTE G1 G2",
            ["0 play WROULETTE"],
            1,
            "green",
            "color green",
        ),
        ({"preset": "flip"}, "RFLIP G1 G2", [], 0, "es volteo", "play RFLIP"),
        ({"preset": "flip"}, "W+2 G1 G2", [], 0, "+2 red", "play W+2 color=red"),
    ],
)
def test_calls_names_plugins_and_editions(config, hand, moves, seat, text, action):
    state = position(hand, "B1 B4", "B2", rules=rules(**config), moves=moves)
    lang, _, rest = text.partition(" ")
    lang, text = (lang, rest) if lang in ("zh", "es") else ("en", text)
    assert meant(state, text, lang, seat) == action


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("red", None, "'red' could mean play R5 or play RS"),
        ("wild", None, r"could mean play W \(red\), .* or play W \(blue\)"),
        ("green 9", "no_match", "G9 does not go on R"),
        ("9", "no_match", "'9' fits no play that is open now"),
        ("blue 5", "card_not_held", "North does not hold B5"),
        ("red 5 uno", "false_call", "exactly one card"),
        ("pass", "cannot_pass", "play or draw"),
        ("catch East", "nothing_to_catch", "East is not open to a catch"),
        ("catch", "nothing_to_catch", "nobody is open"),
        ("drwa", None, "did you mean 'draw'"),
        ("wild bleu", None, "did you mean 'blue'"),
        *(
            (it, None, "no card or action")
            for it in ("leave", "0 leave", "host end", "1 draw", "", "?")
        ),
        ("5 " * 600, None, "at most 1,000"),
        (None, None, "is not an action"),
    ],
    ids=lambda it: str(it)[:20],
)
def test_it_says_what_is_wrong_and_never_guesses(text, code, message):
    with pytest.raises(uno.UnoError) as error:
        meant(HAND, text)
    assert getattr(error.value, "code", None) == code
    with pytest.raises(ValueError, match=message):
        raise ValueError(error.value.describe(NAMES))


def test_the_readings_are_data():
    with pytest.raises(uno.NotationError) as error:
        meant(HAND, "red")
    assert error.value.params["readings"] == ["0 play R5", "0 play RS"]


@given(state=ANY_STATE, lang=st.sampled_from(LANGUAGES))
def test_every_label_and_notation_is_read_back(state, lang):
    names = [f"P{chr(97 + seat % 26)}{seat // 26}" for seat in range(len(state.hands))]
    for view in map(state.view, state.seats):
        for action in view.legal_actions()[:30]:
            for text in (action.describe(names, lang=lang), str(action)):
                assert view.interpret(text, names=names, lang=lang) == action


WORDS = "red r 5 five wild w +4 + uno catch swap East play p d 0 1 2"
WORDS += " 紅 萬用牌 rojo leave , ! \u202e \x00 ﷺ"
MESSY = st.text() | st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join)


def answer(view, text, lang):
    try:
        action = view.interpret(text, names=NAMES, lang=lang)
    except (uno.IllegalAction, uno.NotationError) as error:
        assert error.describe(NAMES, lang=lang) and "\n" not in str(error)
        return type(error), error.args
    assert action in view.legal_actions()
    return action


@given(
    state=ANY_STATE,
    texts=st.lists(MESSY, min_size=8),
    lang=st.sampled_from(LANGUAGES),
    chance=st.randoms(use_true_random=True),
)
def test_any_text_gives_a_legal_action_or_our_error_by_the_view_alone(state, texts, lang, chance):
    seat = chance.choice([state.turn, *state.seats])
    view, twin = state.view(seat), redealt(state, seat, chance).view(seat)
    for text in texts:
        assert answer(view, text, lang) == answer(twin, text, lang)


@pytest.mark.parametrize("word", ["r ", "5 ", "uno ", "ﷺ", "red 5 ", "catch East ", "w+4"])
def test_the_longest_text_takes_a_bounded_number_of_calls(word):
    view, calls = HAND.view(0), []
    answer(view, word, "es")
    sys.setprofile(lambda frame, event, arg: event == "call" and calls.append(None))
    try:
        answer(view, word * (1000 // len(word)), "es")
    finally:
        sys.setprofile(None)
    assert len(calls) < 50_000


def test_no_text_is_retained():
    view = HAND.view(0)
    answer(view, "play RXX", "en")
    gc.collect()
    cards = len(_interned)
    tracemalloc.start()
    for number in range(100):
        answer(view, f"play RX{number}", "en")
    gc.collect()
    ours = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*uno_rules*")])
    tracemalloc.stop()
    assert len(_interned) == cards and len(ours.traces) < 30
