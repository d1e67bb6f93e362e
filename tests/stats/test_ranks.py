import pytest

from demijohn.stats.ranks import rank_sum


def test_samples_that_do_not_overlap():
    test = rank_sum([1, 2, 3, 4, 5], [6, 7, 8, 9, 10])
    assert (test.p, test.lower) == (pytest.approx(2 / 252), "first")  # two of the ways to choose 5 of 10
    assert rank_sum([6, 7, 8, 9, 10], [1, 2, 3, 4]).lower == "second"


def test_no_difference_and_no_test():
    assert rank_sum([1, 3, 5], [2, 4, 6]).lower is None
    assert rank_sum([1, 1], [1, 1, 1]).p == 1
    assert rank_sum([], [1]) is None
