"""Cards that a config writes: how they are read, refused, worded and stored."""

import json
import pickle
import tomllib
from xml.etree import ElementTree

import jsonschema
import markdown
import pytest

import uno_rules as uno
from helpers import LANGUAGES, checked, position, rules, texts
from uno_rules._config.writing import toml_document

HEX = {"name": "Hex", "copies": 2, "does": [{"do": "draw", "who": "chosen", "cards": 3}]}
BLOCK = {"answers": True, "does": [{"do": "block"}]}
TABLE = rules(cards={"WHEX": HEX, "BLOCK": BLOCK, "6": {"name": {"es": "seis", "en": "six"}}})
HANDS = ("RX G1 G2 G4", "B1 B2", "Y1 Y2 Y4 Y5 Y6", "G5 G6")


def after(*steps, moves=(), **keys):
    """The table after seat 0 has played a card with these steps."""
    table = rules(cards={"X": {"does": list(steps), **keys}})
    return checked(position(*HANDS, rules=table), "0 play RX", *moves)


def sizes(state):
    return [len(hand) for hand in state.hands]


@pytest.mark.parametrize(
    ("who", "drawers"),
    [
        *(("player", [0]), ("next", [1]), ("previous", [3]), ("fewest", [1]), ("most", [2])),
        *(("others", [1, 2, 3]), ("everybody", [0, 1, 2, 3])),
    ],
)
def test_who_draws_and_in_which_order(who, drawers):
    state = after({"do": "draw", "who": who, "cards": 2})
    drew = [(it.seat, it.count) for it in state.events if isinstance(it, uno.events.Drew)]
    assert (drew, state.turn) == ([(seat, 2) for seat in drawers], 1)


def test_seats_are_counted_after_the_card_has_turned_the_direction():
    state = after({"do": "draw", "who": "fewest", "cards": 1}, reverses=True)
    assert (sizes(state), state.turn) == ([3, 2, 5, 3], 3)


def test_seats_and_sizes_are_read_before_the_first_step():
    first = {"do": "draw", "who": "fewest", "cards": 9}
    state = after(first, {"do": "draw_to", "who": "everybody"}, {"do": "turn", "who": "most"})
    assert (sizes(state), state.turn) == ([5, 14, 5, 5], 2)


def test_draw_to_a_size_gives_nothing_to_a_larger_hand():
    assert sizes(after({"do": "draw_to", "who": "others", "cards": 4})) == [3, 4, 5, 4]


def test_hands_move():
    assert texts(after({"do": "swap", "who": "previous"}).hands[0]) == "G5 G6"
    assert sizes(after({"do": "pass_hands"})) == [2, 3, 2, 5]
    assert sizes(after({"do": "shuffle_hands"})) == [3, 3, 3, 3]


def test_a_chosen_seat_faces_the_penalty_and_is_not_skipped():
    step = {"do": "turn", "who": "chosen"}
    state = after(step, penalty=3, moves=["0 target 2"])
    assert (state.turn, state.penalty, state.challengeable) == (2, 3, False)
    assert after(step, skips=2, moves=["0 target 1"]).turn == 1


def test_the_steps_lapse_if_the_player_leaves_before_choosing():
    state = after({"do": "draw", "who": "chosen", "cards": 3}, moves=["0 leave"])
    assert (sizes(state), state.turn, state.phase) == ([0, 2, 5, 2], 1, "turn")


def test_a_card_that_blocks_a_penalty_skips_nobody():
    table = rules(cards={"BLOCK": BLOCK | {"skips": 1}})
    state = position("W+4 G1 G2", "BBLOCK B1 B2", "Y1", rules=table)
    state = checked(state, "0 play W+4 color=blue", "1 play BBLOCK")
    assert (state.turn, state.penalty, state.challengeable) == (2, 0, False)


def test_steps_happen_once_for_several_cards():
    cards = {"6": {"does": [{"do": "draw", "who": "next", "cards": 1}]}}
    state = position("R6 G6 G1 G2", "B1", "Y1", rules=rules("multi_play", cards=cards))
    assert sizes(checked(state, "0 play R6 G6")) == [2, 2, 1]


def test_a_four_without_its_penalty_cannot_be_challenged():
    table = rules(cards={"W+4": {"penalty": 0}}, wild_draw_four="strict")
    assert checked(position("W+4 R1 R2", "B1", rules=table), "0 play W+4 color=red").penalty == 0


