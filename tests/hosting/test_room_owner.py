"""The owner's commands, and the host's calls that match them."""

import re

import pytest
from room_helpers import heard, lobby, on_turn, refusals, started, started_where, statuses

import uno_rules as uno
from helpers import LANGUAGES, rules
from uno_rules._words.languages import language_of
from uno_rules.hosting import Room

OWNER_COMMANDS = ["/kick C", "/close", "/open", "/set hand_size 5", "/hurry", "/abort"]


BUTTONS = {
    "start": lambda room, **call: room.start(**call),
    "bot": lambda room, **call: room.add_bot(**call),
    "/kick C": lambda room, **call: room.kick("c", **call),
    "/close": lambda room, **call: room.configure(joining="closed", **call),
    "/open": lambda room, **call: room.configure(joining="next_round", **call),
    "/set turn_seconds 45": lambda room, **call: room.configure(turn_seconds=45, **call),
    "/set lang es": lambda room, **call: room.configure(lang="es", **call),
    "/hurry": lambda room, **call: room.time_out(**call),
    "/abort": lambda room, **call: room.abort(**call),
}


@pytest.mark.parametrize("text", BUTTONS)
def test_only_the_owner_may_ask_by_a_command_or_by_its_button(text):
    make = started if text in ("/hurry", "/abort") else lobby
    typed, pressed = make(owner="a"), make(owner="a")
    before = typed.dumps()
    for player in "bza":
        assert typed.dumps() == before
        told = typed.receive(player, text, 30)
        assert told == BUTTONS[text](pressed, now=30, by=player)
        assert typed.dumps() == pressed.dumps()
        if player != "a":
            assert heard(told, player) == "Refused: only the room's owner may do that."
    assert heard(told) and not refusals(told)


@pytest.mark.parametrize("text", BUTTONS)
def test_without_an_owner_whoever_has_joined_may_only_start_and_add_bots(text):
    room = (started if text in ("/hurry", "/abort") else lobby)()
    assert refusals(BUTTONS[text](room, now=30, by="z"))
    assert bool(refusals(BUTTONS[text](room, now=30, by="b"))) == text.startswith("/")


@pytest.mark.parametrize(
    "settings",
    [
        {"seed": 1},
        {"owner": "b"},
        {"idle_turns": 1},
        {"pause_seconds": 0},
        {"joining": "any_time"},
        {"joining": []},
        {"turn_second": 30},
        {"turn_seconds": 4.9},
        {"turn_seconds": "soon"},
        {"turn_seconds": float("nan")},
        {"lang": "xx"},
        {"lang": None},
        {"rules": {"hand_size": 3}},
        {"lang": "es", "seed": 1},
    ],
)
def test_whatever_is_wrong_with_an_owners_setting_is_a_refusal(settings):
    room = lobby(owner="a")
    before = room.dumps()
    [told] = room.configure(0, by="a", **settings)
    assert (told.to, told.refusal) == ("a", "not_now") and room.dumps() == before


def test_a_wrong_bot_or_id_from_a_button_is_a_refusal():
    room = lobby(owner="a")
    assert "tips" in heard(room.add_bot(0, kind="tipz", by="a"), "a")
    for wrong in ("a", "z", None, 1.5, ["b"], {}):
        assert refusals(room.kick(wrong, 0, by="a")) == ["not_now"]
    assert len(room.people) == 3


def test_the_owner_sets_the_time_between_matches_and_the_language_at_any_time():
    room = lobby(owner="a")
    assert heard(room.receive("a", "/set Turn-Seconds off", 0)) == "New setting: turn_seconds = off"
    assert refusals(room.receive("a", "/set turn_seconds x", 0))
    assert room.settings.turn_seconds is None
    room.receive("a", "/set turn_seconds=5", 0)
    room.start(0)
    assert refusals(room.receive("a", "/set turn_seconds 6", 1)) and room.deadline == 5
    assert refusals(room.configure(1, rules=rules(hand_size=2), by="a"))
    told = room.configure(1, by="a", rules=room.rules, turn_seconds=5, lang="es-MX")
    assert "lang = es" in heard(told) and room.settings.lang == "es"


@pytest.mark.parametrize(("turn_seconds", "wait"), [(60, 30), (10, 5), (None, 30)])
def test_hurrying_leaves_a_player_half_of_the_turn(turn_seconds, wait):
    room = started(owner="a", turn_seconds=turn_seconds, idle_turns=1)
    for began in (0, wait):
        [early] = room.receive("a", "/hurry", began + wait - 0.5)
        assert early.refusal == "not_now" and "in 1 second" in early.text
        assert "has run out of time" in heard(room.receive("a", "/hurry", began + wait))
    assert len(room.players) == 3


def test_an_owner_cannot_cut_short_the_pause_in_which_to_catch():
    room = started_where(lambda state: state.turn == 3, bots=1, owner="a")
    assert refusals(room.receive("a", "/hurry", 1)) and not room.record.actions


