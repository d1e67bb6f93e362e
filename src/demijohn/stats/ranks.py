"""Wilcoxon's rank-sum test of two independent samples."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class RankSum:
    """`lower` is the sample that tends to be the lower, if the difference is significant."""

    p: float
    lower: Literal["first", "second"] | None


def rank_sum(first: ArrayLike, second: ArrayLike, significance: float = 0.05) -> RankSum | None:
    """Two-sided, and corrected for ties. An empty sample allows no test."""
    from scipy.stats import mannwhitneyu

    a, b = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if not (a.size and b.size):
        return None
    if np.ptp(np.r_[a, b]) == 0:
        return RankSum(1.0, None)
    test = mannwhitneyu(a, b)
    lower: Literal["first", "second"] = "first" if test.statistic < a.size * b.size / 2 else "second"
    return RankSum(float(test.pvalue), lower if test.pvalue < significance else None)
