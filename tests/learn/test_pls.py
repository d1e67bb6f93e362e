import numpy as np
import pytest
from sklearn.cross_decomposition import PLSRegression

from demijohn.learn.pls import cross_validate, pls_path


def smooth_rows(samples, points):
    random = np.random.default_rng(0)
    x = random.normal(size=(samples, points)).cumsum(axis=1) + 50
    return x, x[:, points // 3] - x[:, points // 2] + random.normal(size=samples)


def peer(x, y, count):
    return PLSRegression(count, scale=False).fit(x, y)


def test_coefficients_equal_scikit_learns():
    x, y = smooth_rows(30, 60)
    path = pls_path(x, y, 12)
    for count in (1, 5, 12):
        assert path[count - 1] == pytest.approx(peer(x, y, count).coef_[0], abs=1e-10)


@pytest.mark.parametrize("samples", [40, 600])
def test_cross_validation_over_windows_equals_scikit_learns(samples):
    x, y = smooth_rows(samples, 120)
    folds, windows = [np.arange(samples) % 3 == fold for fold in range(3)], [(0, 120), (2, 119), (30, 70)]
    found = cross_validate(x, y, folds, windows, 20)
    for own, (start, stop) in zip(found, windows, strict=True):
        for held in folds:
            for count in (1, 20):
                expected = peer(x[~held, start:stop], y[~held], count).predict(x[held, start:stop])
                assert own[count - 1, held] == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize(("name", "first"), [("beer_nir", 2), ("corn_m5", 5), ("tecator", 4)])
def test_it_stays_equal_on_real_collinear_spectra(real_data, name, first):
    path = real_data / "spectra" / f"{name}.csv"
    numbers = np.genfromtxt(path, delimiter=",", skip_header=1)
    x, y, held = numbers[:, first + 1 :], numbers[:, 2], np.arange(len(numbers)) % 5 == 0
    found = cross_validate(x, y, [held, ~held], [(0, x.shape[1])], 10)[0, -1, held]
    assert found == pytest.approx(peer(x[~held], y[~held], 10).predict(x[held]), abs=1e-8)


@pytest.mark.parametrize("samples", [20, 200])
def test_components_past_the_rank_repeat_least_squares(samples):
    x, y = smooth_rows(samples, 3)
    x, held = np.column_stack([x, np.ones(samples)]), np.arange(samples) < 5
    expected = x[held] @ np.linalg.lstsq(x[~held], y[~held])[0]
    assert cross_validate(x, y, [held, ~held], [(0, 4)], 8)[0, -1, held] == pytest.approx(expected)