@pytest.mark.parametrize("text", OWNER_COMMANDS)
def test_an_owners_command_needs_the_slash_and_an_owner(text):
    assert lobby(owner="a").receive("a", text[1:], 0) == lobby().receive("a", text, 0) == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_command_is_read_in_every_language(lang):
    def word(command):
        return language_of(lang)._term("command", command)

    room = Room(lang=lang, owner=1, stand_in="tips", turn_seconds=None, pause_seconds=1000)
    script = [(player, word("join")) for player in (1, 2, 3, 4)]
    script += [(1, word(it)) for it in ("bot", "help", "rules", "table")]
    script += [(1, f"/{word('set')} hand_size 5"), (1, f"/{word('kick')} 2"), (3, word("leave"))]
    script += [(1, f"/{word(it)}") for it in ("close", "open", "start", "hurry")]
    script += [(4, f"/{word('away')}"), (1, f"/{word('abort')}")]
    for step, (player, text) in enumerate(script):
        told = room.receive(player, text, 30 * step)
        assert told and not refusals(told), text
    assert room.players == (1, 4) and room.state.is_over


def test_ownership_passes_to_whoever_has_been_there_longest():
    room = started(players="abcd", owner="a")
    room.leave("b", 1)
    room.join("b", "B", 2)
    assert "C owns the room." in heard(room.leave("a", 3)) and room.owner == "c"
    for player in "cdb":
        room.leave(player, 4)
    assert room.owner is None
    room.receive("e", "join", 5)
    assert room.owner == "e" and refusals(room.receive("f", "/close", 5))


@pytest.mark.parametrize("stand_in", [None, "tips"])
def test_an_idle_owner_loses_the_room(stand_in):
    room = started(idle_turns=1, stand_in=stand_in)
    idler = on_turn(room)
    room.configure(0, owner=idler)
    room.tick(60)
    assert room.owner == next(player for player in "abc" if player != idler)


def test_an_owner_need_not_play():
    room = lobby(owner="moderator")
    room.receive("moderator", "start", 0)
    assert room.state.seats == (0, 1, 2) and room.owner == "moderator"


def test_leaving_first_does_not_dodge_a_kick():
    room = started(owner="a")
    room.leave("b", 1)
    room.receive("a", "/kick B", 1)
    assert refusals(room.receive("b", "join", 1))


def test_a_bot_is_kicked_by_its_name_or_its_id():
    room = started(players="ab", bots=2, owner="a")
    room.receive("a", "/kick bot 2", 1)
    room.kick(room.people[2].id, 1)
    assert room.state.seats == (0, 1) and statuses(room)["Bot 1"] == "left"


def test_kicking_one_bot_from_a_room_without_players_leaves_the_others():
    room = lobby(players="", bots=2)
    room.kick(("bot", 1), 0)
    assert statuses(room) == {"Bot 2": "waiting"}


@pytest.mark.parametrize("text", ["/kick", "/kick Z", "/kick A"])
def test_a_kick_that_names_none_of_the_others_lists_them(text):
    room = lobby(owner="a")
    assert "the others are: #2 B, #3 C" in heard(room.receive("a", text, 0), "a")
    assert refusals(room.kick("z", 0)) and len(room.players) == 3


@pytest.mark.parametrize("name", ["\N{ZERO WIDTH SPACE}", "???", "#2", "\N{HANGUL FILLER}"])
def test_no_name_saves_a_player_from_a_kick(name):
    room = lobby(owner="a")
    room.receive("c", "join", 0, name=name)
    room.receive("a", "/kick #3", 0)
    assert room.players == ("a", "b")


def test_a_room_that_was_closed_and_deserted_is_open_again():
    room = lobby(players="a", owner="a")
    room.receive("a", "/close", 1)
    room.receive("a", "leave", 2)
    assert not refusals(room.receive("b", "join", 3)) and room.owner == "b"


def test_set_changes_the_rules_of_the_next_match():
    room = started(owner="a", bots=1)
    assert "only between matches" in heard(room.receive("a", "/set hand_size 3", 0), "a")
    room.abort(1)
    assert "Stacking" in heard(room.receive("a", "/set stacking.mode=same", 1))
    room.receive("a", "/set Hand-Size 3", 1)
    room = Room.loads(room.dumps())
    assert room.rules.options.hand_size == 3 and room.state.rules.options.hand_size == 7
    room.start(2)
    assert room.state.rules == room.rules and len(room.state.seats) == 4


@pytest.mark.parametrize("argument", ["", "hand_size", "hand_size 0", "hand_size 99", "{0} {1}"])
def test_a_bad_setting_is_refused(argument):
    room = lobby(owner="a")
    before = room.rules
    assert refusals(room.receive("a", f"/set {argument}", 0)) == ["not_now"]
    assert room.rules == before


