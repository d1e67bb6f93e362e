import numpy as np
import pytest
from scipy import stats

from demijohn.stats.binomial import at_least, at_most, critical_counts


def test_tails_reach_their_ends():
    counts = np.arange(-1, 12)
    assert at_least(counts, 10, 0.3) == pytest.approx(stats.binom.sf(counts - 1, 10, 0.3))
    assert at_most(counts[:-1], 10, 0.3) == pytest.approx(stats.binom.cdf(counts[:-1], 10, 0.3))


def test_critical_counts_are_the_first_significant_ones():
    trials = np.arange(1, 200)
    assert (critical_counts(trials, 1 / 3, 0.05) == stats.binom.isf(0.05, trials, 1 / 3) + 1).all()
