"""Principal components, and how many of them are more than noise."""

from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats

_MOST_CROSS_VALIDATED = 20
_DELETION_GROUPS = 31


@dataclass(frozen=True, eq=False)
class Components:
    """`loadings` are columns by components. `shares` are of the total variance, in falling order."""

    center: Floats
    loadings: Floats
    variances: Floats
    shares: Floats

    def scores(self, x: Floats) -> Floats:
        return (x - self.center) @ self.loadings


def pca(x: Floats, count: int | None = None) -> Components:
    """The first `count` components of the centered rows, or fewer if the rows span fewer directions.

    Each loading's largest entry is positive, so that a chart does not flip from one machine to the next.
    """
    center = x.mean(axis=0)
    centered = x - center
    wide = x.shape[1] > len(x)
    values, vectors = np.linalg.eigh(centered @ centered.T if wide else centered.T @ centered)
    real = values > max(1e-13 * values[-1], 1e-24 * len(x) * (center @ center))
    squares, vectors = values[real][::-1][:count], vectors[:, real][:, ::-1][:, :count]
    loadings = centered.T @ vectors / np.sqrt(squares) if wide else vectors
    signs = np.sign(loadings[np.abs(loadings).argmax(axis=0), np.arange(len(squares))])
    return Components(center, loadings * signs, squares / max(len(x) - 1, 1), squares / (values.sum() or 1))


@dataclass(frozen=True, eq=False)
class ComponentTest:
    """`press` is the mean squared prediction error with 0, 1, 2... components, and `w` starts at the first."""

    press: Floats
    w: Floats

    @property
    def count(self) -> int:
        """The last component whose W is over 1; at least one."""
        return int(np.flatnonzero(self.w > 1).max(initial=0)) + 1


def eastment_krzanowski(x: Floats) -> ComponentTest:
    """Cross-validate the number of components (Eastment and Krzanowski 1982).

    A cell is predicted from scores found without its column and loadings found without its row. Past 31
    rows or columns, they are left out in 31 interleaved groups.
    """
    centered = x - x.mean(axis=0)
    rows, columns = x.shape
    left, sizes, right = np.linalg.svd(centered, full_matrices=False)
    most = min(_MOST_CROSS_VALIDATED, rows - 2, columns - 1, int((sizes > 1e-7 * sizes[0]).sum()))
    if most < 1:
        return ComponentTest(np.array([np.mean(centered**2)]), np.empty(0))
    row_group, column_group = np.arange(rows) % _DELETION_GROUPS, np.arange(columns) % _DELETION_GROUPS
    # Both deletions work in the coordinates of the whole decomposition, whose later directions barely matter.
    scores, loadings = (left * sizes)[:, : 5 * most], (right.T * sizes)[:, : 5 * most]
    kept_rows = [scores[row_group != group] for group in range(row_group.max() + 1)]
    without_rows = np.array([right[: 5 * most].T @ _root_factors(kept - kept.mean(axis=0), most) for kept in kept_rows])
    squares = np.zeros(most)
    for group in range(column_group.max() + 1):
        held = column_group == group
        without_columns = left[:, : 5 * most] @ _root_factors(loadings[~held], most)
        terms = without_columns[:, None, :] * without_rows[:, held][row_group]
        squares += ((terms.cumsum(axis=2) - centered[:, held, None]) ** 2).sum(axis=(0, 1))
    press = np.r_[np.mean(centered**2), squares / x.size]
    used = rows + columns - 2 * np.arange(1, most + 1)
    remaining = columns * (rows - 1) - used.cumsum()
    return ComponentTest(press, (-np.diff(press) / used) / (press[1:] / np.maximum(remaining, 1) + 1e-300))


def _root_factors(coordinates: Floats, count: int) -> Floats:
    """Right singular vectors times the roots of their values, each signed as in the whole decomposition."""
    values, vectors = np.linalg.eigh(coordinates.T @ coordinates)
    values, vectors = np.maximum(values[::-1][:count], 0), vectors[:, ::-1][:, :count]
    return np.asarray(vectors * np.where(vectors.diagonal() < 0, -1, 1) * values**0.25)
