"""How a match ends, and who is credited with it."""

import pytest
from room_helpers import heard, lobby, on_turn, play_round, run_out, started, take_turn

import uno_rules as uno
from helpers import rules, variant
from uno_rules.events import MatchEnded
from uno_rules.hosting import Room, Standing, _referee
from uno_rules.plugin import KnockOut, RoundResult

SHORT = rules(hand_size=2)
DRAWING_KNOCKS_OUT = variant(
    after_action=lambda self, action: [KnockOut(action.seat)] if type(action) is uno.Draw else []
)


def all_have_moved(*arguments, **settings):
    room = started(*arguments, **settings)
    for _ in room.state.seats:
        take_turn(room)
    return room


def announced_winners(messages):
    return [it.winners for told in messages for it in told.events if isinstance(it, MatchEnded)]


def assert_called_off(room, messages, reason):
    assert (room.result.reason, room.result.winners) == (reason, ())
    assert room.record.actions[-1] == uno.Abort() and room.views("a")[-1].winners == ()
    assert announced_winners(messages) == [()] and "win" not in heard(messages)
    assert ("for want of players" in heard(messages)) == (reason == "abandoned")
    assert Room.loads(room.dumps()).result == room.result


@pytest.mark.parametrize("scoring", ["winner", "lowest"])
def test_a_match_that_is_played_out_ranks_everybody_and_leavers_last(scoring):
    room = lobby(rules(hand_size=2, max_rounds=1, scoring=scoring), "abcd")
    assert room.result is None and room.start(0) and room.result is None
    room.leave("a", 0)
    play_round(room)
    result, winner = room.result, room.people[room.state.round_winner].id
    assert (result.reason, result.winners) == ("played", (winner,))
    assert result.standings[0].id == winner
    assert result.standings[3] == Standing(
        id="a", name="A", score=room.state.scores[0], status="left"
    )
    scores = [it.score for it in result.standings[:3]]
    assert scores == sorted(scores, reverse=scoring == "winner") != [0, 0, 0]
    room.leave(winner, 1)
    room.join("e", "E", 1)
    assert Room.loads(room.dumps()).result == room.result == result
    room.start(2)
    assert room.result is None


@pytest.mark.parametrize("scoring", ["winner", "lowest"])
@pytest.mark.parametrize("seed", range(4))
def test_the_standings_of_a_long_match_go_by_the_points(scoring, seed):
    room = started(rules(hand_size=2, max_rounds=6, scoring=scoring), "abcd", seed=seed)
    while not room.result:
        play_round(room)
        room.time_out(0)
    scores = [it.score for it in room.result.standings]
    assert scores == sorted(room.state.scores, reverse=scoring == "winner")


@pytest.mark.parametrize("seed", range(4))
def test_players_with_equal_points_stand_in_the_order_in_which_they_went_out(seed):
    room = started(rules("play_on", hand_size=2), "abcde", seed=seed)
    play_round(room, places=3)
    first, second, third = room.state.places
    fourth, fifth = room.state.active
    room.apply(uno.Penalize(fourth, 30), 0)
    room.abort(0)
    order = [room.seat_of(it.id) for it in room.result.standings]
    assert order == [first, second, third, fifth, fourth]


def test_whoever_leaves_with_a_place_stands_above_those_who_left_before():
    room = started(rules("play_on", hand_size=2), "abcde")
    room.leave("a", 0)
    play_round(room, places=1)
    finisher = room.people[room.state.places[0]].id
    room.leave(finisher, 0)
    room.abort(0)
    assert [it.id for it in room.result.standings[3:]] == [finisher, "a"]


def test_the_hosts_end_goes_by_the_state():
    room = started()
    room.apply(uno.Penalize(0, 2), 1)
    assert announced_winners(room.apply(uno.End(), 1)) == [(1, 2)]
    assert (room.result.reason, room.result.winners) == ("ended", ("b", "c"))
    assert [it.id for it in room.result.standings] == ["b", "c", "a"]


def test_the_host_cannot_apply_a_players_move():
    room = started()
    with pytest.raises(uno.ConfigError, match="takes a Penalize or an End, not Draw"):
        room.apply(uno.Draw(room.state.turn), 1)


def test_when_all_sides_tie_nobody_is_credited():
    room = started(rules("teams"), "abcd")
    told = room.apply(uno.End(), 1)
    assert heard(told) == "The match ends in a tie." and announced_winners(told) == [()]
    assert (room.result.reason, room.result.winners) == ("ended", ())
    blocked = variant(score_round=lambda self: RoundResult(None, {}))
    room = started(rules(blocked, hand_size=2, max_rounds=1))
    play_round(room)
    assert (room.result.reason, room.result.winners) == ("played", ())


