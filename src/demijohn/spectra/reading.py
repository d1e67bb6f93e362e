"""A table of spectra: a row per sample, and a column per wavelength headed by its number."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats
from demijohn.errors import InputError, listing
from demijohn.models import Dataset, Inputs, codes, stored
from demijohn.tables import Table
from demijohn.tables.numbers import NumberError, parse_number

_LEAST_WAVELENGTHS = 5


@stored("spectra-reader")
@dataclass(frozen=True, eq=False)
class SpectraReader:
    axis: Floats

    def read(self, table: Table) -> Inputs:
        ids, axis, values = _spectra(table)
        if axis[0] > self.axis[0] or axis[-1] < self.axis[-1]:
            raise table.error(
                f"the spectra run from {axis[0]:g} to {axis[-1]:g}, "
                f"but the model needs {self.axis[0]:g} to {self.axis[-1]:g}"
            )
        return Inputs(ids, np.array([np.interp(self.axis, axis, row) for row in values]), table.notes)


def read_dataset(table: Table, targets: Sequence[str]) -> Dataset:
    ids, axis, values = _spectra(table)
    table = table.labelled(ids)
    columns = [table.column(name, "target") for name in targets] or [_only_reference(table)]
    return Dataset(
        ids=ids,
        x=values,
        y=table.matrix(columns),
        inputs=tuple(f"{position:g}" for position in axis),
        targets=tuple(table.headers[column] for column in columns),
        reader=SpectraReader(axis),
        groups=codes(ids),
        sources=(table.source,),
        notes=table.notes,
    )


def _wavelength(header: str) -> float | None:
    try:
        return parse_number(header, "," if "," in header else ".")[0]
    except NumberError:
        return None


def _spectra(table: Table) -> tuple[tuple[str, ...], Floats, Floats]:
    """The samples' names, the axis in rising order, and the spectra."""
    found = sorted((at, column) for column, header in enumerate(table.headers) if (at := _wavelength(header)))
    if len(found) < _LEAST_WAVELENGTHS:
        raise table.error("there are no spectra here. Each wavelength needs a column headed by its number")
    names = table.texts(table.find("sample"))
    ids = tuple(name or f"row {number}" for name, number in zip(names, table.row_numbers, strict=True))
    axis, columns = zip(*found, strict=True)
    return ids, np.array(axis), table.labelled(names).matrix(columns, required=True)


def _only_reference(table: Table) -> int:
    others = [column for column, header in enumerate(table.headers) if _wavelength(header) is None]
    numeric = [column for column in others if table.is_numeric(column) and column != table.find("sample")]
    if len(numeric) != 1:
        names = listing(table.headers[column] for column in numeric) or "there is no other numeric column"
        raise InputError(f"{table.source}: say with --target what to measure ({names}).", "target")
    return numeric[0]
