"""Turns that run out, the pause before bots, idle players and idle lobbies."""

import pytest
from room_helpers import (
    heard,
    lobby,
    on_turn,
    play_round,
    refusals,
    run_out,
    started,
    started_where,
    statuses,
)

import uno_rules as uno
from helpers import rules, variant
from uno_rules.bots import make_bot
from uno_rules.hosting import Room


def test_by_default_no_timer_runs_before_the_start():
    room = lobby(turn_seconds=1)
    assert room.deadline is None and room.tick(1000) == []
    room.start(1000)
    assert room.deadline == 1001


def test_an_idle_turn_is_timed_and_counted_once():
    room = started(idle_turns=2)
    idler = on_turn(room)
    assert room.tick(59.9) == [] and "has run out of time" in heard(room.tick(60))
    assert [type(it) for it in room.record.actions] == [uno.Draw, uno.Pass]
    assert room.deadline == 120 and idler in room.players
    for now in (120, 180, 240):
        room.tick(now)
    assert idler not in room.players and len(room.state.seats) == 2


def test_a_move_makes_the_room_forget_missed_turns():
    room = started(rules(), "ab", idle_turns=2)
    for turn in range(12):
        if turn % 4 < 2:
            room.tick(room.deadline)
        else:
            room.receive(on_turn(room), "draw", room.deadline - 1)
    assert room.players == ("a", "b")


def test_a_draw_leaves_ten_seconds_and_adds_no_more():
    room = started(rules(variants={"draw_until_playable": {"voluntary": True}}))
    player, deadlines = on_turn(room), []
    for now in (20, 55, 64, 69):
        assert not refusals(room.receive(player, "draw", now))
        deadlines.append(room.deadline)
    assert deadlines == [60, 65, 70, 70]
    assert "has run out of time" in heard(room.tick(70)) and room.deadline == 130


def test_leaving_out_of_turn_makes_no_move_stale_and_restarts_no_timer():
    room = started()
    mover, ply, turn_id = on_turn(room), room.state.ply, room.turn_id
    room.leave(on_turn(room, 2), 30)
    assert room.deadline == 60 and room.state.ply == ply + 1
    room = Room.loads(room.dumps())
    assert not refusals(room.act(mover, "draw", 40, turn_id=turn_id))
    assert refusals(room.act(mover, "pass", 41, turn_id=turn_id)) == ["stale"]


def test_whoever_skips_the_only_opponent_has_a_new_turn_with_its_whole_time():
    table = rules(deck={"RS": 60, "R5": 30, "B1": 1})
    room = started_where(lambda it: "RS" in map(str, it.view(it.turn).playable), table, "ab")
    player, turn_id = on_turn(room), room.turn_id
    room.act(player, "play RS", 50, turn_id=turn_id)
    assert on_turn(room) == player and room.deadline == 110
    assert refusals(room.act(player, "play RS", 50, turn_id=turn_id)) == ["stale"], "a double tap"


def test_leaving_on_turn_gives_the_next_seat_its_whole_time():
    room = started()
    room.leave(on_turn(room), 30)
    assert room.deadline == 90


def test_strangers_who_come_and_go_do_not_hold_up_the_bots():
    room = started_where(lambda state: state.turn == 1, players="a", bots=2)
    for stranger, now in enumerate((0.5, 1.0, 1.5)):
        room.receive(stranger, "join", now)
        room.receive(stranger, "leave", now)
        assert room.deadline == 2


def test_strangers_who_come_and_go_do_not_hold_up_the_deal():
    room = started(rules(hand_size=2))
    play_round(room)
    room.receive("d", "join", 1)
    room.receive(on_turn(room), "leave", 1.5)
    assert room.deadline == 2


def test_a_plugins_free_action_does_not_hold_up_the_bots():
    waving = variant(offer_actions=lambda self, seat: {} if seat else {uno.Choice(0, "wave"): []})
    room = started_where(lambda state: state.turn == 1, rules(waving), "a", bots=1)
    assert not refusals(room.act("a", "wave", 1.5)) and room.deadline == 2


