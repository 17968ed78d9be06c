"""Playing matches between bots. This is what a worker runs."""

import random
from typing import NamedTuple

import attrs

from .. import events
from .._rules.rules import Rules
from .._saving.records import Record
from ..bots import Lineup
from ..bots._specs import LabelledBot


@attrs.frozen
class RunSettings:
    """All that decides how the matches of one simulation go."""

    rules: Rules
    bots: tuple[LabelledBot, ...]
    seed: int
    max_moves: int
    keeps_records: bool = False

    def seating(self, number: int) -> tuple[LabelledBot, ...]:
        """The bots by seat in the match of this number. They move on one seat each match."""
        shift = number % len(self.bots)
        return self.bots[shift:] + self.bots[:shift]


class Outcome(NamedTuple):
    """How one match went."""

    number: int
    game_seed: int
    is_finished: bool
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    rounds: int
    rounds_won: tuple[int, ...]
    rounds_won_by_starter: int
    moves: int
    ply: int
    cards_drawn: int
    record: str | None


def play_batch(run: RunSettings, numbers: range) -> list[Outcome]:
    """Play the matches with these numbers."""
    return [_play_match(run, number) for number in numbers]


def _play_match(run: RunSettings, number: int) -> Outcome:
    """Play one match. It depends on the run's seed and its number alone, not on who runs it."""
    players = len(run.bots)
    rng = random.Random(f"{run.seed}:{number}")
    bot_seeds = [rng.getrandbits(64) for _ in range(players)]
    game_seed = rng.getrandbits(128)
    bots = Lineup({}, seed=rng.getrandbits(64))
    for seat, bot in enumerate(run.seating(number)):
        bots.add(seat, bot.spec, seed=bot_seeds[seat])
    record = Record.start(run.rules, players, seed=game_seed)
    state = record.state
    bots.observe(state)
    rounds_won = [0] * players
    starter, moves, drawn, starter_wins = state._starter, 0, 0, 0
    while moves < run.max_moves and (action := bots.next_action(state)):
        if run.keeps_records:
            record = record.apply(action)
            state = record.state
        else:
            state = state.apply(action)
        bots.observe(state)
        moves += 1
        for event in state.events:
            if isinstance(event, events.Drew):
                drawn += event.count
            elif isinstance(event, events.RoundStarted):
                starter = event.starter
            elif isinstance(event, events.RoundEnded) and event.winner is not None:
                for seat in state.side_of(event.winner):
                    rounds_won[seat] += 1
                    starter_wins += seat == starter
    return Outcome(
        number=number,
        game_seed=game_seed,
        is_finished=state.is_over,
        winners=state.winners,
        scores=state.scores,
        rounds=state.round,
        rounds_won=tuple(rounds_won),
        rounds_won_by_starter=starter_wins,
        moves=moves,
        ply=state.ply,
        cards_drawn=drawn,
        record=record.dumps() if run.keeps_records else None,
    )
