"""The user's own choice of batches to train and to test on."""

from collections.abc import Sequence

import numpy as np

from demijohn.arrays import Mask
from demijohn.errors import InputError, suggestion
from demijohn.ferment.sensor import rows
from demijohn.ferment.sensor.rows import TankData


def names_in(data: TankData) -> list[str]:
    return [data.batches[int(code)] for code in np.unique(data.x[:, rows.BATCH])]


def _rows_of(data: TankData, names: Sequence[str], field: str) -> Mask:
    known = {name.casefold(): code for code, name in enumerate(data.batches)}
    for name in names:
        if name.casefold() not in known:
            raise InputError(f"{data.sources[0]}: there is no batch '{name}'. {suggestion(name, data.batches)}", field)
    return np.isin(data.x[:, rows.BATCH], [known[name.casefold()] for name in names])


def picked(data: TankData, train: Sequence[str], test: Sequence[str]) -> tuple[Mask, Mask]:
    """The rows to train on and those to test on. Without `train`, it is all that are not tested."""
    tested = _rows_of(data, test, "test")
    training = _rows_of(data, train, "train") if train else ~tested
    if (training & tested).any():
        raise InputError(
            f"{names_in(data.take(training & tested))[0]} is among both the training and the test batches.", "test"
        )
    for chosen, field in [(training, "train"), *([(tested, "test")] if test else [])]:
        if np.isnan(data.y[chosen]).all(axis=0).any():
            raise InputError(f"That leaves no batch with lab values to {field} on.", field)
    return training, tested
