"""The nearest curve that never rises. scipy has it too, but takes far longer to import than this takes to run."""

import numpy as np

from demijohn.arrays import Floats


def never_rising(values: Floats, weights: Floats) -> Floats:
    """Weighted least squares, by pooling adjacent violators."""
    pools: list[tuple[float, float, int]] = []
    for mean, weight in zip(values.tolist(), weights.tolist(), strict=True):
        size = 1
        while pools and pools[-1][0] < mean:
            other, its_weight, its_size = pools.pop()
            mean = (mean * weight + other * its_weight) / (weight + its_weight)
            weight, size = weight + its_weight, size + its_size
        pools.append((mean, weight, size))
    return np.repeat([pool[0] for pool in pools], [pool[2] for pool in pools])
