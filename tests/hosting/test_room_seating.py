"""Joining, leaving and coming back."""

import enum

import attrs
import numpy as np
import pytest
from room_helpers import (
    CLASSIC,
    heard,
    lobby,
    on_turn,
    play_round,
    refusals,
    started,
    statuses,
)

import uno_rules as uno
from helpers import rules, variant
from uno_rules.hosting import Message, Person, Room
from uno_rules.plugin import KnockOut, Refusal

SHORT = rules(hand_size=2)


def test_a_lobby_in_chat_commands():
    room = Room(CLASSIC, lang="es", seed=1)
    assert room.receive(7, "¡Unirse!", 0, name="Ana") == [
        Message(None, "Ana se sienta.", turn_id=0)
    ]
    assert "necesitan 2, 3" in heard(room.receive(7, "/start@uno_bot", 0), 7)
    assert refusals(room.receive(8, "empezar", 0)) == ["not_now"]
    assert room.receive(8, "hola", 0) == []
    room.receive(8, "加入", 0, name="ANA", lang="zh-TW")
    room.receive(7, "bot", 0)
    assert "手牌" in heard(room.receive(8, "開始", 0), 8)
    assert room.names == {0: "Ana", 1: "ANA (2)", 2: "Bot 1"} and room.players == (7, 8)


def test_people_lists_players_bots_and_the_leavers_of_a_match():
    room = lobby(players="ab", bots=1)
    room.join("a", None, 0, lang="es")
    assert room.people[0] == Person(
        id="a", name="A", seat=None, lang="es", bot=None, status="waiting"
    )
    room.start(0)
    room.leave("b", 1)
    assert [attrs.astuple(person) for person in room.people] == [
        ("a", "A", 0, "es", None, "playing", None, False),
        ("b", "B", 1, "en", None, "left", None, False),
        (("bot", 1), "Bot 1", 2, "en", "tips", "playing", None, False),
    ]
    room.abort(2)
    assert statuses(room)["B"] == "left"
    room.start(3)
    assert statuses(room) == {"A": "playing", "Bot 1": "playing"}


def test_a_full_table_counts_those_who_wait():
    room = started(rules(max_players=3), "ab")
    assert not refusals(room.join("c", "C", 0))
    assert heard(room.join("d", "D", 0), "d") == "Refused: the table is full."
    room.leave("c", 0)
    assert not refusals(room.join("d", "D", 0)) and room.players == ("a", "b", "d")


def test_under_any_time_a_newcomer_is_dealt_in_at_once():
    room = started(joining="any_time")
    assert "Hand:" in heard(room.receive("d", "join", 1), "d")
    assert room.seat_of("d") == 3 and len(room.state.hands[3]) == 7


def test_a_newcomer_waits_for_the_deal():
    room = started(SHORT)
    assert heard(room.receive("d", "join", 1, name="D")) == "D waits for the next deal."
    assert "d" in room.players and room.seat_of("d") is None and not room.record.actions
    assert refusals(room.act("d", "draw", 1)) == ["not_now"]
    assert "Waiting for a deal: D" in heard(room.receive("a", "table", 1), "a")
    play_round(room)
    room.act(on_turn(room), "deal", 0)
    assert room.state.round == 2 and len(room.state.hands[room.seat_of("d")]) >= 2


def test_whoever_the_rules_do_not_admit_waits_for_the_next_match():
    room = started(rules("teams", hand_size=2), "abcd")
    room.join("e", "E", 0)
    room.join("f", "F", 0)
    play_round(room)
    assert room.state.seats == (0, 1, 2, 3) and statuses(room)["E"] == "waiting"
    room.abort(0)
    room.start(0)
    assert room.seat_of("f") == 5


def test_a_closed_room_takes_only_whom_the_host_invites_to_the_lobby():
    room = lobby(joining="closed")
    assert "closed to newcomers" in heard(room.receive("d", "join", 0), "d")
    assert refusals(room.receive("a", "bot", 0)) and refusals(room.join("d", "D", 0))
    assert not refusals(room.add_bot(0))
    room.start(0)
    assert refusals(room.join("d", "D", 0, invited=True)) and refusals(room.add_bot(0))
    room.leave("b", 0)
    assert not refusals(room.receive("b", "join", 0))


