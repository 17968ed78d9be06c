"""Playing a batch of matches. This is what a worker runs."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence

import attrs

from .. import events
from .._game.acting_order import acting_order
from .._game.starting import new_game
from .._game.state import State
from .._rules.rules import Rules
from .._values.actions import Action
from ..bots import Bot, make_bot
from ._statistics import Ratio

Tally = defaultdict[tuple[str | int, ...], Ratio]


@attrs.frozen
class Setup:
    rules: Rules
    lineup: tuple[str, ...]
    seed: int
    max_moves: int


def play_batch(setup: Setup, numbers: range) -> Tally:
    tally: Tally = defaultdict(Ratio)
    for number in numbers:
        _play_match(setup, number, tally)
    return tally


def _play_match(setup: Setup, number: int, tally: Tally) -> None:
    """A match depends on the seed and its number alone, not on who runs it."""
    chance, players = random.Random(f"{setup.seed}:{number}"), len(setup.lineup)
    names = [setup.lineup[(seat + number) % players] for seat in range(players)]
    bots = [make_bot(name, chance.getrandbits(64)) for name in names]
    state = new_game(setup.rules, players, seed=chance.getrandbits(128))
    rounds_won: Counter[int] = Counter()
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
                side = state.side_of(event.winner)
                rounds_won.update(side)
                starter_wins += starter in side

    rounds = state.round
    tally["unfinished",].add(int(not state.is_over), 1)
    tally["rounds",].add(rounds, 1)
    tally["moves",].add(moves, 1)
    tally["length",].add(state.ply - (rounds - 1), rounds)  # a deal is no move of a round
    tally["drawn",].add(drawn, rounds)
    tally["starter",].add(starter_wins, rounds)
    for seat in range(players):
        tally["seat", seat].add(int(seat in state.winners), 1)
    for name in set(names):
        seats = [seat for seat in range(players) if names[seat] == name]
        tally["bot", name].add(sum(seat in state.winners for seat in seats), len(seats))
        tally["bot rounds", name].add(sum(rounds_won[s] for s in seats), rounds * len(seats))


def _next_action(state: State, bots: Sequence[Bot], chance: random.Random) -> Action:
    for seat in acting_order(state, chance):
        if action := bots[seat].act(state.view(seat)):
            return action
    return state.default_action()
