"""Splitting samples so that nothing in a held-out fold has a twin in training."""

import numpy as np

from demijohn.arrays import Floats, Ints, Mask
from demijohn.models.dataset import Dataset, codes


def joined_groups(groups: Ints, x: Floats) -> Ints:
    """The groups, merged wherever two of them hold the same row of inputs."""
    parent = list(range(groups.max() + 1))

    def root(group: int) -> int:
        while parent[group] != group:
            parent[group] = parent[parent[group]]
            group = parent[group]
        return group

    first_seen: dict[bytes, int] = {}
    for group, row in zip(groups.tolist(), x + 0.0, strict=True):  # adding zero turns -0.0 into 0.0
        parent[root(group)] = root(first_seen.setdefault(row.tobytes(), group))
    return codes(root(group) for group in groups.tolist())


def split(data: Dataset, count: int, random: np.random.Generator) -> list[Mask]:
    """The held-out rows of each fold: `count` folds, or one per group if there are fewer groups.

    Methods use this for their own choices too, on the training rows that they are given.
    """
    return split_groups(data.groups, count, random, data.strata)


def split_groups(groups: Ints, count: int, random: np.random.Generator, strata: Ints | None = None) -> list[Mask]:
    _, first_rows, group_of_row, sizes = np.unique(groups, return_index=True, return_inverse=True, return_counts=True)
    order = random.permutation(len(sizes))
    if strata is not None:
        order = order[np.argsort(strata[first_rows[order]], kind="stable")]
    filled = np.zeros(min(count, len(sizes)))
    fold_of_group = np.empty(len(sizes), np.int64)
    for group in order:
        fold_of_group[group] = filled.argmin()
        filled[fold_of_group[group]] += sizes[group]
    return [fold_of_group[group_of_row] == fold for fold in range(len(filled))]
