import numpy as np
import pytest

from demijohn.learn.levenberg import Weights, train


def test_the_jacobian_equals_finite_differences():
    random = np.random.default_rng(0)
    x, weights = random.normal(size=(5, 3)), Weights(random.normal(size=(4, 2)), random.normal(size=3))
    slopes = [(weights.moved(step).predict(x) - weights.moved(-step).predict(x)) / 2e-6 for step in 1e-6 * np.eye(11)]
    assert weights.jacobian(x) == pytest.approx(np.transpose(slopes), abs=1e-8)


@pytest.mark.parametrize("samples", [12, 60])
def test_it_fits_a_curve_with_more_or_fewer_samples_than_weights(samples):
    x = np.linspace(-1, 1, samples)[:, None]
    y = np.sin(3 * x[:, 0])
    assert train(x, y, 5, np.random.default_rng(0), epochs=200).error(x, y) < 1e-5


def test_watched_samples_stop_it_before_it_learns_noise():
    x, y, new_x, new_y = (
        np.random.default_rng(seed).normal(size=shape) for seed, shape in enumerate([(20, 3), 20] * 2)
    )
    stopped, free = (train(x, y, 6, np.random.default_rng(0), watched) for watched in ((new_x, new_y), None))
    assert free.error(x, y) < 1e-6 < stopped.error(x, y)
    assert stopped.error(new_x, new_y) < free.error(new_x, new_y)
