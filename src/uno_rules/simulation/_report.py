"""The figures of a simulation."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

import attrs

from .._values.json_data import to_json_data
from ._matches import Outcome, Setup
from ._statistics import Estimate, Ratio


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
        return dict(to_json_data(self))

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left">{}</td>'.format
        rows = [f"<tr>{cell(escape(k))}{cell(v)}</tr>" for k, v in self._cells().items()]
        caption = f"<caption>Seed {self.seed}. The ranges are 95% intervals.</caption>"
        return f"<table>{caption}{''.join(rows)}</table>"

    def _cells(self) -> dict[str, str]:
        cells = {
            "matches": f"{self.matches:,}",
            "stopped at the move cap": f"{self.unfinished:,}",
            "rounds": f"{self.rounds:,}",
            "moves": f"{self.moves:,}",
            "rounds per match": _estimate(self.rounds_per_match, ",.1f"),
            "moves per round": _estimate(self.round_length, ",.1f"),
            "cards drawn per round": _estimate(self.cards_drawn, ",.1f"),
            "rounds won by the starter": _estimate(self.starter_win_rate, ".1%"),
        }
        for seat, rate in enumerate(self.seat_win_rates):
            cells[f"wins of seat {seat}"] = f"{self.wins[seat]:,} = {_estimate(rate, '.1%')}"
        for bot, rate in self.bot_win_rates.items():
            cells[f"matches won per {bot} seat"] = _estimate(rate, ".1%")
            cells[f"rounds won per {bot} seat"] = _estimate(self.bot_round_win_rates[bot], ".1%")
        return cells


def _estimate(estimate: Estimate, style: str) -> str:
    if estimate.low is None:
        return f"{estimate.value:{style}}"
    return f"{estimate.value:{style}} ({estimate.low:{style}} to {estimate.high:{style}})"


_Tally = defaultdict[tuple[str | int, ...], Ratio]


def _count_in(tally: _Tally, match: Outcome, labels: list[str]) -> None:
    rounds = match.rounds
    tally["unfinished",].add(int(not match.is_finished), 1)
    tally["rounds",].add(rounds, 1)
    tally["moves",].add(match.moves, 1)
    tally["length",].add(match.ply - (rounds - 1), rounds)  # a deal is no move of a round
    tally["drawn",].add(match.cards_drawn, rounds)
    tally["starter",].add(match.rounds_won_by_starter, rounds)
    for seat in range(len(labels)):
        tally["seat", seat].add(int(seat in match.winners), 1)
    for label in set(labels):
        seats = [seat for seat, other in enumerate(labels) if other == label]
        tally["bot", label].add(sum(seat in match.winners for seat in seats), len(seats))
        won = sum(match.rounds_won[seat] for seat in seats)
        tally["bot rounds", label].add(won, rounds * len(seats))


def report_on(setup: Setup, outcomes: Iterable[Outcome]) -> Report:
    tally: _Tally = defaultdict(Ratio)
    for match in outcomes:
        _count_in(tally, match, [entrant.label for entrant in setup.seating(match.number)])
    labels = [entrant.label for entrant in setup.lineup]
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
        bot_win_rates={name: tally["bot", name].share() for name in labels},
        bot_round_win_rates={name: tally["bot rounds", name].share() for name in labels},
        starter_win_rate=tally["starter",].share(),
        round_length=tally["length",].mean(),
        cards_drawn=tally["drawn",].mean(),
        rounds_per_match=tally["rounds",].mean(),
    )
