import numpy as np
import pytest
from skrebate import ReliefF

from demijohn.learn.relief import rrelieff, strongest


def test_weights_follow_the_formula_by_hand():
    # The nearest neighbours are 1, 0 and 1. The target differs by 1/4, 1/4, 3/4 and the column by 1/3, 1/3, 2/3.
    weight = rrelieff(np.array([[0.0], [1], [3]]), np.array([0.0, 1, 4]), neighbors=1)
    assert weight == pytest.approx([(2 / 3) / (5 / 4) - (4 / 3 - 2 / 3) / (3 - 5 / 4)])


def test_it_finds_the_interacting_columns_that_skrebate_finds():
    x = np.random.default_rng(0).uniform(-1, 1, (120, 6))
    y = x[:, 1] * x[:, 4]
    peer = ReliefF(n_neighbors=10).fit(x, y).top_features_[:2]
    assert strongest(rrelieff(x, y), 33).tolist() == sorted(peer) == [1, 4]


def test_a_constant_column_weighs_nothing():
    assert rrelieff(np.column_stack([np.ones(9), np.arange(9.0)]), np.arange(9.0))[0] == 0
