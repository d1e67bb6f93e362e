"""The paper's single split: a share of each style for testing."""

import numpy as np

from demijohn.arrays import Mask
from demijohn.models import Dataset


def held_out_share(data: Dataset, share: float, random: np.random.Generator) -> Mask:
    """The test rows. Duplicates stay together, and every style keeps a sample in training."""
    groups, first_rows = np.unique(data.groups, return_index=True)
    styles = np.zeros(len(groups), int) if data.strata is None else data.strata[first_rows]
    tested, owed = [], 0.0
    for style in np.unique(styles):
        members = random.permutation(groups[styles == style])
        owed += share * len(members)  # what rounding takes from one style, the next makes up
        count = max(0, min(round(owed), len(members) - 1))
        tested += members[:count].tolist()
        owed -= count
    return np.isin(data.groups, tested)
