"""The figures of a simulation, from running sums of whole numbers, which add up in any order."""

from collections.abc import Iterable, Mapping
from html import escape
from math import sqrt
from typing import Any

import attrs

from .._values.json_data import to_json_data
from ..bots._base import Z_95, Estimate
from ._matches import Outcome, RunSettings


@attrs.frozen(kw_only=True)
class Report:
    """What `simulate` found.

    A share is of the matches or rounds that ended. A mean is all that was played, divided by the
    matches or rounds that ended, so that stopping the long ones does not make the rest look short.
    """

    seed: int
    """The seed that was given, or chosen."""
    players: int
    matches: int
    """The matches played, the unfinished ones included."""
    unfinished: int
    """Matches that were stopped at the move cap."""
    rounds: int
    moves: int
    """The actions of all matches together."""
    wins: tuple[int, ...]
    """Matches won, by seat. A shared win counts for each winner."""
    seat_win_rates: tuple[Estimate, ...]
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
        """Convert it to plain JSON data, each `Estimate` as a dict of `value`, `low` and `high`."""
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
            rate = self.bot_round_win_rates[bot]
            cells[f"rounds won per {bot} seat"] = _format_estimate(rate, ".1%")
        return cells


def _format_estimate(estimate: Estimate, style: str) -> str:
    if estimate.low is None:
        return f"{estimate.value:{style}}"
    return f"{estimate.value:{style}} ({estimate.low:{style}} to {estimate.high:{style}})"


def build_report(run: RunSettings, outcomes: Iterable[Outcome]) -> Report:
    """Sum up the outcomes of a run, without keeping them."""
    seats = [Ratio() for _ in run.labels]
    bot_wins = {label: Ratio() for label in run.bots}
    bot_rounds = {label: Ratio() for label in run.bots}
    starter, length, drawn, rounds = Ratio(), Ratio(), Ratio(), Ratio()
    moves = 0
    for match in outcomes:
        moves += match.moves
        ended, rounds_ended = int(match.is_finished), match.rounds_ended
        rounds.add(match.rounds, ended)
        length.add(match.ply - (match.rounds - 1), rounds_ended)  # a deal is no move of a round
        drawn.add(match.cards_drawn, rounds_ended)
        starter.add(match.rounds_won_by_starter, rounds_ended)
        for seat, wins in enumerate(seats):
            wins.add(int(seat in match.winners), ended)
        for label, wins in bot_wins.items():
            own = [seat for seat, it in enumerate(run.seating(match.number)) if it == label]
            wins.add(sum(seat in match.winners for seat in own), ended * len(own))
            won = sum(match.rounds_won[seat] for seat in own)
            bot_rounds[label].add(won, rounds_ended * len(own))
    return Report(
        seed=run.seed,
        players=len(seats),
        matches=rounds.n,
        unfinished=rounds.n - rounds.y,
        rounds=rounds.x,
        moves=moves,
        wins=tuple(seat.x for seat in seats),
        seat_win_rates=tuple(seat.share() for seat in seats),
        bot_win_rates={label: wins.share() for label, wins in bot_wins.items()},
        bot_round_win_rates={label: wins.share() for label, wins in bot_rounds.items()},
        starter_win_rate=starter.share(),
        round_length=length.mean(),
        cards_drawn=drawn.mean(),
        rounds_per_match=rounds.mean(),
    )


@attrs.define
class Ratio:
    """Estimates `sum(x) / sum(y)` from one pair a match, since a match's rounds are related.

    It keeps the number of pairs `n`, and the sums of `x`, of `y` and of their products.
    """

    n: int = 0
    x: int = 0
    y: int = 0
    xx: int = 0
    xy: int = 0
    yy: int = 0

    def add(self, x: int, y: int) -> None:
        self.n, self.x, self.y = self.n + 1, self.x + x, self.y + y
        self.xx, self.xy, self.yy = self.xx + x * x, self.xy + x * y, self.yy + y * y

    def mean(self) -> Estimate:
        """The ratio as a mean, with Student's interval. It has none if too little has ended."""
        value = self.x / (self.y or self.n)
        if self.n < 2 or not self.y:
            return Estimate(value, None, None)
        degrees = self.n - 1
        margin = _student_95(degrees) * sqrt(self._variance() * self.n / degrees)
        return Estimate(value, max(0.0, value - margin), value + margin)

    def share(self) -> Estimate:
        """The ratio as a share, with Wilson's interval for as many trials as give its variance."""
        if not self.y:
            return Estimate(0.0, 0.0, 1.0)
        p, variance, z = self.x / self.y, self._variance(), Z_95
        trials = p * (1 - p) / variance if variance else min(self.n, self.y)
        centre = p + z**2 / (2 * trials)
        margin = z * sqrt(p * (1 - p) / trials + z**2 / (4 * trials**2))
        low, high = ((centre + sign * margin) / (1 + z**2 / trials) for sign in (-1, 1))
        return Estimate(p, max(0.0, min(p, low)), min(1.0, max(p, high)))

    def _variance(self) -> float:
        """The variance of the ratio, by the delta method."""
        x, y = self.x, self.y
        return (self.xx * y * y - 2 * self.xy * x * y + self.yy * x * x) / y**4


def _student_95(degrees: int) -> float:
    """Student's t for a 95% interval: from its table for few degrees of freedom, else a series."""
    z = Z_95
    series = z + (z**3 + z) / (4 * degrees) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * degrees**2)
    return {1: 12.706, 2: 4.303}.get(degrees, series)
