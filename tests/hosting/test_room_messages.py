"""What a room reads, what it answers, and what clients get."""

import json
import re

import pytest
from room_helpers import CLASSIC, heard, lobby, on_turn, refusals, started, started_where

import uno_rules as uno
from helpers import LANGUAGES, rules
from uno_rules.hosting import Message, Room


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
    assert room.receive(other, "draw", 1) == [Message(other, reason, refusal="not_your_turn")]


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
    assert ours.refusal == theirs.refusal is not None and spanish.moves == 0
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


def test_a_player_may_type_in_the_groups_language_and_is_answered_in_their_own():
    room = Room(CLASSIC, lang="es", seed=1)
    for player in "abc":
        room.receive(player, "unirse", 0, lang="en")
    room.start(0)
    player = on_turn(room)
    assert "draws 1 card" in heard(room.receive(player, "robar", 0), player)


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
    assert room.views("a", since=room.moves - 2) == room.record.views(0, since=room.moves - 2)
    assert room.views("a", since=room.moves) == ()
    (recap,) = room.join("a", "A", room.deadline - 1)
    assert recap.to == "a" and "Scores: A: 0" in recap.text


def test_a_client_that_counted_moves_in_the_last_match_gets_the_new_one():
    room = started()
    room.time_out(0)
    room.abort(0)
    seen = room.moves
    room.start(0)
    assert room.views("a", since=seen) == (room.state.view(0),)