def test_leaving_and_joining_gives_no_second_hand_and_shows_no_cards():
    room = started(SHORT)
    room.leave("b", 1)
    pile = room.state.draw_pile
    for _ in range(14):
        assert "Hand:" not in heard(room.receive("b", "join", 1), "b")
        room.receive("b", "leave", 1)
    room.receive("b", "join", 1)
    assert room.state.draw_pile == pile and room.seat_of("b") is None and room.moves == 2
    play_round(room)
    room.tick(room.deadline)
    assert room.seat_of("b") == 1 and len(room.state.hands[1]) >= 2


def test_leaving_and_joining_does_not_undo_a_knock_out():
    def after_action(self, action):
        return [KnockOut(action.seat)] if isinstance(action, uno.Draw) else None

    room = started(rules(variant(after_action=after_action)))
    player, seat = on_turn(room), room.state.turn
    for text in ("draw", "leave", "join"):
        room.receive(player, text, 1)
    assert seat not in room.state.active and player in room.players


def room_with_a_finisher_who_left(**config):
    room = started(rules("play_on", hand_size=1, deck={"R1": 9, "R2": 9}, **config), "abcd")
    player, seat = on_turn(room), room.state.turn
    room.receive(player, "play", 1)
    assert "keeps the place" in heard(room.leave(player, 2))
    return room, player, seat


def test_a_finisher_walks_away_and_keeps_the_place():
    room, _, seat = room_with_a_finisher_who_left(max_rounds=1)
    play_round(room, 3)
    assert room.state.places[0] == seat and room.state.winners == (seat,)
    room, _, seat = room_with_a_finisher_who_left()
    play_round(room, 3)
    assert room.state.scores[seat] == 150 and seat not in room.state.seats
    room.tick(5)
    assert room.state.round == 2


def test_a_finisher_who_comes_back_in_the_round_gets_no_new_hand():
    room, player, seat = room_with_a_finisher_who_left()
    assert heard(room.receive(player, "join", 3)) == f"{player.upper()} sits down."
    assert room.seat_of(player) == seat and room.state.hands[seat] == ()


def test_bots_go_when_the_last_player_does():
    room = started(rules(max_players=3), "a", bots=2)
    room.leave("a", 1)
    assert room.state.is_over and not any(refusals(room.join(it, it, 2)) for it in "xyz")
    room.start(3)
    assert room.names == {0: "x", 1: "y", 2: "z"}


def test_a_plugin_that_refuses_everything_out_of_turn_cannot_keep_a_player():
    def veto(self, table, action):
        return Refusal("wait", "wait for your turn") if action.seat != table.turn else None

    room = started(rules(variant(veto=veto)))
    leaver = on_turn(room, 1)
    room.receive(leaver, "leave", 1)
    assert leaver not in room.players and len(room.state.seats) == 2


def test_a_leave_during_which_a_plugin_fails_leaves_the_player_whole():
    def after_action(self, action):
        raise RuntimeError("a fault in the plugin")

    room = started(rules(variant(after_action=after_action)))
    before = room.dumps()
    with pytest.raises((RuntimeError, uno.PluginError)):
        room.receive("b", "leave", 1)
    assert room.dumps() == before and room.seat_of("b") == 1
    assert room.tick(1) == []


def test_joining_again_renames_only_with_a_name():
    room = started()
    assert heard(room.receive("a", "join", 1, name="Ann")) == "A is now called Ann."
    assert heard(room.receive("a", "join", 1)) == heard(room.join("a", "Ann", 1)) == ""
    room.join("b", "ann", 1)
    room.join("b", "ann", 1)
    assert room.names == {0: "Ann", 1: "ann (2)", 2: "C"}


def test_names_that_differ_by_their_marks_are_not_numbered():
    room = Room()
    for player, name in enumerate(["Hùng", "Hưng", "カキ", "ガキ"]):
        assert heard(room.join(player, name, 0)) == f"{name} sits down."


def test_a_name_stays_one_short_line_of_text():
    told = heard(Room().join(1, "\x1b[2J{name}\nBo wins" + "x" * 999, 0))
    assert told.startswith("\\x1b[2J{name} Bo wins") and len(told) < 60


def test_ids_and_times_of_other_types_become_plain_ones():
    number, word = enum.IntEnum("Number", "ONE"), enum.Enum("Word", {"BO": "bo"}, type=str)
    room = Room(turn_seconds=np.float32(30), owner=np.int64(7))
    for player in (np.int64(7), number.ONE, word.BO, np.str_("cy")):
        room.join(player, None, np.float32(0))
    room.receive(7, "start", np.int64(0))
    assert room.players == Room.loads(room.dumps()).players == (7, 1, "bo", "cy")
    assert [type(it) for it in room.players] == [int, int, str, str] and room.deadline == 30


