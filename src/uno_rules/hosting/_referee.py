"""Running the table: who sits where, the timers, the bots and the idle."""

import random

import attrs

from .._engine.state_fields import FINISHED, ROUND_OVER
from .._game.player_text import rules_line
from .._rules.rules import Rules
from .._saving.records import Record
from .._util.text import N_
from .._values.actions import Action, End, Join, Leave
from .._words.languages import Language
from .._words.phrases import Phrase
from ._announcer import Announcer
from ._match import Match, is_race
from ._people import People, Person

MOST_MOVES = 100_000  # far below what a record can hold
_MOST_MOVES_AT_ONCE = 200


@attrs.frozen
class Timing:
    turn_seconds: float | None
    idle_turns: int
    pause_seconds: float


class Referee:
    """A method that returns a `Phrase` has refused, and changed nothing."""

    def __init__(self, rules: Rules, language: Language, timing: Timing, seed: int | None) -> None:
        self.rules, self.timing, self.seed = rules, timing, seed
        self.people = People()
        self.announcer = Announcer(self.people, language)
        self.match: Match | None = None

    @property
    def running(self) -> Match | None:
        return self.match if self.match and not self.match.state.is_over else None

    def admit(self, person: Person) -> Phrase | None:
        """Into the lobby, or into the match under way, which may raise `IllegalAction`."""
        if match := self.running:
            seat = len(match.state.hands) if person.seat is None else person.seat
            needs_seat = seat not in match.state.seats
            if needs_seat:
                match.apply(Join(seat))
            person.seat = seat
        elif len(self.people.present()) >= max(self.rules.player_counts):
            return Phrase("the table is full")
        person.has_left, person.missed_turns = False, 0
        if person not in self.people:
            self.people.append(person)
        if match and needs_seat:
            self._follow_up(match)
        else:
            self.announcer.tell_group("{name} sits down.", name=person.name)
        return None

    def release(self, person: Person) -> None:
        person.has_left, match = True, self.running
        if match and person.seat in match.state.places and match.state.phase not in FINISHED:
            self.announcer.tell_group("{name} leaves, and keeps the place.", name=person.name)
        elif match and person.seat is not None and person.seat in match.state.seats:
            self.move(match, Leave(person.seat))
        else:
            self.announcer.tell_group("{name} gets up.", name=person.name)
            if person.seat is None:
                self.people.remove(person)
            self._dismiss_lonely_bots()

    def _dismiss_lonely_bots(self) -> None:
        """Otherwise the next people to come would find their seats taken."""
        if not self.running and not self.people.humans():
            self.people[:] = [person for person in self.people if person.seat is not None]
            for person in self.people:
                person.has_left = True

    def start(self) -> Phrase | None:
        players, counts = self.people.present(), self.rules.player_counts
        if self.running:
            return Phrase("a match is under way")
        if not self.people.humans():
            return Phrase("nobody has joined yet")
        if len(players) not in counts:
            message = N_("these rules need {counts:either} players, not {players}")
            return Phrase(message, counts=counts, players=len(players))
        self.match = Match(Record.start(self.rules, len(players), seed=self.seed))
        if self.seed is not None:
            self.seed = random.Random(self.seed).getrandbits(128)
        self.people[:] = players
        for seat, person in enumerate(players):
            person.seat, person.missed_turns = seat, 0
        self.announcer.outbox.tell(None, rules_line(self.rules, self.announcer.narrator()))
        self._follow_up(self.match)
        return None

    def move(self, match: Match, action: Action, ply: int | None = None) -> None:
        match.apply(action, ply)
        self._follow_up(match)

    def _follow_up(self, match: Match) -> None:
        state = match.state
        self.announcer.narrate(state)
        if state.is_over:
            self._dismiss_lonely_bots()
            return
        seated = [self.people.in_seat(seat) for seat in state.seats]
        gone = [it.seat for it in seated if it.has_left and it.seat is not None]
        if gone and state.phase == ROUND_OVER:
            self.move(match, Leave(gone[0]))
        elif all(person.bot for person in seated) or match.moves >= MOST_MOVES:
            self.move(match, End())

    @property
    def deadline(self) -> float | None:
        match = self.running
        times = [self._end_of_pause(match), self._end_of_turn(match)] if match else []
        return min((time for time in times if time is not None), default=None)

    def do_what_is_due(self, now: float) -> None:
        for _ in range(_MOST_MOVES_AT_ONCE):
            if not (match := self.running):
                break
            match.start_timers(now)
            if _has_come(self._end_of_pause(match), now):
                self._move_unprompted(match)
            elif _has_come(self._end_of_turn(match), now):
                self._time_out(match)
            else:
                break
        if self.match:
            self.match.start_timers(now)
            self.announcer.prompt(self.match)

    def _end_of_pause(self, match: Match) -> float | None:
        """When a bot moves, or the next round is dealt."""
        state = match.state
        if match.last_moved is None or match.bots_have_declined:
            return None
        is_due = state.phase == ROUND_OVER or any(map(state.legal_actions, self._bots()))
        return match.last_moved + self.timing.pause_seconds if is_due else None

    def _end_of_turn(self, match: Match) -> float | None:
        state, seconds = match.state, self.timing.turn_seconds
        if match.turn_began is None or seconds is None or state.phase == ROUND_OVER:
            return None
        return None if state.turn in self._bots() else match.turn_began + seconds

    def _bots(self) -> dict[int, str]:
        return {it.seat: it.bot for it in self.people if it.bot and it.seat is not None}

    def _move_unprompted(self, match: Match) -> None:
        if match.state.phase == ROUND_OVER:
            self.move(match, match.state.default_action())
        elif action := match.move_of_a_bot(self._bots()):
            self.move(match, action)
        else:
            match.bots_have_declined = True

    def _time_out(self, match: Match) -> None:
        """The whole turn is played out and counted once. A race is settled, and not counted."""
        if is_race(match.state):
            self.move(match, match.state.default_action())
            return
        person = self.people.in_seat(match.state.turn)
        person.missed_turns += 1
        self.announcer.tell_group("{name} has run out of time.", name=person.name)
        if person.missed_turns >= self.timing.idle_turns:
            self.release(person)
            return
        for _ in range(_MOST_MOVES_AT_ONCE):
            self.move(match, action := match.state.default_action())
            if match.has_ended_turn(action):
                return


def _has_come(time: float | None, now: float) -> bool:
    return time is not None and time <= now
