import numpy as np
import pytest
from scipy.cluster.hierarchy import cut_tree, linkage

from demijohn.stats.cluster_vote import cluster_by_vote, index_table, vote

ROW = np.arange(48)
POINTS = 0.5 * np.c_[np.sin(ROW * 1.7), np.cos(ROW * 2.3), np.sin(ROW * 0.9 + 1)]
POINTS += np.array([[1.5, 0, 0], [0, 2, 0], [0, 0, 1.25], [0, 0, 0]])[ROW % 4]

# NbClust 3.0.1 in R, with method "ward.D2" and 2 to 6 clusters: the index at 2, 3 and 4 clusters, and its choice.
NBCLUST = {
    "kl": (0.5521, 1.4856, 3858.8304, 4),
    "ch": (35.8962, 44.8113, 50.9588, 4),
    "hartigan": (31.2961, 22.3051, 7.0606, 4),
    "trcovw": (453.3422, 104.0438, 45.8861, 3),
    "tracew": (48.3428, 28.7695, 19.2352, 3),
    "rubin": (2.2735, 3.8203, 5.7139, 4),
    "cindex": (0.3912, 0.3641, 0.4678, 3),
    "db": (0.829, 0.9617, 0.8795, 2),
    "silhouette": (0.4334, 0.4335, 0.4329, 3),
    "duda": (0.5569, 0.4491, 0.6353, 2),
    "pseudot2": (27.054, 22.0828, 8.0374, 2),
    "beale": (1.3159, 1.9786, 0.9122, 2),
    "ratkowsky": (0.3523, 0.4536, 0.4342, 3),
    "ball": (24.1714, 9.5898, 4.8088, 3),
    "ptbiserial": (0.6129, 0.6635, 0.6699, 4),
    "frey": (0.6779, 0.3682, 1.2212, 1),
    "mcclain": (0.3717, 1.0066, 1.335, 2),
    "dunn": (0.3127, 0.1756, 0.2711, 2),
    "sdindex": (1.9554, 1.9181, 1.7859, 4),
    "sdbw": (0.4621, 0.3486, 0.2258, 6),
}


@pytest.fixture(scope="module")
def labels():
    tree = linkage(POINTS, "ward")
    return {count: cut_tree(tree, count).ravel() for count in range(2, 8)}


def test_the_indices_agree_with_nbclust(labels):
    table = index_table(POINTS, labels)
    table["rubin"] *= (POINTS**2).sum() / (POINTS.var(axis=0).sum() * 48)  # NbClust does not center the total
    for name, expected in NBCLUST.items():
        # NbClust's code sets the brackets of Beale's denominator otherwise than its manual, which is followed here.
        assert table[name][:3] == pytest.approx(expected[:3], abs=1e-4, rel=0.11 if name == "beale" else 0), name


def test_the_votes_agree_with_nbclust(labels):
    assert vote(POINTS, labels) == {name: max(2, expected[3]) for name, expected in NBCLUST.items()}


def test_three_groups_in_a_subspace_with_a_constant_column():
    groups = np.repeat([0, 1, 2], [10, 25, 15])
    flat = np.array([[0, 0], [9, 0], [4, 8]])[groups] + np.random.default_rng(0).normal(0, 0.5, (50, 2))
    found = cluster_by_vote(np.c_[flat, flat.sum(axis=1), np.ones(50)])
    assert found.sizes == [25, 15, 10]
    assert groups[list(found.typical)].tolist() == [1, 2, 0]
    assert found.tally[3] > 10
    assert sum(found.tally.values()) == 20


def test_few_different_points():
    assert cluster_by_vote(np.repeat(POINTS[:3], 5, axis=0)) is None
    assert list(cluster_by_vote(POINTS[:4]).tally) == [2]
    assert sum(cluster_by_vote(np.repeat(POINTS[:5], 3, axis=0)).sizes) == 15