@pytest.mark.parametrize(("players", "bots", "wait"), [("abc", 0, 60), ("a", 2, 2)])
def test_a_clock_that_steps_back_costs_one_wait_at_most(players, bots, wait):
    room = started_where(lambda state: state.turn == 1, players=players, bots=bots)
    assert room.tick(-3600) == [] and room.deadline == -3600 + wait
    assert room.tick(room.deadline) and room.record.actions


def test_clocks_that_differ_a_little_do_not_use_up_a_turn():
    room = started()
    for now in [10, 5] * 20:
        assert room.tick(now) == []
    assert room.deadline == 60


@pytest.mark.parametrize("bots", [0, 2])
def test_an_abandoned_table_ends(bots):
    variants = {"draw_until_playable": {"voluntary": True}}
    room = started(rules(wild_draw_four="strict", variants=variants, max_rounds=1), bots=bots)
    run_out(room)
    assert room.state.is_over and room.moves < 200


def test_bots_wait_for_the_pause_and_a_new_match_follows():
    room = started(rules(max_rounds=1), "a", bots=2, turn_seconds=None)
    now = 0
    while not room.state.is_over:
        if room.deadline is None:
            room.act("a", room.state.default_action(), now)
        else:
            now = room.deadline
            assert room.tick(now - 0.1) == []
            room.tick(now)
    first_seed = room.record.seed
    room.receive("a", "start", now)
    assert not room.record.actions and room.record.seed != first_seed


def test_an_idle_tick_lists_no_actions():
    asked = []
    room = started(rules(variant(offer_actions=lambda self, seat: asked.append(seat))), bots=3)
    assert asked
    asked.clear()
    assert room.tick(0.5) == room.tick(1) == [] and room.deadline and not asked


def test_a_bot_that_observes_is_shown_every_move_also_after_reopening(monkeypatch):
    room = lobby(rules(hand_size=9), "ab")
    room.add_bot(0, kind="search")
    room.start(0)
    seen, decisions, kind = [], 0, type(make_bot("search"))
    monkeypatch.setattr(kind, "observe_view", lambda self, view: seen.append(view))
    monkeypatch.setattr(kind, "act", lambda self, view: None)
    while decisions < 16:
        room = Room.loads(room.dumps())
        record, is_bots_turn = room.record, room.state.turn == 2
        seen.clear()
        room.time_out(0)
        if is_bots_turn:
            decisions += 1
            assert tuple(seen) == record.views(2)


def test_a_slow_player_is_warned_once():
    room = started(warn_seconds=15)
    player = on_turn(room)
    assert room.deadline == 45
    assert heard(room.tick(45), player) == "Your time runs out in 15 seconds."
    assert room.deadline == 60 and room.tick(50) == []
    room.tick(60)
    assert room.deadline == 105
    assert "Your time" not in str(room.tick(500))


def test_a_stand_in_plays_until_the_player_moves_or_says_join():
    for way_back in ("join", "draw"):
        room = started(rules(hand_size=20), idle_turns=1, stand_in="tips")
        idler, seat = on_turn(room), room.state.turn
        assert "A bot plays for" in heard(room.tick(60))
        assert room.seat_of(idler) == seat and room.record.actions[0].seat == seat
        while room.state.turn != seat or room.state.phase != "turn":
            room.time_out(60)
        assert room.deadline == 62
        assert "is back" in heard(room.receive(idler, way_back, 61))
        assert room.deadline >= 120


def test_a_match_ends_when_only_stand_ins_play():
    room = started(idle_turns=1, stand_in="eager")
    run_out(room)
    assert room.state.is_over and room.moves < 20 and room.players == ("a", "b", "c")
    room.start(1000)
    assert room.deadline == 1060


def test_an_idle_lobby_empties():
    room = lobby(players="a", bots=1, lobby_seconds=300, owner="a")
    room.join("b", "B", 100)
    room.receive("b", "anybody there?", 200)
    room.receive("b", "join", 200)
    assert room.deadline == 400 and "cleared" in heard(room.tick(400))
    assert (room.people, room.owner, room.deadline) == ((), None, None)


