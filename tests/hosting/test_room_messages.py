"""What a room reads, what it answers, and what clients get."""

import json
import re

import pytest
from room_helpers import (
    CLASSIC,
    heard,
    lobby,
    on_turn,
    play_round,
    refusals,
    started,
    started_where,
)

import uno_rules as uno
from helpers import LANGUAGES, rules, variant
from uno_rules.hosting import Message, Room
from uno_rules.plugin import MakeDraw


def test_a_move_is_told_to_the_group_and_its_cards_to_the_player():
    room = started()
    mover, seat = on_turn(room), room.state.turn
    public, private = room.receive(mover, "d", 1)
    assert (public.text, private.to) == (f"{mover.upper()} draws 1 card.", mover)
    assert public.events == room.state.view(None).events
    assert private.events == room.state.view(seat).events != public.events
    assert set(private.actions) == set(room.state.legal_actions())
    assert public.turn_id == private.turn_id == room.turn_id


@pytest.mark.parametrize("text", ["nice weather", ":D", ";p", "stop please", "red?", "draw?", ""])
def test_talk_is_answered_only_on_turn(text):
    room = started()
    assert room.receive(on_turn(room, 1), text, 1) == room.receive("stranger", text, 1) == []
    assert refusals(room.receive(on_turn(room), text, 1)) == ["not_understood"]


def test_a_move_out_of_turn_is_refused():
    room = started()
    mover, other = on_turn(room), on_turn(room, 1)
    reason = f"Refused: {mover.upper()} is on turn, not {other.upper()}."
    refused = Message(other, reason, refusal="not_your_turn", turn_id=room.turn_id)
    assert room.receive(other, "draw", 1) == [refused]


@pytest.mark.parametrize(
    "text", ["leave?", "quit?", "bot?", "start ?", "¿salir", "/abort?", "/kick B?"]
)
def test_a_question_is_not_obeyed(text):
    room = lobby(owner="a", lang="es")
    assert room.receive("a", text, 0) == [] and len(room.people) == 3


def test_a_leading_question_mark_is_a_prefix_and_help_may_be_a_question():
    room = lobby(owner="a")
    assert "/kick" in heard(room.receive("b", "help?", 0), "b")
    assert heard(room.receive("b", "?leave", 0)) == "B gets up."


@pytest.mark.parametrize(
    "forged",
    ["leave", "host end", uno.End(), {"type": "end"}, {"type": "play"}, {"type": []}, 5, None],
)
def test_bad_action_data_is_refused_in_the_players_language(forged):
    english, spanish = (started(lang=lang) for lang in ("en", "es"))
    [ours], [theirs] = (room.act(on_turn(room), forged, 1) for room in (english, spanish))
    assert ours.refusal == theirs.refusal is not None and not spanish.record.actions
    assert ours.text.partition(":")[2] != theirs.text.partition(":")[2]


def test_a_button_of_the_last_match_is_stale():
    room, turn_ids = lobby(), []
    for _ in range(3):
        turn_ids.append(room.start(0)[-1].turn_id)
        room = Room.loads(room.dumps())
        for old in turn_ids[:-1]:
            assert refusals(room.act(on_turn(room), "draw", 0, turn_id=old)) == ["stale"]
        assert refusals(room.act(on_turn(room), "draw", 0, turn_id="1")) == ["wrong_type"]
        assert not refusals(room.act(on_turn(room), "draw", 0, turn_id=turn_ids[-1]))
        room.abort(0)
    [late] = room.act("a", "draw", 0, turn_id=turn_ids[-1])
    assert late.refusal == "stale" and "ply" not in late.text


def test_a_deal_is_one_line_and_cards_have_names_and_colours():
    told = lobby(rules(deck={"R5": 90, "B1": 1})).start(0)
    assert heard(told).count("dealt") == 1 and "🔴 red 5" in heard(told).lower()
    assert "R5" not in "".join(message.text for message in told)


def test_only_its_holder_is_told_that_a_drawn_card_does_not_fit():
    def draw_does_not_fit(state):
        return (
            state.phase == "turn"
            and not state.apply(uno.Draw(state.turn)).view(state.turn).playable
        )

    room = started_where(draw_does_not_fit)
    player = on_turn(room)
    told = room.receive(player, "draw", 1)
    assert [message.to for message in told if "does not fit" in message.text] == [player]


def test_a_question_says_what_it_is_about():
    room = started(rules("seven_zero", deck={"R7": 90, "B1": 1}))
    player = on_turn(room)
    assert "swap hands" in heard(room.receive(player, "red 7", 1), player)
    refused = heard(room.receive(player, "red 7", 1), player)
    assert "swap hands" in refused and "phase" not in refused