@pytest.mark.parametrize("argument", ["hand_size x", "hand_size 51", "dekc 1", "stacking.limit x"])
def test_a_refused_setting_has_no_english_but_what_is_typed(argument):
    [told] = lobby(owner="a", lang="zh-CN").receive("a", f"/set {argument}", 0)
    typed = {*re.findall("[a-z_]+", argument), "deck", "variants"}
    assert told.refusal and set(re.findall("[A-Za-z_]+", told.text)) <= typed


def test_configure_keeps_everybody_and_changes_all_or_nothing():
    room = lobby(bots=1)
    room.configure(0, rules=rules(preset="flip"), lang="es", owner="b", idle_turns=5)
    assert len(room.people) == 4 and room.owner == "b" and "Baraja" in heard(room.start(0))
    before = room.dumps()
    for bad in ({"rules": rules()}, {"turn_seconds": -1}):
        with pytest.raises(uno.ConfigError):
            room.configure(1, lang="en", **bad)
    assert room.dumps() == before
    room.configure(1, rules=room.rules, owner=None)
    assert room.owner is None and not refusals(room.receive("a", "bot", 1))
    assert heard(room.configure(1, lang="en", owner="c")) == "C owns the room."


def test_an_unknown_setting_is_named_with_the_nearest():
    with pytest.raises(uno.ConfigError, match="no setting 'sede'; did you mean 'seed'"):
        lobby().configure(0, sede=1)


def test_the_hosts_rulings():
    room = started()
    assert "A draws 2 cards by the host's ruling." in heard(room.apply(uno.Penalize(0, 2), 1))
    assert "B and C win the match." in heard(room.apply(uno.End(), 1)) and room.deadline is None
    with pytest.raises(uno.UnoError, match="no match is under way"):
        room.apply(uno.End(), 2)


def test_without_commands_only_moves_are_read():
    room = started(owner="a")
    for text in ("leave", "help", "/abort", "bot"):
        room.receive("a", text, 1, commands=False)
    assert room.receive("d", "join", 1, commands=False) == [] and len(room.people) == 3
    room.receive(on_turn(room), "draw", 1, commands=False)
    assert [type(it) for it in room.record.actions] == [uno.Draw]


def test_an_owners_kick_lasts_as_long_as_that_owner_has_the_room():
    room = started(players="abcd", owner="a")
    assert "B is removed" in heard(room.receive("a", "/kick@uno_bot @b", 1))
    room.kick("c", 1)
    room.abort(2)
    room.start(2)
    room = Room.loads(room.dumps())
    for told in (room.receive("b", "join", 3), room.join("b", "B", 3)):
        assert heard(told, "b") == "Refused: you were removed from this room."
    room.leave("a", 4)
    assert not refusals(room.join("b", "B", 5)) and refusals(room.join("c", "C", 5))


@pytest.mark.parametrize("by", [None, "a"])
def test_an_invitation_lifts_a_kick(by):
    room = lobby(owner="a")
    room.kick("b", 0, by=by)
    room.kick("c", 0, by=by)
    assert not refusals(room.join("b", "B", 0, invited=True))
    room.leave("b", 0)
    assert not refusals(room.join("b", "B", 0)) and refusals(room.join("c", "C", 0))


@pytest.mark.parametrize("way_out", [Room.kick, Room.leave])
def test_whoever_is_out_sees_no_partners_hand_and_no_backs(way_out):
    variants = {"teams": True, "open_hands": {"partners": True}}
    room = started(rules(preset="flip", variants=variants), "abcd")
    assert room.views("b")[-1].hands[3] and room.views("b")[-1].backs[0]
    way_out(room, "b", 1)
    assert room.views("b") == room.record.views(None)
    assert room.snapshot("b")["view"] == room.state.view(None).to_dict()


@pytest.mark.parametrize(
    ("joining", "opened"),
    [("closed", "next_round"), ("next_round", "next_round"), ("any_time", "any_time")],
)
def test_open_goes_back_to_the_hosts_way_of_joining(joining, opened):
    room = started(owner="a", joining=joining)
    room.receive("a", "/close", 1)
    room.receive("a", "/close", 1)
    assert refusals(room.receive("d", "join", 1)) and room.settings.joining == "closed"
    room.receive("a", "/open", 2)
    assert not refusals(room.receive("d", "join", 2)) and room.settings.joining == opened
    assert (room.seat_of("d") is None) == (opened == "next_round")


@pytest.mark.parametrize("by", [None, "a"])
def test_a_form_opens_a_room_that_the_owner_has_closed(by):
    room = lobby(owner="a", joining="any_time")
    room.receive("a", "/close", 0)
    room.configure(0, idle_turns=5)
    assert refusals(room.join("d", "D", 0))
    assert not refusals(room.configure(0, by=by, joining="next_round"))
    assert not refusals(room.join("d", "D", 0)) and room.settings.joining == "next_round"
