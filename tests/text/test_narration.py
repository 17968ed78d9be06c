"""What players read: cards by name, nothing false, and nothing that only a programmer knows."""

import re

import attrs
import pytest

import uno_rules as uno
from helpers import position, rules, variant
from uno_rules import plugin
from uno_rules.hosting import Room

NAMES = ["Ann", "Bo", "Cy"]


def reason(state, action, **how):
    with pytest.raises(uno.IllegalAction) as refused:
        state.apply(action)
    return refused.value.describe(NAMES, **how)


@pytest.mark.parametrize(
    ("style", "event", "label", "refusal"),
    [
        ("short", "Ann plays BS.", "Play W (blue)", "Ann does not hold G+2"),
        ("names", "Ann plays blue skip.", "Play wild (blue)", "Ann does not hold green +2"),
        (
            "emoji",
            "Ann plays 🔵 blue skip.",
            "Play 🌈 wild (🔵 blue)",
            "Ann does not hold 🟢 green +2",
        ),
    ],
)
def test_each_style(style, event, label, refusal):
    state = position("BS W R1", "G1", top="B3")
    assert state.apply("0 play BS").events[0].describe(NAMES, style=style) == event
    assert uno.Play(0, "W", "blue").describe(style=style) == label
    assert reason(state, "0 play G+2", style=style) == refusal


@pytest.mark.parametrize("lang", uno.languages())
def test_a_refusal_that_ends_in_a_question_has_no_full_stop(lang):
    room = Room(lang=lang, seed=1)
    for name in NAMES:
        room.join(name, name, 0)
    room.start(0)
    [refusal] = room.receive(room.names[room.state.turn], "drwa", 0)
    assert refusal.text.endswith(("?", "？"))


def test_an_unknown_style():
    with pytest.raises(uno.ConfigError, match="no style 'name'; did you mean 'names'"):
        uno.Draw(0).describe(style="name")


def test_a_deal_is_one_line():
    deck = "R1 G1 B1 R2 G2 B2 Y5"
    state = uno.new_game(rules(hand_size=2), 3, seed=1, first=0, deck_top=deck)
    round_starts, opening = "Round 1 begins with Ann.", "Yellow 5 opens the round."
    dealt = "Everybody is dealt 2 cards."
    assert state.view(None).describe_events(NAMES) == [round_starts, dealt, opening]
    hand = ", ".join(card.name() for card in uno.sort_cards(state.hands[1]))
    assert state.view(1).describe_events(NAMES)[1] == f"{dealt} You hold {hand}."


def test_a_room_tells_each_player_the_new_hand_once():
    room = Room(seed=1)
    for name in NAMES:
        room.join(name, name, 0)
    private = [message.text for message in room.start(0) if message.to]
    assert [text.count("You hold") + text.count("Hand:") for text in private] == [1, 1, 1]


def test_an_uneven_deal_is_one_true_line():
    state = position("WSHUFFLE R1 R2", "G1", "B1", rules=rules("extra_wilds"))
    lines = state.apply("0 play WSHUFFLE color=red").view(None).describe_events(NAMES)
    assert lines[-1] == "Everybody is dealt 1 card or 2 cards."


def test_a_catalogue_without_the_line_for_a_deal_keeps_its_own_lines(tmp_path):
    (tmp_path / "fr.po").write_text('msgid "{seat:name} is dealt {cards}."\nmsgstr "{seat:name}!"')
    french = uno.load_language(tmp_path / "fr.po")
    assert uno.new_game(seed=1).view(0).describe_events(NAMES, lang=french)[1:3] in (
        ["Ann!", "Bo!"],
        ["Bo!", "Ann!"],
    )


@pytest.mark.parametrize(("card", "is_told"), [("B9", True), ("R9", False)])
def test_only_its_holder_hears_that_a_drawn_card_does_not_fit(card, is_told):
    state = position("G1", "B1", rules=rules(preset="classic"), draw=card, moves=["0 draw"])
    lines = state.view(0).describe_events(NAMES)
    assert ("The card that you drew does not fit." in lines) == is_told
    for other in (1, None):
        assert state.view(other).describe_events(NAMES) == ["Ann draws 1 card."]