def test_a_one_round_game_names_no_target():
    assert "500" in heard(started().receive("a", "table", 0), "a")
    assert "500" not in heard(started(rules(max_rounds=1)).receive("a", "table", 0), "a")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_rules_come_as_plain_text_in_pages(lang):
    pages = lobby(rules("stacking", preset="flip"), lang=lang).receive("a", "rules", 0)
    assert pages and all(page.to == "a" and len(page.text) <= 2000 for page in pages)
    assert not re.search(r"[|#`]|\*\*", heard(pages, "a"))


def test_table_in_the_lobby_lists_who_is_there():
    assert heard(Room().receive("z", "table", 0), "z") == "Nobody has joined yet."
    told = heard(lobby(bots=1, owner="b").receive("z", "table", 0), "z")
    assert told == "At the table: A, B, C, Bot 1\nB owns the room."


def test_a_stranger_is_answered_in_the_language_that_the_host_gives():
    assert "Di 'unirse'" in heard(Room().receive(1, "ayuda", 0, lang="es"), 1)


def test_a_stranger_is_refused_in_the_language_that_the_host_gives():
    assert heard(lobby().receive("z", "leave", 0, lang="es"), "z").startswith("No vale: ")


def test_a_player_may_type_in_the_groups_language_and_is_answered_in_their_own():
    room = Room(CLASSIC, lang="es", seed=1)
    for player in "abc":
        room.receive(player, "unirse", 0, lang="en")
    room.start(0)
    player = on_turn(room)
    assert "draws 1 card" in heard(room.receive(player, "robar", 0), player)


def test_a_recap_goes_to_its_player_alone_and_in_that_players_language():
    room = started()
    [recap] = room.join("b", None, 1, lang="es")
    assert recap.to == "b" and recap.events == room.views("b")[0].events
    assert "Puntos" in recap.text and "Scores" not in recap.text


def test_a_player_who_is_away_gets_no_private_messages():
    room = started(stand_in="tips")
    told = room.away("b", 0)
    for _ in range(9):
        told += room.time_out(0)
    assert {message.to for message in told} == {None, "a", "c"}


def test_an_empty_room_does_not_start():
    assert heard(lobby(players="").start(0)) == "Refused: nobody has joined yet."


def test_joining_the_lobby_again_lists_who_is_there():
    assert heard(lobby().join("b", None, 1), "b") == "At the table: A, B, C"


@pytest.mark.parametrize(
    ("player", "text", "line"),
    [
        ("a", "/kick B", "B is removed from the room."),
        ("a", "/kick", "Refused: say whom to remove; the others are: #2 B, #3 C."),
        ("a", "/close", "The room is closed to newcomers."),
        ("a", "/open", "The room is open."),
        ("a", "/hurry", "Refused: a turn can be hurried only in 29 seconds."),
        ("a", "/abort", "The match is called off."),
        ("a", "/set", "Refused: give a rule and its value, like '/set hand_size 5'."),
        ("a", "/set hand_size 5", "Refused: the rules change only between matches."),
        ("a", "/set lang xx", "Refused: a language is one of these: en, es, zh-CN, zh-TW."),
        ("a", "/set lang en", "New setting: lang = en"),
        ("a", "start", "Refused: a match is under way."),
        ("a", "leave", "B owns the room."),
        ("b", "/away", "Refused: this room has no bot that stands in."),
        ("b", "bot", "Refused: only the room's owner may do that."),
        ("z", "join", "z waits for the next deal."),
        ("z", "leave", "Refused: you are not at the table."),
    ],
)
def test_what_a_command_is_answered_with_during_a_match(player, text, line):
    told = started(owner="a").receive(player, text, 1)
    assert line in [it for message in told for it in message.text.splitlines()]


@pytest.mark.parametrize(
    ("player", "text", "answer"),
    [
        ("a", "start", "Refused: these rules need 4, 6, 8 or 10 players, not 3."),
        ("a", "/hurry", "Refused: no match is under way."),
        ("a", "/set turn_seconds 7.5", "New setting: turn_seconds = 7.5"),
        ("a", "/set turn_seconds off", "New setting: turn_seconds = off"),
        (
            "a",
            "/set turn_seconds 4",
            "Refused: a turn lasts from 5 to 2592000 seconds, or is 'off'.",
        ),
        ("a", "/set hand_size 5", "New setting: hand_size = 5"),
        ("a", "/set hand_size 0", "(hand_size must be a whole number from 1 to"),
        ("a", "bot", "Bot 1 sits down."),
        ("b", "leave", "B gets up."),
    ],
)
def test_what_a_command_is_answered_with_in_the_lobby(player, text, answer):
    [told] = lobby(rules("teams"), owner="a").receive(player, text, 1)
    assert answer in told.text


