import numpy as np
from scipy.optimize import isotonic_regression

from demijohn.stats.isotonic import never_rising


def test_it_agrees_with_scipy():
    random = np.random.default_rng(0)
    values, weights = np.linspace(3, 0, 200) + random.normal(size=200), random.uniform(1, 4, 200)
    expected = isotonic_regression(values, weights=weights, increasing=False).x
    np.testing.assert_allclose(never_rising(values, weights), expected)
