"""Partial dependence: the average prediction as one or two compounds change and all else stays."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats
from demijohn.flavor.predicting.reading import reference_of
from demijohn.models import Model

_MOST_ROWS = 50
_LEVELS = {1: 20, 2: 10}


@dataclass(frozen=True, eq=False)
class Dependence:
    """`values` has an axis for each compound, along its `levels`."""

    compounds: tuple[str, ...]
    levels: tuple[Floats, ...]
    values: Floats


def partial_dependence(model: Model, target: int, compounds: Sequence[int]) -> Dependence:
    """Over the 3rd to 97th percentile of the fitted samples."""
    reference = reference_of(model)
    rows = reference.x[:: -(-len(reference.x) // _MOST_ROWS)].copy()
    shares = np.linspace(0.03, 0.97, _LEVELS[len(compounds)])
    levels = tuple(np.unique(np.nanquantile(reference.x[:, column], shares)) for column in compounds)
    values = []
    for point in itertools.product(*levels):
        rows[:, compounds] = point
        values.append(model.form.predict(rows)[:, target].mean())
    names = tuple(reference.compounds[column] for column in compounds)
    return Dependence(names, levels, np.reshape(values, [len(axis) for axis in levels]))
