"""Distances between rows, for Gaussian kernels."""

import numpy as np

from demijohn.arrays import Floats


def squared_distances(first: Floats, second: Floats) -> Floats:
    """From each row of `first` to each row of `second`."""
    squares = np.einsum("ij,ij->i", first, first)[:, None] + np.einsum("ij,ij->i", second, second)
    return np.asarray(np.maximum(squares - 2 * first @ second.T, 0))
