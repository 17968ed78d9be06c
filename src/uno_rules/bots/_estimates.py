"""`Estimate`: a figure with its interval, for advice and for simulation reports."""

import attrs

Z_95 = 1.959964  # 95% of a normal distribution lies within this many standard deviations


@attrs.frozen
class Estimate:
    """A figure that was estimated from samples, and its 95% interval.

    Attributes:
        value: The best estimate.
        low: The interval's lower end, or `None` if there were too few samples for one.
        high: The interval's upper end, or `None` if there were too few samples for one.
    """

    value: float
    low: float | None
    high: float | None
