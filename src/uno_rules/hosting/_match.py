"""A match in a room: its record, its last few states, and when its timers began."""

import random
from collections import deque
from collections.abc import Mapping

from .._engine.state_fields import FINISHED, TURN
from .._game.state import State
from .._saving.records import Record
from .._util.integers import as_int
from .._values.actions import Action, Choice, Leave, Pass, Play
from ..bots import make_bot
from ..bots._turn_taking import acting_order

KEPT_STATES = 20


class Match:
    def __init__(self, start: Record) -> None:
        self.record, self.moves = start, 0
        self.recent = deque([start.state], maxlen=KEPT_STATES)
        self.turn_began_at_ply = 0
        # `None` until the room is next told the time.
        self.turn_began: float | None = None
        self.last_moved: float | None = None
        self.bots_have_declined = False

    @classmethod
    def resumed(cls, record: Record) -> "Match":
        match = cls(Record.start(record.state.rules, **record._start.arguments()))
        for action in record.actions:
            match.apply(action)
        return match

    @property
    def state(self) -> State:
        return self.record.state

    def apply(self, action: Action, ply: int | None = None) -> None:
        """A seat that leaves out of turn adds to `ply`, but must cost no other seat its move."""
        before = self.state
        if as_int(ply) in range(self.turn_began_at_ply, before.ply):
            ply = None
        self.record = self.record.apply(action, ply=ply)
        self.moves += 1
        self.recent.append(self.state)
        self.last_moved, self.bots_have_declined = None, False
        counts = self.state.ply != before.ply and not isinstance(action, Leave)
        if counts or _awaited(before) != _awaited(self.state):
            self.turn_began_at_ply, self.turn_began = self.state.ply, None

    def start_timers(self, now: float) -> None:
        self.turn_began = now if self.turn_began is None else self.turn_began
        self.last_moved = now if self.last_moved is None else self.last_moved

    def move_of_a_bot(self, bots: Mapping[int, str]) -> Action | None:
        """Seeded by the position, so that a reopened room goes on as it would have."""
        state, chance = self.state, random.Random(f"{self.record.seed}:{self.moves}")
        for seat in acting_order(state, chance):
            if seat in bots:
                bot = make_bot(bots[seat], chance.getrandbits(64))
                if action := bot.act(state.view(seat)):
                    return action
        return state.default_action() if state.turn in bots else None

    def has_ended_turn(self, action: Action) -> bool:
        """A draw or a named colour may leave the same turn to go on."""
        state = self.state
        if state.turn != action.seat or state.phase in FINISHED or is_race(state):
            return True
        return state.phase == TURN and isinstance(action, Play | Pass | Choice)


def is_race(state: State) -> bool:
    return len(state.waiting) > 1


def _awaited(state: State) -> tuple[object, ...]:
    return state.phase, state.penalty, None if is_race(state) else state.turn
