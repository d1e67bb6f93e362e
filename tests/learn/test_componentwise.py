import numpy as np
import pytest

from demijohn.learn.componentwise import boosted_coefficients


def test_each_target_gets_its_own_columns():
    random = np.random.default_rng(0)
    x, true = random.normal(size=(400, 10)), np.zeros((10, 2))
    true[[0, 1, 5], [0, 0, 1]] = 0.8, -0.6, 1
    assert boosted_coefficients(x, x @ true, 6, random) == pytest.approx(true, abs=0.06)
