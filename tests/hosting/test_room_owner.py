"""The owner's commands, and the host's calls that match them."""

import pytest
from room_helpers import heard, lobby, on_turn, refusals, started, statuses

import uno_rules as uno
from helpers import LANGUAGES, rules
from uno_rules._words.languages import language_of
from uno_rules.events import MatchEnded
from uno_rules.hosting import Room

OWNER_COMMANDS = ["/kick C", "/close", "/open", "/set hand_size 5", "/hurry", "/abort"]


@pytest.mark.parametrize("text", ["start", "bot", *OWNER_COMMANDS])
def test_only_the_owner_may_say(text):
    room = (started if text in ("/hurry", "/abort") else lobby)(owner="a")
    before = room.dumps()
    assert heard(room.receive("b", text, 0), "b") == "Refused: only the room's owner may do that."
    assert room.dumps() == before
    told = room.receive("a", text, 0)
    assert heard(told) and not refusals(told)


@pytest.mark.parametrize("text", OWNER_COMMANDS)
def test_an_owners_command_needs_the_slash_and_an_owner(text):
    assert lobby(owner="a").receive("a", text[1:], 0) == lobby().receive("a", text, 0) == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_command_is_read_in_every_language(lang):
    def word(command):
        return language_of(lang)._term("command", command)

    room = Room(lang=lang, owner=1)
    script = [(player, word("join")) for player in (1, 2, 3, 4)]
    script += [(1, word(it)) for it in ("bot", "help", "rules", "table")]
    script += [(1, f"/{word('set')} hand_size 5"), (1, f"/{word('kick')} 2"), (3, word("leave"))]
    script += [(1, f"/{word(it)}") for it in ("close", "open", "start", "hurry", "abort")]
    for player, text in script:
        told = room.receive(player, text, 0)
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


def test_a_kicked_player_comes_back_only_by_the_hosts_join():
    room = started(owner="a")
    assert "B is removed" in heard(room.receive("a", "/kick@uno_bot @b", 1))
    assert room.state.seats == (0, 2)
    room.abort(2)
    room.start(2)
    room = Room.loads(room.dumps())
    assert heard(room.receive("b", "join", 3), "b") == "Refused: you were removed from this room."
    room.join("b", "B", 4)
    room.leave("b", 4)
    assert not refusals(room.receive("b", "join", 5))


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


def test_open_goes_back_to_the_earlier_way_of_joining():
    room = started(owner="a", joining="next_round")
    room.receive("a", "/close", 1)
    room.receive("a", "/close", 1)
    assert refusals(room.receive("d", "join", 1))
    room.receive("a", "/open", 2)
    assert "waits for the next deal" in heard(room.receive("d", "join", 2))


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


def test_abort_announces_no_winner():
    room = started()
    told = room.abort(1)
    assert heard(told) == "The match is called off." and room.state.is_over
    assert not any(isinstance(it, MatchEnded) for message in told for it in message.events)
    assert refusals(room.abort(2)) == ["not_now"]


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
