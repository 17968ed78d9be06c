"""Estimates from running sums. Sums of whole numbers add up alike in any order."""

from math import sqrt

import attrs

_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations


@attrs.frozen
class Estimate:
    """A figure and its 95% interval. One match gives no interval for a mean."""

    value: float
    low: float | None
    high: float | None


@attrs.define
class Ratio:
    """Estimates `sum(x) / sum(y)` from one pair a match, since a match's rounds are related."""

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
        """By the delta method, with the first terms of Student's correction for few matches."""
        value = self.x / self.y
        if self.n < 2:
            return Estimate(value, None, None)
        df = self.n - 1
        t = _Z + (_Z**3 + _Z) / (4 * df) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * df**2)
        margin = {1: 12.706, 2: 4.303}.get(df, t) * sqrt(self._variance() * self.n / df)
        return Estimate(value, max(0.0, value - margin), value + margin)

    def share(self) -> Estimate:
        """Wilson's interval, for as many independent trials as would give this variance."""
        p, variance = self.x / self.y, self._variance()
        trials = p * (1 - p) / variance if variance else self.n
        centre = p + _Z**2 / (2 * trials)
        margin = _Z * sqrt(p * (1 - p) / trials + _Z**2 / (4 * trials**2))
        low, high = ((centre + sign * margin) / (1 + _Z**2 / trials) for sign in (-1, 1))
        return Estimate(p, max(0.0, min(p, low)), min(1.0, max(p, high)))

    def _variance(self) -> float:
        x, y = self.x, self.y
        return (self.xx * y * y - 2 * self.xy * x * y + self.yy * x * x) / y**4
