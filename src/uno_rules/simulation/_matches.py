"""Playing a batch of matches. This is what a worker runs."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import attrs

from .. import events
from .._game.starting import new_game
from .._game.state import State
from .._rules.rules import Rules
from .._values.actions import Action
from ..bots import Bot
from ..bots._entrants import Entrant
from ..bots._turn_taking import acting_order


@attrs.frozen
class Setup:
    rules: Rules
    lineup: tuple[Entrant, ...]
    seed: int
    max_moves: int

    def seating(self, number: int) -> list[Entrant]:
        """The bots move on one seat each match."""
        return [self.lineup[(seat + number) % len(self.lineup)] for seat in range(len(self.lineup))]


class Outcome(NamedTuple):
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


def play_batch(setup: Setup, numbers: range) -> list[Outcome]:
    return [_play_match(setup, number) for number in numbers]


def _play_match(setup: Setup, number: int) -> Outcome:
    """A match depends on the seed and its number alone, not on who runs it."""
    chance = random.Random(f"{setup.seed}:{number}")
    bots = [(entrant, entrant.make(chance.getrandbits(64))) for entrant in setup.seating(number)]
    state = new_game(setup.rules, len(bots), seed=(seed := chance.getrandbits(128)))
    rounds_won = [0] * len(bots)
    starter, moves, drawn, starter_wins = state._starter, 0, 0, 0
    while not state.is_over and moves < setup.max_moves:
        state = state.apply(_next_action(state, bots, chance))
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
        game_seed=seed,
        is_finished=state.is_over,
        winners=state.winners,
        scores=state.scores,
        rounds=state.round,
        rounds_won=tuple(rounds_won),
        rounds_won_by_starter=starter_wins,
        moves=moves,
        ply=state.ply,
        cards_drawn=drawn,
    )


def _next_action(
    state: State, bots: Sequence[tuple[Entrant, Bot]], chance: random.Random
) -> Action:
    for seat in acting_order(state, chance):
        entrant, bot = bots[seat]
        if action := entrant.move(bot, state.view(seat)):
            return action
    return state.default_action()
