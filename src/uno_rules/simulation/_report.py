"""The figures of a simulation."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

import attrs

from .._values.json_data import to_json_data
from ..bots import Estimate
from ._matches import Outcome, RunSettings
from ._statistics import Ratio


@attrs.frozen(kw_only=True)
class Report:
    """What `simulate` found. A match that met the move cap counts everywhere, with no winner.

    Attributes:
        seed: The seed that was given, or chosen.
        players: The number of seats.
        matches: The number of matches played.
        unfinished: Matches that were stopped at the move cap.
        rounds: The rounds of all matches together.
        moves: The actions of all matches together.
        wins: Matches won, by seat. A shared win counts for each winner.
        seat_win_rates: The share of matches won, by seat.
        bot_win_rates: The share of matches won by a seat with this bot.
        bot_round_win_rates: The share of rounds won by a seat with this bot.
        starter_win_rate: The share of rounds won by their starting seat.
        round_length: Moves per round, without calls, catches and the deal.
        cards_drawn: Cards drawn per round.
        rounds_per_match: Rounds per match.
    """

    seed: int
    players: int
    matches: int
    unfinished: int
    rounds: int
    moves: int
    wins: tuple[int, ...]
    seat_win_rates: tuple[Estimate, ...]
    bot_win_rates: Mapping[str, Estimate]
    bot_round_win_rates: Mapping[str, Estimate]
    starter_win_rate: Estimate
    round_length: Estimate
    cards_drawn: Estimate
    rounds_per_match: Estimate

    def to_dict(self) -> dict[str, Any]:
        """Convert the report to plain JSON data.

        Returns:
            The attributes by name, each `Estimate` as a dict of `value`, `low` and `high`.
        """
        return dict(to_json_data(self))

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left">{}</td>'.format
        rows = [f"<tr>{cell(escape(k))}{cell(v)}</tr>" for k, v in self._cells().items()]
        caption = f"<caption>Seed {self.seed}. The ranges are 95% intervals.</caption>"
        return f"<table>{caption}{''.join(rows)}</table>"

    def _cells(self) -> dict[str, str]:
        """The figures as text, by heading."""
        cells = {
            "matches": f"{self.matches:,}",
            "stopped at the move cap": f"{self.unfinished:,}",
            "rounds": f"{self.rounds:,}",
            "moves": f"{self.moves:,}",
            "rounds per match": _format_estimate(self.rounds_per_match, ",.1f"),
            "moves per round": _format_estimate(self.round_length, ",.1f"),
            "cards drawn per round": _format_estimate(self.cards_drawn, ",.1f"),
            "rounds won by the starter": _format_estimate(self.starter_win_rate, ".1%"),
        }
        for seat, rate in enumerate(self.seat_win_rates):
            cells[f"wins of seat {seat}"] = f"{self.wins[seat]:,} = {_format_estimate(rate, '.1%')}"
        for bot, rate in self.bot_win_rates.items():
            cells[f"matches won per {bot} seat"] = _format_estimate(rate, ".1%")
            cells[f"rounds won per {bot} seat"] = _format_estimate(
                self.bot_round_win_rates[bot], ".1%"
            )
        return cells


def _format_estimate(estimate: Estimate, style: str) -> str:
    if estimate.low is None:
        return f"{estimate.value:{style}}"
    return f"{estimate.value:{style}} ({estimate.low:{style}} to {estimate.high:{style}})"


_Tally = defaultdict[tuple[str | int, ...], Ratio]


def _add_match(tally: _Tally, match: Outcome, labels: list[str]) -> None:
    """Count a match in every figure. `labels` names the bots by seat."""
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


def build_report(run: RunSettings, outcomes: Iterable[Outcome]) -> Report:
    """Sum up the outcomes of a run, without keeping them."""
    tally: _Tally = defaultdict(Ratio)
    for match in outcomes:
        _add_match(tally, match, [bot.label for bot in run.seating(match.number)])
    labels = [bot.label for bot in run.bots]
    seats = [tally["seat", seat] for seat in range(len(run.bots))]
    return Report(
        seed=run.seed,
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