def test_a_new_card_has_the_defaults_and_never_opens():
    table = rules(cards={"10": {}, "ZAP": {}, "WZAP": {}}, points={"action": 7, "wild": 9})
    new = [it for it in table.deck if it.rank in ("10", "ZAP", "WZAP")]
    assert sorted(map(table.points, new)) == [7] * 4 + [9] + [10] * 4
    assert table.opening_cards.isdisjoint(new)


def test_new_cards_go_beside_an_editions_deck_and_its_own_keep_what_is_not_given():
    table = rules(preset="all_wild", cards={"WHEX": HEX, "wtarget": {"copies": 1}})
    assert len(table.deck) == 112 + 2 - 3
    state = position("WTARGET W W", "W", rules=table, top="W")
    assert sizes(checked(state, "0 play WTARGET", "0 target 1")) == [2, 3]
    assert len(rules(preset="no_mercy", cards={"BLOCK": BLOCK}).deck) == 172


def test_neither_spelling_nor_order_changes_the_game():
    step = {"Do": "Draw", "WHO": "Chosen", "cards": 3}
    cards = {6: {"name": {"en": " six ", "es": "seis"}}, "ｂｌｏｃｋ": BLOCK}
    table = uno.Rules.from_dict({"Cards": cards | {"w-hex": HEX | {"does": [step]}}})
    assert (table, table.deck, hash(table)) == (TABLE, TABLE.deck, hash(TABLE))


def test_cards_survive_every_way_of_storing():
    config = TABLE.to_dict()
    jsonschema.validate(config, uno.config_schema())
    copies = json.loads(json.dumps(config)), tomllib.loads(toml_document(config))
    assert [uno.Rules.from_dict(it) for it in copies] == [TABLE, TABLE]
    state = position("WHEX G1 G2", "B1", rules=TABLE, moves=["0 play WHEX color=red"])
    for copy in (uno.loads(uno.dumps(state)), pickle.loads(pickle.dumps(state))):
        assert copy.apply("0 target 1") == state.apply("0 target 1")


def test_a_setting_adds_changes_and_removes_a_card():
    table = rules().with_setting("cards.whex.name", "Hex").with_setting("cards.WHEX.copies", "2")
    table = table.with_setting("cards.WHEX.does", '[{ do = "draw", who = "chosen", cards = 3 }]')
    assert table == rules(cards={"WHEX": HEX})
    assert table.with_setting("cards.WHEX", "off") == rules()


def test_the_settings_describe_a_cards_keys_and_steps():
    [cards] = [it for it in uno.settings("es", rules=TABLE)["options"] if it["key"] == "cards"]
    assert cards["value"] == TABLE.to_dict()["cards"]
    do, who, count = cards["fields"][-1]["fields"]
    assert (do["choices"][0]["label"], who["optional"], count["maximum"]) == ("Robar", True, 200)
    assert uno.settings(rules=rules(preset="flip"))["options"][-1]["value"] is None


def step(**keys):
    return {"WHEX": {"does": [{"do": "block"}, keys]}}