def test_abort_names_no_winner():
    room = all_have_moved()
    assert_called_off(room, room.abort(1), "aborted")
    assert room.abort(2)[0].refusal == "not_now"


def test_the_last_side_wins_when_the_others_leave():
    room = all_have_moved(rules("teams"), "abcd", owner="a")
    room.kick("c", 1, by="a")
    room.leave("b", 1)
    assert "A wins the match." in heard(room.leave("d", 1))
    assert (room.result.reason, room.result.winners) == ("forfeit", ("a",))


def test_a_player_who_keeps_moving_wins_against_one_who_idles():
    room = started(players="ab", idle_turns=2)
    while not room.result:
        take_turn(room, room.deadline - 1) if on_turn(room) == "a" else room.tick(room.deadline)
    assert (room.result.reason, room.result.winners) == ("forfeit", ("a",))


def test_nobody_wins_without_having_moved_in_this_match():
    room = all_have_moved(players="ab")
    room.abort(0)
    room.start(0)
    told = room.leave("b", 1)
    assert "B leaves the table." in heard(told)
    assert_called_off(room, told, "abandoned")
    assert [(it.id, it.status) for it in room.result.standings] == [("a", "playing"), ("b", "left")]


@pytest.mark.parametrize("stand_in", [None, "tips"])
def test_nobody_wins_a_match_in_which_everybody_has_gone_idle(stand_in):
    room = all_have_moved(stand_in=stand_in)
    assert_called_off(room, run_out(room), "abandoned")


def test_a_stand_in_or_a_bot_that_is_left_alone_does_not_win():
    room = all_have_moved(players="ab", stand_in="tips")
    room.away("a", 0)
    assert_called_off(room, room.leave("b", 0), "abandoned")
    for bots in (1, 2):
        room = started(players="a", bots=bots)
        assert_called_off(room, room.leave("a", 0), "abandoned")


@pytest.mark.parametrize("by", [None, "a"])
def test_kicking_the_last_opponent_wins_nothing(by):
    room = all_have_moved(players="ab", owner="a")
    assert_called_off(room, room.kick("b", 1, by=by), "aborted")


def test_nor_does_kicking_an_opponent_and_having_a_friend_leave():
    room = all_have_moved(owner="a")
    room.kick("b", 1, by="a")
    room = Room.loads(room.dumps())
    assert_called_off(room, room.leave("c", 1), "abandoned")


def test_whoever_has_left_or_is_back_has_not_been_kicked_out_of_the_match():
    room = all_have_moved(SHORT, "abcd")
    room.leave("b", 0)
    room.kick("b", 0)
    room.kick("c", 0)
    room.join("c", "C", 0, invited=True)
    play_round(room)
    room.leave("c", 0)
    room.leave("d", 0)
    assert (room.result.reason, room.result.winners) == ("forfeit", ("a",))


def test_a_kick_does_not_end_a_round_for_whoever_is_left_in_play():
    room = started(rules(DRAWING_KNOCKS_OUT))
    room.act(on_turn(room), "draw", 0)
    kicked, seat = on_turn(room), room.state.turn
    assert f"A bot finishes the round for {kicked.upper()}." in heard(room.kick(kicked, 0))
    assert room.state.scores == (0, 0, 0) and room.views(kicked)[-1].seat is None
    assert kicked not in room.players and room.act(kicked, "draw", 0)[0].refusal
    assert room.deadline == 2, "the others wait for a bot's pause, not for a whole turn"
    play_round(room)
    assert seat not in room.state.seats and room.state.phase == "round_over"


def test_nor_does_a_kick_and_then_the_leave_of_a_friend():
    room = started(rules(DRAWING_KNOCKS_OUT, max_rounds=1), "abcd")
    room.act(on_turn(room), "draw", 0)
    room.kick(on_turn(room), 0)
    assert "A bot finishes the round" in heard(room.leave(on_turn(room), 0))
    assert room.result is None and room.state.scores == (0, 0, 0, 0)


def test_a_leave_that_ends_the_last_round_ends_the_match_by_its_rules():
    room = started(rules(DRAWING_KNOCKS_OUT, max_rounds=1))
    room.act(on_turn(room), "draw", 0)
    winner = on_turn(room, 1)
    room.leave(on_turn(room), 0)
    assert (room.result.reason, room.result.winners) == ("played", (winner,))


def test_nobody_wins_by_making_a_match_too_long_to_save(monkeypatch):
    monkeypatch.setattr(_referee, "_MOST_ACTIONS", 4)
    room = started()
    room.time_out(0)
    assert not room.result
    told = room.time_out(0)
    assert_called_off(room, told, "aborted")
    assert told[0].events[:-1], "the events of the moves before it are kept"
