"""MATLAB files: a matrix of spectra, a vector for its axis, and reference values with a row per sample."""

import re

import numpy as np

from demijohn.arrays import Floats
from demijohn.errors import InputError, listing, suggestion
from demijohn.spectra.files.matfile import read_arrays
from demijohn.spectra.files.scans import Scans, axis_unit_in, numbered
from demijohn.tables import Table

_LEAST_WIDTH = 20  # a narrower matrix is taken for reference values
_AXIS_NAME = re.compile(r"axis|wave|lambda|freq|\b(wl|wn|nm|x)\b", re.IGNORECASE)


def read_matlab(data: bytes, source: str, variable: str | None) -> list[Scans]:
    found = read_arrays(data, source)
    numbers = {name: value.astype(float) for name, value in found.items() if value.dtype.kind in "fiu"}
    name = _matrix_name(numbers, source, variable)
    values = np.atleast_2d(numbers[name])
    axis_name = _axis_name(numbers, values.shape, name)
    axis = numbers[axis_name] if axis_name else np.arange(1.0, values.shape[1] + 1)
    values = values if values.shape[1] == len(axis) else values.T
    labels = [one for one in found.values() if one.dtype.kind == "U" and one.shape == (len(values),)]
    names = tuple(map(str.strip, labels[0])) if labels else ()
    if len(set(names)) < len(values):  # labels that repeat are classes, not names
        names = numbered(name, len(values))
    notes = () if axis_name else (f"{source}: no vector gives the wavelengths, so the points were numbered.",)
    others = {key: value for key, value in numbers.items() if key not in (name, axis_name)}
    table = _references(others, name, len(values), source)
    return [Scans(source, names, axis, values, axis_unit_in(axis_name or ""), "", table, notes)]


def _matrix_name(numbers: dict[str, Floats], source: str, variable: str | None) -> str:
    if variable is not None:
        named = [name for name, value in numbers.items() if name.casefold() == variable.casefold() and value.ndim < 3]
        if not named:
            raise InputError(f"{source}: no matrix is named '{variable}'. {suggestion(variable, numbers)}", "sheet")
        return variable if variable in named else named[0]
    matrices = [name for name, value in numbers.items() if value.ndim == 2]
    wide = [name for name in matrices if numbers[name].shape[1] >= _LEAST_WIDTH] or matrices
    if not wide:
        raise InputError(f"{source}: it holds no matrix of spectra.")
    if len(wide) > 1:
        raise InputError(
            f"{source}: several matrices could be spectra ({listing(wide)}). Pick one with --sheet.", "sheet"
        )
    return wide[0]


def _axis_name(numbers: dict[str, Floats], shape: tuple[int, ...], matrix: str) -> str | None:
    """A vector that only rises or only falls. Sorted reference values do too, so rows need a telling name."""
    fitting = [
        name
        for name, value in numbers.items()
        if name != matrix
        and value.ndim == 1
        and (len(value) == shape[1] or (len(value) == shape[0] and _AXIS_NAME.search(name)))
        and abs(np.sign(np.diff(value)).sum()) == len(value) - 1
    ]
    return max(
        fitting,
        key=lambda name: (bool(_AXIS_NAME.search(name)), name.split(".")[0] == matrix.split(".")[0]),
        default=None,
    )


def _references(others: dict[str, Floats], matrix: str, count: int, source: str) -> Table | None:
    """`ycal` beside `Xcal` becomes `y`, as does `ytest` beside `Xtest`, so that one model serves both."""
    fitting = {
        name: value.reshape(count, -1)
        for name, value in others.items()
        if value.ndim in (1, 2) and len(value) == count and value.size < count * _LEAST_WIDTH
    }
    ending = matrix[1:] if matrix[0] in "Xx" else ""
    paired = {name.removesuffix(ending): value for name, value in fitting.items() if name[1:] == ending}
    columns = paired if ending and paired else fitting
    if not columns:
        return None
    headers = tuple(header for name, value in columns.items() for header in numbered(name, value.shape[1]))
    cells = np.hstack(list(columns.values()))
    return Table(source, headers, np.where(np.isnan(cells), "", cells.astype(object)), np.arange(1, count + 1))