def test_each_player_is_shown_the_dealt_hand_once():
    told = lobby().start(0)
    for player in "abc":
        assert len(re.findall("You hold|Hand:", heard(told, player))) == 1


def test_a_setting_that_is_not_the_owners_is_named():
    [told] = lobby(owner="a").configure(0, by="a", idle_turns=1)
    assert told.text == "Refused: only the host can set 'idle_turns' that way."


def test_whoever_the_rules_keep_waiting_is_told_why():
    room = started(rules("teams", hand_size=2), "abcd")
    room.leave("d", 0)
    play_round(room)
    assert heard(room.join("z", "Z", 0)) == "Z has to wait: the teams are fixed."


def test_a_spectator_sees_no_hand():
    room = started()
    assert "Hand:" not in heard(room.receive("z", "table", 0), "z")
    assert room.views("z") == (room.state.view(None),)


def test_catching_up_on_many_moves_is_small():
    room = started(rules(target_score=10**6), "ab", idle_turns=10**6)
    while room.moves < 300:
        room.tick(room.deadline)
    views = room.views("a", since=0)
    assert len(views) == 20 and views[-1] == room.state.view(0)
    assert len(json.dumps([it.to_dict() for it in views])) < 100_000
    assert room.views("a", since=room.moves - 2) == views[-2:]
    assert views == room.record.views(0)[-20:]
    assert room.views("a", since=room.moves) == ()
    (recap,) = room.join("a", "A", room.deadline - 1)
    assert recap.to == "a" and "Scores: A: 0" in recap.text


def test_the_cursor_goes_on_across_a_rematch():
    room = started()
    assert room.moves == 1 and room.views("a", since=0) == (room.state.view(0),)
    room.abort(0)
    seen = room.moves
    room.start(0)
    for _ in range(3):
        room.time_out(0)
    assert room.moves == seen + 1 + len(room.record.actions)
    for since in (seen, seen - 1, room.moves + 1, None):
        assert room.views("a", since) == room.record.views(0)
    assert room.views("a", seen + 1) == room.record.views(0, since=0)


@pytest.mark.parametrize(
    ("lang", "word", "talk"),
    [
        ("en", "leave", "quit"),
        ("en", "leave", "exit"),
        ("es", "abandonar", "salir"),
        ("zh-CN", "离开", "退出"),
        ("zh-TW", "離開", "退出"),
    ],
)
def test_only_the_word_that_help_gives_leaves_a_match_without_a_slash(lang, word, talk):
    room = started(players="abcd", lang=lang)
    assert word in heard(room.receive("a", "help", 0), "a")
    room.receive("a", talk, 0)
    assert room.players == ("a", "b", "c", "d")
    room.receive("a", word, 0)
    room.receive("b", f"/{talk}", 0)
    assert room.players == ("c", "d")
    room.abort(0)
    room.receive("c", talk, 0)
    assert room.players == ("d",)


def test_a_plugins_verb_is_the_bare_word_and_the_command_has_the_slash():
    helping = variant(offer_actions=lambda self, seat: {} if seat else {uno.Choice(0, "help"): []})
    room = started(rules(helping))
    assert "to sit down" in heard(room.receive("a", "/help", 0), "a")
    assert "to sit down" in heard(room.receive("b", "help", 0), "b")
    assert not room.record.actions
    room.receive("a", "help", 0)
    assert room.record.actions == (uno.Choice(0, "help"),)


@pytest.mark.parametrize("setting", ["WHEX.name Leave", "WHEX.name.es Leave", "LEAVE.copies 2"])
def test_nobody_leaves_by_typing_the_name_of_an_owners_card(setting):
    room = lobby(owner="a", lang="es")
    room.join("b", "B", 0, lang="en")
    assert not refusals(room.receive("a", f"/set cards.{setting}", 0))
    room.start(0)
    room.receive("b", "leave", 0)
    assert "b" in room.players
    room.receive("b", "/leave", 0)
    assert "b" not in room.players


def test_a_card_of_the_owners_is_dealt_saved_and_named_as_it_was_typed():
    room = lobby(owner="a")
    for setting in ("copies 100", "name {seat} <b>"):
        room.receive("a", f"/set cards.WHEX.{setting}", 0)
    room = Room.loads(room.dumps())
    assert "{seat} <b>" in heard(room.start(0), "b")


def test_no_call_floods_a_reader():
    def after_action(self, table):
        return [MakeDraw(table.turn, 900)]

    table = rules(variant(after_action=after_action), deck={"W+4": 900, "R5": 98, "B1": 1})
    room = started(table, lang="es")
    told = room.act(on_turn(room), "draw", 0)
    prompt = [message for message in told if message.to == on_turn(room)]
    assert len(prompt) == 10 and prompt[-1].actions and "…" in [it.text for it in prompt]
    assert max(len(message.text) for message in told) <= 2000
