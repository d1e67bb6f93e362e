"""RReliefF (Robnik-Šikonja and Kononenko 1997), with the conventions of MATLAB's `relieff`."""

import numpy as np

from demijohn.arrays import Floats, Ints

_RANK_SCALE = 50  # how slowly a neighbour's say falls with its rank
_MOST_PROBES = 500


def rrelieff(x: Floats, y: Floats, neighbors: int = 10) -> Floats:
    """Each column's weight: high if, among near samples, it differs where the target differs and only there.

    Distances are city-block, over columns scaled to their range. Past 500 samples, 500 of them are probed.
    """
    ranges = np.ptp(x, axis=0)
    scaled, target = x / np.where(ranges > 0, ranges, 1), y / (np.ptp(y) or 1)
    say = np.exp(-((np.arange(1, min(neighbors, len(x) - 1) + 1) / _RANK_SCALE) ** 2))
    say /= say.sum()
    probes = np.linspace(0, len(x) - 1, min(len(x), _MOST_PROBES)).astype(int)
    target_differs, column_differs, both_differ = 0.0, np.zeros(x.shape[1]), np.zeros(x.shape[1])
    for row in probes:
        differences = np.abs(scaled - scaled[row])
        distances = differences.sum(axis=1)
        distances[row] = np.inf
        near = np.argsort(distances, kind="stable")[: len(say)]
        gaps = say * np.abs(target[near] - target[row])
        target_differs += gaps.sum()
        column_differs += say @ differences[near]
        both_differ += gaps @ differences[near]
    return both_differ / (target_differs or 1) - (column_differs - both_differ) / (len(probes) - target_differs or 1)


def strongest(weights: Floats, percent: float) -> Ints:
    """The columns with the highest weights, at least one, in their own order."""
    return np.sort(np.argsort(-weights, kind="stable")[: max(1, round(len(weights) * percent / 100))])