EVERY_RANK = {card.rank for card in rules().deck}


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (step(do="drow"), r"cards.WHEX.does\[1\].do cannot be 'drow'; did you mean 'draw'"),
        (step(who="next"), r"cards.WHEX.does\[1\] lacks 'do'"),
        (step(do="draw", cards=1), r"WHEX.does\[1\]: 'draw' needs who = player, .* or everybody"),
        (step(do="swap", who="player"), "'swap' needs who = next, .* or chosen"),
        (step(do="turn", who="others"), "'turn' needs who = player, .* or chosen"),
        (step(do="draw", who="next"), "'draw' needs cards, from 1 to 50"),
        (step(do="draw", who="next", cards=51), "'draw' needs cards, from 1 to 50"),
        (step(do="draw_to", who="next", cards=201), "from 1 to 200"),
        (step(do="block", who="next"), "'block' takes no who"),
        (step(do="turn", who="next", cards=1), "'turn' takes no cards"),
        ({"X": {"does": [{"do": "block"}] * 9}}, "cards.X.does has 9 entries; the most is 8"),
        ({f"X{n}": None for n in range(51)}, "cards has 51 entries; the most is 50"),
        ({"REEN": {}}, "the card GREEN would be read as a colour"),
        ({"X": {"copies": 101}}, "cards.X.copies must be .* from 0 to 100"),
        ({f"X{n}": {"copies": 100} for n in range(3)}, "the deck holds 1,276 cards"),
        ({"X": {"skip": 1}}, "in cards.X; did you mean 'skips'"),
        ({"X": {"name": "x" * 41}}, "cards.X: name must be 1 to 40 printable"),
        ({"X": {"name": " "}}, "name must be 1 to 40 printable"),
        ({"X": {"name": "\x1b[2J"}}, "name must be 1 to 40 printable"),
        ({"X": {"name": {"english!": "x"}}}, "table by languages"),
        ({"炸彈": {}}, "'炸彈' is no rank; .* put other text in its name"),
        ({"1-9": {}}, "'1-9' is no rank"),
        ({"x": {}, "X": {}}, "X is given twice"),
        ({"R5": {}}, "cards.R5 reads like a card of the rank 5; write cards.5"),
        ({"skip": {}}, "write cards.S for all"),
        ({rank: {"copies": 0} for rank in EVERY_RANK} | {"X": {}}, "no card of this deck can open"),
        (
            {rank: {"does": [{"do": "draw", "who": "player", "cards": 1}]} for rank in EVERY_RANK},
            "no round could end",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_card_is_refused_by_name_in_every_language(cards, message):
    with pytest.raises(uno.ConfigError, match=message) as refused:
        rules(cards=cards)
    assert any(key.startswith("cards") for key in refused.value.keys)
    assert len({refused.value.describe(lang=lang) for lang in LANGUAGES}) >= 3


@pytest.mark.parametrize("name", ["x" * 41, " ", {"es": ""}, {"english!": "x"}, 5], ids=str)
def test_a_wrong_name_is_reported_at_its_own_key(name):
    with pytest.raises(uno.ConfigError) as refused:
        rules(cards={"WX": {"name": name, "copies": 2}})
    assert refused.value.keys == ("cards.WX.name",)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"cards": {"BLOCK": {}}}, "no colours; write cards.WBLOCK"),
        ({"opening_card": "number"}, "no card of this deck can open"),
        ({"variants": ["number_finish"]}, "no card of this deck could end a round"),
    ],
)
def test_all_wild_refuses_what_needs_a_colour_or_a_number(config, message):
    with pytest.raises(uno.ConfigError, match=message):
        uno.Rules.from_dict({"preset": "all_wild", **config})


def test_the_rulebook_says_what_each_card_does():
    assert TABLE.rulebook(plain=True).endswith(
        "Facing a penalty, you may play Block in the current colour and pass the penalty on. "
        "After Block, any pending penalty lapses. Whoever plays Hex chooses another player. "
        "After Hex, the chosen player draws 3 cards and loses no turn. What comes after a card "
        "happens once, if it ends its play; never after a player's last card, or an opening card."
    )
    assert "Tras Hex, el jugador elegido roba 3 cartas" in TABLE.rulebook("es")
    assert "takes 3 presses" in TABLE.with_setting("launcher", True).rulebook()
    assert "Special cards" not in rules(cards={"6": {"copies": 3}}).rulebook()


@pytest.mark.parametrize(
    "name", ["<img src=x onerror=f()>", "[a](javascript:f())", "a | *b* {: id=c}", "1. {x} `y`"]
)
@pytest.mark.parametrize("rank", ["6", "X", "WX"])
def test_a_name_stays_text(rank, name):
    keys = {"name": name, "penalty": 1, "reverses": True, **BLOCK}
    table = rules(cards={rank: keys})
    plain = rules(cards={rank: keys | {"name": "Plain"}})

    def page(rules):
        html = markdown.markdown(rules.rulebook(), extensions=["tables", "attr_list"])
        return ElementTree.fromstring(f"<p>{html}</p>")

    assert [(it.tag, it.attrib) for it in page(table).iter()] == [
        (it.tag, it.attrib) for it in page(plain).iter()
    ]
    assert name[1:] in "".join(page(table).itertext())
    card = next(it for it in table.deck if it.rank == rank)
    assert name in ElementTree.fromstring(card.svg(rules=table)).get("aria-label")
    assert name not in card.name() + card.svg() + rules().rulebook()


def test_where_every_card_refills_the_hand_a_round_of_one_card_hands_still_ends():
    refills = {rank: {"does": [{"do": "draw", "who": "player", "cards": 1}]} for rank in EVERY_RANK}
    state = position("R1", "B1", rules=rules(cards=refills, hand_size=1))
    assert checked(state, "0 play R1").round_winner == 0


def test_the_rulebook_gives_a_cards_steps_in_their_order():
    steps = [{"do": "swap", "who": "most"}, {"do": "turn", "who": "player"}]
    steps += [{"do": "draw_to", "who": "others"}]
    table = rules("launcher", cards={"WHEX": {"name": "Hex", "does": steps}})
    assert (
        "After Hex, its player swaps hands with the other player with the most cards; "
        "then its player goes again, and faces any penalty; "
        "then each other player takes a press for each card that they lack of the largest hand."
    ) in table.rulebook(plain=True)