@pytest.mark.parametrize(
    ("config", "line"),
    [
        ({}, "Scores: Ann: 1, Bo: 0 (the match ends at 500)"),
        ({"max_rounds": 3}, "Scores: Ann: 1, Bo: 0 (the match ends at 500, or after round 3)"),
        ({"max_rounds": 1}, "Scores: Ann: 1, Bo: 0"),
    ],
)
def test_the_scores_say_what_ends_the_match(config, line):
    state = position("R1", "B1", rules=rules(**config), moves=["0 play R1"])
    assert line in state.view(None).describe_events(NAMES)


def test_a_question_and_its_refusals_say_what_is_awaited():
    state = position("R7 R1 G2", "B1", rules=rules("seven_zero"), moves=["0 play R7"])
    awaited = "Ann has to choose whom to swap hands with"
    assert state.events[-1].describe(NAMES) == f"{awaited}."
    assert reason(state, "0 play R1") == f"'play' is not possible now; {awaited}"
    assert reason(state, "0 swap 0") == f"'swap (Ann)' is not one of the choices; {awaited}"


def test_a_plugins_question_without_a_term_is_told_by_its_phase():
    assert uno.events.Asked(0, "bid").describe(NAMES) == "Ann has to make a choice: bid."
    assert uno.events.Asked(0, "bid_up").describe(NAMES, style="names").endswith(": bid up.")


@pytest.mark.parametrize("lang", uno.languages())
def test_wild_draw_colour_is_no_penalty_of_one_card(lang):
    hands = "RFLIP/pink:1 G1/WCOLOR G2/pink:2", "B1/pink:5 B2/teal:9 B4/pink:3"
    moves = ["0 play RFLIP", "1 play pink:5", "0 play WCOLOR color=teal"]
    state = position(*hands, rules=rules(preset="flip"), top="R3/pink:8", moves=moves)
    told = state.events[-1].describe(NAMES, lang=lang), reason(state, "1 play teal:9", lang=lang)
    assert "1" not in "".join(told)
    if lang == "en":
        assert told[0] == "Bo faces a penalty of drawing until the named colour comes."


def test_a_penalty_counts_presses_with_a_launcher():
    state = position("R+2 G1 G2", "B1", rules=rules("launcher"), moves=["0 play R+2"])
    penalty = "penalty of 2 presses of the launcher"
    assert state.events[-1].describe(NAMES) == f"Bo faces a {penalty}."
    assert reason(state, "1 play B1") == f"B1 does not answer the {penalty}"


def test_a_press_that_fires_nothing_is_one_line():
    table = rules(variants={"launcher": {"chance": 1}})
    state = position("G1", "B1", rules=table, moves=["0 draw"])
    assert state.view(0).describe_events(NAMES) == ["Ann presses the launcher. Cards fired: 0."]


def test_bad_action_data_is_refused_in_the_readers_language():
    with pytest.raises(uno.NotationError) as unread:
        uno.action_from_dict({"type": "catch", "target": "x"}, seat=0)
    assert unread.value.describe(lang="es").endswith("desde 0, no 'x', de tipo str")


@pytest.mark.parametrize("lang", ["zh-CN", "zh-TW"])
def test_wild_attack_is_told_without_an_english_word(lang):
    state, lines = position("WATTACK G1 G2", "B1", "B2", rules=rules(preset="attack")), []
    for move in ("0 play WATTACK color=red", "0 attack 2", "2 draw"):
        lines += [action.describe("甲乙丙", lang=lang) for action in state.legal_actions()]
        state = state.apply(move)
        lines += state.view(2).describe_events("甲乙丙", lang=lang)
    assert [line for line in lines if re.search("[a-zA-Z]", line)] == []


@pytest.mark.parametrize("lang", uno.languages())
def test_names_stay_text(lang):
    names = ["{cards}\x1b[2J\n", "%s"]
    for told in (uno.events.Caught(0, 1), uno.Catch(1, 0)):
        assert "{cards}\\x1b[2J\\n" in told.describe(names, lang=lang)


@pytest.mark.parametrize("lang", uno.languages())
def test_a_hidden_field_in_a_wording(lang):
    @attrs.frozen
    class Hoarded(plugin.Event):
        seat: plugin.Public[int]
        count: int
        wording = "{seat:name} hoards {count:cards}."

    state = uno.new_game(rules(variant(on_deal=lambda self: [Hoarded(0, 2)])))
    assert "A hoards ?." in [it.describe("A", lang=lang) for it in state.view(1).events]