def test_the_lobbys_time_runs_from_the_end_of_a_match():
    room = started(lobby_seconds=300, turn_seconds=None)
    assert room.deadline is None
    room.abort(1000)
    assert room.deadline == 1300
    room.tick(1300)
    assert set(statuses(room).values()) == {"left"}


def test_time_out_plays_the_turn_and_does_not_count_it():
    room = started(idle_turns=1, turn_seconds=None)
    for _ in range(6):
        assert "has run out of time" in heard(room.time_out(1))
    assert len(room.players) == 3 and refusals(lobby().time_out(0)) == ["not_now"]


@pytest.mark.parametrize("players", ["ab", "abc"])
def test_a_race_that_runs_out_is_settled_and_counts_against_nobody(players):
    room = started(rules("slap", deck={"R5": 90, "B1": 1}), players, idle_turns=1, warn_seconds=5)
    room.receive(on_turn(room), "red 5", 0)
    assert {message.to for message in room.tick(55)} == set(players)
    room.tick(60)
    assert room.state.phase == "turn" and room.players == tuple(players)


def test_a_shorter_time_applies_at_once_but_ends_no_turn():
    room = started()
    assert room.configure(10, turn_seconds=30) == [] and room.deadline == 30
    assert room.configure(20, turn_seconds=5) == [] and room.deadline == 25


def test_away_hands_the_seat_over_at_once_and_the_room_with_it():
    room = started_where(lambda state: state.turn == 0, stand_in="tips", owner="a")
    assert "/away" in heard(room.receive("b", "help", 0), "b")
    assert refusals(room.receive("a", "away", 0)) == ["not_understood"]
    assert "A bot plays for A" in heard(room.receive("a", "/away", 1))
    assert room.people[0].away and room.owner == "b" and room.deadline == 2
    assert room.away("a", 1) == [] and room.tick(2) and room.record.actions[0].seat == 0
    room.join("a", None, 3)
    assert not room.people[0].away


def test_away_needs_a_stand_in_a_match_and_a_seat():
    room = started(stand_in="tips")
    room.join("d", "D", 0)
    for told in (started().away("a", 0), lobby(stand_in="tips").away("a", 0), room.away("d", 0)):
        assert refusals(told) == ["not_now"]


def test_a_snapshots_deadline_does_not_tell_whether_a_bot_can_cut_in():
    rooms = [started(rules("jump_in", decks=4), "abc", bots=1, seed=seed) for seed in range(40)]
    rooms = [room for room in rooms if room.state.turn != 3]
    assert {room.deadline for room in rooms} == {2, 60}
    assert {room.snapshot("a")["deadline"] for room in rooms} == {60}


def test_a_bot_that_is_handed_one_card_calls_before_anybody_can_catch_it():
    table = rules("seven_zero", hand_size=2, call_after_swap=True, deck={"R0": 90, "B1": 1})
    room = started_where(lambda state: state.turn == 0, table, "a", bots=1)
    room.act("a", "play R0", 0)
    assert room.record.actions[-1] == uno.CallUno(1) and room.state.exposed is None


def test_a_bot_that_lets_a_chance_go_is_asked_again_only_when_something_happens(monkeypatch):
    waving = variant(offer_actions=lambda self, seat: {uno.Choice(seat, "wave"): []})
    room = started_where(lambda state: state.turn == 0, rules(waving), "ab", 1, stand_in="tips")
    asked = []
    monkeypatch.setattr(type(make_bot("tips")), "act", lambda self, view: asked.append(view.seat))
    assert room.deadline == 2 and room.tick(2) == [] and asked == [2]
    assert room.deadline == 60 and room.tick(30) == [] and asked == [2]
    room.act("b", "wave", 31)
    assert asked == [2, 2] and room.deadline == 60
    room.away("a", 32)
    assert room.record.actions[1].seat == 0, "the stand-in moves without waiting for the turn's end"
