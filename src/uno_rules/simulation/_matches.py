"""Playing matches between bots, and telling how each went. This is what a worker runs."""

import json
import random
from collections.abc import Callable

import attrs

from .. import events
from .._ruleset import Rules, shortest_config
from .._storage.records import Record
from ..bots import Lineup
from ..bots._specs import BotSpec

Row = dict[str, int | str]


@attrs.frozen
class RunSettings:
    """All that decides how the matches of one simulation go."""

    rules: Rules
    bots: dict[str, BotSpec]  # by the label under which their figures are counted
    labels: tuple[str, ...]  # by seat, in the first match
    seed: int
    max_moves: int
    keeps_records: bool = False

    def seating(self, number: int) -> tuple[str, ...]:
        """The labels by seat in the match of this number. Bots move on one seat each match."""
        shift = number % len(self.labels)
        return self.labels[shift:] + self.labels[:shift]


@attrs.define
class Outcome:
    """How one match went."""

    number: int
    game_seed: int
    rounds_won: list[int]
    is_finished: bool = False
    winners: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    rounds: int = 0
    rounds_ended: int = 0
    rounds_won_by_starter: int = 0
    moves: int = 0
    ply: int = 0
    cards_drawn: int = 0
    record: str | None = None


def play_batch(run: RunSettings, numbers: range) -> list[Outcome]:
    return [_play_match(run, number) for number in numbers]


def _play_match(run: RunSettings, number: int) -> Outcome:
    """Play one match. It depends on the run's seed and its number alone, not on who runs it."""
    players = len(run.labels)
    rng = random.Random(f"{run.seed}:{number}")
    bot_seeds = [rng.getrandbits(64) for _ in range(players)]
    match = Outcome(number, rng.getrandbits(128), [0] * players)
    bots = Lineup({}, seed=rng.getrandbits(64))
    for seat, label in enumerate(run.seating(number)):
        bots.add(seat, run.bots[label], seed=bot_seeds[seat])
    record = Record.start(run.rules, players, seed=match.game_seed)
    state = record.state
    bots.observe(state)
    while match.moves < run.max_moves and (action := bots.next_action(state)):
        if run.keeps_records:
            record = record.apply(action)
            state = record.state
        else:
            state = state.apply(action)
        bots.observe(state)
        match.moves += 1
        for event in state.events:
            if isinstance(event, events.Drew):
                match.cards_drawn += event.count
            elif isinstance(event, events.RoundEnded):
                match.rounds_ended += 1
                for seat in () if event.winner is None else state.side_of(event.winner):
                    match.rounds_won[seat] += 1
                    match.rounds_won_by_starter += seat == state._starter
    match.is_finished, match.winners, match.scores = state.is_over, state.winners, state.scores
    match.rounds, match.ply = state.round, state.ply
    match.record = record.dumps() if run.keeps_records else None
    return match


def row_maker(run: RunSettings) -> Callable[[Outcome], Row]:
    rules = json.dumps(shortest_config(run.rules), ensure_ascii=False)
    seats = range(len(run.labels))

    def row_of(match: Outcome) -> Row:
        return {
            "rules": rules,
            "seed": run.seed,
            "match": match.number,
            # In hexadecimal, so that no spreadsheet takes it for a number and rounds it.
            "game_seed": f"{match.game_seed:#034x}",
            **{f"bot_{seat}": label for seat, label in enumerate(run.seating(match.number))},
            "finished": match.is_finished,
            "winners": " ".join(map(str, match.winners)),
            **{f"won_{seat}": seat in match.winners for seat in seats},
            **{f"score_{seat}": match.scores[seat] for seat in seats},
            "rounds": match.rounds,
            "moves": match.moves,
            "cards_drawn": match.cards_drawn,
            **({"record": match.record} if match.record else {}),
        }

    return row_of