@pytest.mark.parametrize(
    "call",
    [
        lambda: Room({"preset": "classic"}),
        lambda: Room(turn_seconds=-1),
        lambda: Room(idle_turns=0),
        lambda: Room(lang="xx"),
        lambda: Room(joining="never"),
        lambda: Room(stand_in="tipz"),
        lambda: Room(owner=1.5),
        lambda: Room(warn_seconds="10"),
        lambda: Room().tick("now"),
        lambda: Room().tick(float("nan")),
        lambda: Room().join(None, "A", 0),
        lambda: Room().join(True, "A", 0),
        lambda: Room().join(10**5000, "A", 0),
        lambda: Room().join(("bot", 1), "A", 0),
        lambda: Room().add_bot(0, kind="tipz"),
        lambda: Room().configure(0, turn_second=5),
    ],
)
def test_a_hosts_mistake_is_an_error(call):
    with pytest.raises(uno.ConfigError):
        call()


def test_the_repr_shows_the_stage_and_the_names():
    assert repr(lobby(players="ab")) == "<Room: lobby, ['A', 'B']>"
    assert repr(started(players="ab")) == "<Room: round 1, ply 0, ['A', 'B']>"


def test_latecomers_add_nothing_to_the_rounds_points():
    plain, padded = started(SHORT, "ab"), started(SHORT, "ab")
    for friend in range(2):
        padded.receive("a", "bot", 0)
        padded.add_bot(0)
        padded.join(friend, None, 0)
    play_round(plain)
    play_round(padded)
    assert padded.state.scores == (*plain.state.scores, *[0] * 6)


def test_under_any_time_only_the_hosts_own_bot_is_seated_at_once():
    room = started(joining="any_time")
    room.add_bot(1, by="a")
    room.add_bot(1, kind="eager", name="Robo")
    assert room.names[3] == "Robo" and [len(it) for it in room.state.hands[3:]] == [7]


@pytest.mark.parametrize("scoring", ["winner", "lowest"])
@pytest.mark.parametrize("way_out", [Room.leave, Room.kick])
def test_there_is_a_seat_however_many_have_come_and_gone(scoring, way_out):
    room = started(rules(hand_size=2, scoring=scoring))
    play_round(room)
    scorer = room.people[max(range(3), key=room.state.scores.__getitem__)].id
    room.leave(scorer, 0)
    for stranger in range(105):
        room.join(stranger, None, 0)
        way_out(room, stranger, 0)
    room = Room.loads(room.dumps())
    room.join("z", "Z", 0)
    seat, others = room.seat_of("z"), room.state.seats
    highest = max(room.state.scores[it] for it in others if it != seat)
    assert room.state.scores[seat] == (highest if scoring == "lowest" else 0)
    assert [view.seat for view in room.views("z")] == [None] * 19 + [seat]
    assert room.names[seat] == "Z" and statuses(room)[scorer.upper()] == "left"
    assert way_out is Room.kick or len(room.people) == 100, "those who lost a seat are forgotten"


def test_whoever_finds_every_seat_used_in_this_round_waits_for_the_next():
    room = started(SHORT, joining="any_time")
    for stranger in range(97):
        room.join(stranger, None, 0)
        room.leave(stranger, 0)
    assert not refusals(room.join("z", "Z", 0)) and statuses(room)["Z"] == "waiting"


def test_the_deal_names_the_teams():
    room = lobby(rules("teams"), "abcd")
    assert {person.team for person in room.people} == {None}
    assert "Team: A and C\nTeam: B and D" in heard(room.start(0))
    assert [person.team for person in room.people] == [0, 1, 0, 1]
    assert "Team" not in heard(lobby().start(0))


def test_shuffled_seats_change_from_match_to_match_and_the_order_of_arrival_stays():
    room, orders = lobby(owner="a", shuffle_seats=True), set()
    for _ in range(12):
        room.start(0)
        orders.add("".join(room.names[seat] for seat in range(3)))
        room.abort(0)
    room.leave("a", 0)
    assert len(orders) > 3 and room.owner == "b"


def test_under_any_time_whoever_the_rules_do_not_admit_is_refused():
    room = started(rules("teams"), "abcd", joining="any_time")
    assert "E cannot join" in heard(room.join("e", "E", 0), "e") and len(room.people) == 4
