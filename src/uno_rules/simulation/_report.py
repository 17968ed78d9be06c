"""The figures of a simulation."""

from collections.abc import Mapping
from typing import Any

import attrs

from .._values.plain import plain
from ._matches import Setup, Tally
from ._statistics import Estimate


@attrs.frozen(kw_only=True)
class Report:
    """What `simulate` found. A match that met the move cap counts everywhere, with no winner."""

    seed: int
    """The seed that was given, or chosen."""
    players: int
    matches: int
    unfinished: int
    """Matches that were stopped at the move cap."""
    rounds: int
    """The rounds of all matches together."""
    moves: int
    """The actions of all matches together."""
    wins: tuple[int, ...]
    """Matches won, by seat. A shared win counts for each winner."""
    seat_win_rates: tuple[Estimate, ...]
    """The share of matches won, by seat."""
    bot_win_rates: Mapping[str, Estimate]
    """The share of matches won by a seat with this bot."""
    bot_round_win_rates: Mapping[str, Estimate]
    """The share of rounds won by a seat with this bot."""
    starter_win_rate: Estimate
    """The share of rounds won by their starting seat."""
    round_length: Estimate
    """Moves per round, without calls, catches and the deal."""
    cards_drawn: Estimate
    """Cards drawn per round."""
    rounds_per_match: Estimate

    def to_dict(self) -> dict[str, Any]:
        """The same as plain JSON data."""
        return dict(plain(self))


def report_on(setup: Setup, tally: Tally) -> Report:
    seats = [tally["seat", seat] for seat in range(len(setup.lineup))]
    return Report(
        seed=setup.seed,
        players=len(seats),
        matches=tally["rounds",].n,
        unfinished=tally["unfinished",].x,
        rounds=tally["rounds",].x,
        moves=tally["moves",].x,
        wins=tuple(seat.x for seat in seats),
        seat_win_rates=tuple(seat.share() for seat in seats),
        bot_win_rates={name: tally["bot", name].share() for name in setup.lineup},
        bot_round_win_rates={name: tally["bot rounds", name].share() for name in setup.lineup},
        starter_win_rate=tally["starter",].share(),
        round_length=tally["length",].mean(),
        cards_drawn=tally["drawn",].mean(),
        rounds_per_match=tally["rounds",].mean(),
    )
