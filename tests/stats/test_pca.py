import numpy as np
import pytest
from sklearn.decomposition import PCA

from demijohn.stats.pca import eastment_krzanowski, pca


@pytest.mark.parametrize("shape", [(30, 6), (8, 40)])
def test_components_equal_scikit_learns(shape):
    x = np.random.default_rng(0).normal(size=shape)
    found, peer = pca(x, 3), PCA(3).fit(x)
    assert found.scores(x) == pytest.approx(peer.transform(x))
    assert found.variances == pytest.approx(peer.explained_variance_)
    assert found.shares == pytest.approx(peer.explained_variance_ratio_)


def test_rows_that_are_all_the_same_have_no_components():
    assert pca(np.full((5, 4), 0.1)).loadings.shape == (4, 0)


def mixtures(samples, points, sources):
    random = np.random.default_rng(sources)
    clean = random.normal(size=(samples, sources)) @ random.normal(size=(sources, points))
    return clean + random.normal(0, 0.05, clean.shape)


@pytest.mark.parametrize("sources", [1, 3, 6])
def test_cross_validation_counts_the_sources_of_a_mixture(sources):
    assert eastment_krzanowski(mixtures(31, 200, sources)).count == sources


def test_press_equals_deleting_each_row_and_column_in_turn():
    x = mixtures(9, 6, 2)
    x -= x.mean(axis=0)
    left, _, right = np.linalg.svd(x)
    predicted = np.zeros_like(x)
    for row, column in np.ndindex(x.shape):
        u, by_column, _ = np.linalg.svd(np.delete(x, column, axis=1))
        kept = np.delete(x, row, axis=0)
        _, by_row, v = np.linalg.svd(kept - kept.mean(axis=0))
        for k in range(2):
            sign = np.sign(u[:, k] @ left[:, k]) * np.sign(v[k] @ right[k])
            predicted[row, column] += sign * u[row, k] * v[k, column] * np.sqrt(by_column[k] * by_row[k])
    assert eastment_krzanowski(x).press[2] == pytest.approx(np.mean((predicted - x) ** 2))
