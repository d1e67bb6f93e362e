"""Exact tests of a proportion, and their power."""

import numpy as np
from numpy.typing import ArrayLike

from demijohn.arrays import Floats, Ints


def at_least(successes: ArrayLike, trials: ArrayLike, chance: float) -> Floats:
    """The probability of so many successes or more."""
    from scipy.special import bdtrc

    return np.asarray(bdtrc(np.asarray(successes) - 1, trials, chance))


def at_most(successes: ArrayLike, trials: ArrayLike, chance: float) -> Floats:
    return 1 - at_least(np.asarray(successes) + 1, trials, chance)


def exact_interval(successes: int, trials: int, level: float) -> tuple[float, float]:
    """Clopper and Pearson's."""
    from scipy.special import betaincinv

    tail = (1 - level) / 2
    low = betaincinv(successes, trials - successes + 1, tail) if successes else 0.0
    high = betaincinv(successes + 1, trials - successes, 1 - tail) if successes < trials else 1.0
    return float(low), float(high)


def critical_counts(trials: Ints, chance: float, risk: float) -> Ints:
    """The fewest successes that chance reaches with at most this risk: one more than `trials` if none will do."""
    too_few, enough = np.zeros_like(trials), trials + 1
    while (enough - too_few > 1).any():
        middle = (too_few + enough) // 2
        passes = at_least(middle, trials, chance) <= risk
        too_few, enough = np.where(passes, too_few, middle), np.where(passes, middle, enough)
    return enough
