"""Estimates from running sums. Sums of whole numbers add up alike in any order."""

from math import sqrt

import attrs

from ..bots._estimates import Z_95, Estimate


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
        """Count one match."""
        self.n, self.x, self.y = self.n + 1, self.x + x, self.y + y
        self.xx, self.xy, self.yy = self.xx + x * x, self.xy + x * y, self.yy + y * y

    def mean(self) -> Estimate:
        """The ratio as a mean, with Student's interval. One match gives no interval."""
        value = self.x / self.y
        if self.n < 2:
            return Estimate(value, None, None)
        degrees = self.n - 1
        margin = _student_95(degrees) * sqrt(self._variance() * self.n / degrees)
        return Estimate(value, max(0.0, value - margin), value + margin)

    def share(self) -> Estimate:
        """The ratio as a share, with Wilson's interval for as many trials as give its variance."""
        p, variance, z = self.x / self.y, self._variance(), Z_95
        trials = p * (1 - p) / variance if variance else self.n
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
