"""Rank correlation."""

import numpy as np

from demijohn.arrays import Floats


def spearman(x: Floats) -> Floats:
    """Between each two columns, over the rows that have both. NaN with under 3 such rows, or no spread."""
    import pandas as pd

    return np.asarray(pd.DataFrame(x).corr("spearman", min_periods=3), float)


def least_significant(count: int, risk: float = 0.05) -> float:
    """The size of correlation that unrelated columns of `count` rows pass with this risk."""
    from scipy.special import stdtrit

    t = stdtrit(max(count - 2, 1), 1 - risk / 2)
    return float(t / np.sqrt(max(count - 2, 1) + t**2))
