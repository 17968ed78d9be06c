"""A room's deadlines, and what happens when each of them comes."""

import math
from collections.abc import Callable

from .._engine.state_fields import FINISHED, ROUND_OVER, TURN
from .._game.state import State
from .._values.actions import Action, Choice, Pass, Play
from .._words.phrases import Phrase
from ._data import RoomData, is_race
from ._referee import Referee, not_now

_MOST_MOVES_AT_ONCE = 200
_SECONDS_AFTER_A_DRAW = 10
_SECONDS_BEFORE_HURRYING = 30  # in a room with no limit on a turn


def _schedule(data: RoomData) -> dict[Callable[[Referee], None], float]:
    """What will happen if nobody acts, and when. Of several that are due, the first is done."""
    match, timers, settings = data.running, data.timers, data.settings
    schedule: dict[Callable[[Referee], None], float] = {}
    if not timers:
        return schedule
    if match and not timers.bots_declined:
        bots = data.members.bots_by_seat()
        if not data.awaits_a_player() or any(match.view(it).legal_actions() for it in bots):
            schedule[_move_after_pause] = timers.pause_began + settings.pause_seconds
    if settings.turn_seconds is not None and data.awaits_a_player():
        end = timers.wait_began + settings.turn_seconds
        if timers.last_draw is not None:
            end = max(end, min(timers.last_draw, end) + _SECONDS_AFTER_A_DRAW)
        schedule[_time_out] = end
        if settings.warn_seconds is not None and not timers.has_warned:
            schedule[_warn] = end - settings.warn_seconds
    if settings.lobby_seconds is not None and not match and data.members.present():
        schedule[_empty_lobby] = timers.wait_began + settings.lobby_seconds
    return schedule


def deadline(data: RoomData) -> float | None:
    return min(_schedule(data).values(), default=None)


def public_times(data: RoomData) -> dict[str, float | None]:
    """The times in a snapshot. They leave out a pause that shows that a bot can cut in."""
    schedule, state = _schedule(data), data.match and data.match.state
    if state and data.awaits_a_player() and state.exposed is None and not is_race(state):
        schedule.pop(_move_after_pause, None)
    return {"deadline": min(schedule.values(), default=None), "turn_ends": schedule.get(_time_out)}


def is_idle_at(data: RoomData, now: float) -> bool:
    """Whether a tick would change nothing: the timers are right, and nothing is due."""
    if not data.timers or data.timers != data.timers.no_later_than(now):
        return False
    return all(now < time for time in _schedule(data).values())


def is_overdue(data: RoomData, now: float) -> bool:
    """Whether the time of a turn or of the lobby has run out."""
    schedule = _schedule(data)
    return any(schedule.get(task, math.inf) <= now for task in (_time_out, _empty_lobby))


def do_what_is_due(referee: Referee) -> None:
    for _ in range(_MOST_MOVES_AT_ONCE):
        due = [task for task, time in _schedule(referee.data).items() if time <= referee.now]
        if not due:
            return
        due[0](referee)


def hurry(referee: Referee) -> None:
    """End the present wait. An owner must first have let half of a turn's time go by."""
    referee.require_owner()
    _, seconds = referee.match, referee.data.settings.turn_seconds
    fair_wait = _SECONDS_BEFORE_HURRYING if seconds is None else seconds / 2
    left = referee.timers.wait_began + fair_wait - referee.now
    if referee.sender is not None and left > 0:
        raise not_now("a turn can be hurried only in {left:seconds}", left=math.ceil(left))
    _time_out(referee, counts_as_missed=False)


def _time_out(referee: Referee, counts_as_missed: bool = True) -> None:
    """End the present wait: play the turn by default, settle a race, or end the pause."""
    data, state = referee.data, referee.match.state
    if is_race(state):
        for _ in state.waiting:
            if data.running and data.running.state.ply == state.ply:
                referee.move(data.running.state.default_action())
    elif not data.awaits_a_player():
        _move_after_pause(referee)
    else:
        member = data.members.in_seat(state.turn)
        referee.announcer.tell_group("{name} has run out of time.", name=member.name)
        if counts_as_missed:
            member.has_moved, member.missed_turns = False, member.missed_turns + 1
        if not counts_as_missed or member.missed_turns < data.settings.idle_turns:
            _play_turn_by_default(referee)
        elif data.settings.stand_in:
            referee.hand_to_stand_in(member)
        else:
            referee.release(member)


def _play_turn_by_default(referee: Referee) -> None:
    for _ in range(_MOST_MOVES_AT_ONCE):
        action = referee.match.state.default_action()
        referee.move(action)
        if not referee.data.running or _has_ended_turn(action, referee.match.state):
            return


def _has_ended_turn(action: Action, state: State) -> bool:
    """Whether the action that led to this state ended its seat's turn, as a draw may not."""
    if state.turn != action.seat or state.phase in FINISHED or is_race(state):
        return True
    return state.phase == TURN and isinstance(action, Play | Pass | Choice)


def _move_after_pause(referee: Referee) -> None:
    """Deal the next round, or let the bots act."""
    state = referee.match.state
    if state.phase == ROUND_OVER:
        referee.move(state.default_action())
    elif action := referee.ask_bots(state.seats):
        referee.timers.pause_began = referee.now
        referee.move(action)
    else:
        referee.timers.bots_declined = True


def _warn(referee: Referee) -> None:
    """Tell the players who are awaited how much time is left."""
    state, left = referee.match.state, _schedule(referee.data)[_time_out] - referee.now
    warning = Phrase("Your time runs out in {left:seconds}.", left=math.ceil(left))
    for player in referee.members.playing_in((state.turn, *state.waiting)):
        referee.announcer.tell(player, warning)
    referee.timers.has_warned = True


def _empty_lobby(referee: Referee) -> None:
    referee.announcer.tell_group("Nobody started a match, so the table is cleared.")
    referee.clear_lobby()
    referee.set_owner(None)
