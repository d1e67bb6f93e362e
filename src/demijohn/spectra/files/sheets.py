"""Tables of spectra, with the samples in rows or in columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from demijohn.arrays import Floats
from demijohn.limits.spectra import POINTS
from demijohn.spectra.files.scans import Scans, axis_unit_in, signal_in
from demijohn.tables import Table
from demijohn.tables.numbers import Mark, NumberError, parse_number, proven_marks

# `1100`, `1100.5 nm`, `X1100`, `Abs_430`, `4000 (cm-1)`
_POSITION = re.compile(r"([^\d.,]*[.]?)(\d[\d.,]*(?:[eE][+-]?\d+)?)\s*([^\d.,].*)?")
_LOWEST_WAVELENGTH = 100  # a column of rising numbers that starts lower only counts the samples


def read_sheet(table: Table) -> Scans:
    across = _positions(table.headers, table.decimal)
    down = _positions(table.texts(0), table.decimal)
    if _has_samples_in_columns(table, across[0], down[0]):
        return _from_columns(table, *down)
    if len(across[0]) < POINTS.low:
        raise table.error(
            "there are no spectra here. Each wavelength needs a column headed by its number, "
            "or the first column must list the wavelengths"
        )
    return _from_rows(table, *across)


def _positions(texts: Sequence[str], decimal: Mark | None) -> tuple[dict[int, float], str]:
    """The place and number of each text that is written the commonest way, and the words around those numbers."""
    parts = {place: found for place, text in enumerate(texts) if (found := _POSITION.fullmatch(text))}
    words = {place: f"{found[1]} {found[3] or ''}".strip().casefold() for place, found in parts.items()}
    usual = Counter(words.values()).most_common(1)[0][0] if words else ""
    digits = {place: found[2] for place, found in parts.items() if words[place] == usual}
    marks = proven_marks(digits.values())
    mark = marks.pop() if len(marks) == 1 else decimal or "."
    try:
        return {place: parse_number(text, mark)[0] for place, text in digits.items()}, usual
    except NumberError:
        return {}, ""


def _is_ordered(positions: dict[int, float]) -> bool:
    signs = np.sign(np.diff(list(positions.values())))
    return len(positions) >= POINTS.low and abs(signs.sum()) >= 0.9 * len(signs)


def _has_samples_in_columns(table: Table, across: dict[int, float], down: dict[int, float]) -> bool:
    if not _is_ordered(down) or 2 * len(down) < len(table):
        return False
    if 0 in across and len(across) == len(table.headers) and not (_is_ordered(across) and min(across.values()) > 10):
        raise table.error("it starts with numbers. Add a first row that names the samples or the wavelengths")
    if axis_unit_in(table.headers[0]) and 0 not in across:
        return True
    wavelengths_across = _is_ordered(across) and min(across.values()) >= _LOWEST_WAVELENGTH
    listed = table.is_numeric(0) and min(down.values()) >= _LOWEST_WAVELENGTH
    return listed and not wavelengths_across and table.find("sample") != 0


def _from_rows(table: Table, positions: dict[int, float], words: str) -> Scans:
    others = [column for column in range(len(table.headers)) if column not in positions]
    rest = replace(table, headers=tuple(table.headers[column] for column in others), cells=table.cells[:, others])
    names = rest.texts(_name_column(rest))
    values = _values(table.labelled(names), list(positions))
    names = [name or f"row {number}" for name, number in zip(names, table.row_numbers, strict=True)]
    axis = np.array(list(positions.values()))
    signal = signal_in(words) if len(words) > 1 else ""
    return Scans(table.source, tuple(names), axis, values, axis_unit_in(words), signal, rest, table.notes)


def _name_column(table: Table) -> int | None:
    """The column known as the sample's name, or else a first one that is text and differs in every row."""
    found = table.find("sample")
    if found is None and table.headers and len(set(table.texts(0))) == len(table):
        return 0 if not table.headers[0] or not table.is_numeric(0) else None
    return found


def _from_columns(table: Table, positions: dict[int, float], words: str) -> Scans:
    names = tuple(header or f"column {number}" for number, header in enumerate(table.headers[1:], 2))
    is_point = np.isin(np.arange(len(table)), list(positions))
    values = _values(table.take(is_point), range(1, len(table.headers))).T
    rest = table.take(~is_point)
    turned = replace(
        table,
        source=f"{table.source} (read with its columns as rows)",
        headers=tuple(rest.texts(0)),
        cells=rest.cells[:, 1:].T,
        row_numbers=np.arange(2, len(names) + 2),
    )
    # Only a bracket states the signal, as in `Pils (%T)`; a sample may well be named T or R.
    stated = {signal_in(name.partition("(")[2]) for name in names}
    signal = stated.pop() if len(stated) == 1 else ""
    names = tuple(name.rpartition("(")[0].strip() for name in names) if signal else names
    axis, unit = np.array(list(positions.values())), axis_unit_in(f"{words} {table.headers[0]}")
    return Scans(table.source, names, axis, values, unit, signal, turned, table.notes)


def _values(table: Table, columns: Sequence[int]) -> Floats:
    if not columns:
        raise table.error("there are wavelengths here, but no spectra beside them")
    return table.matrix(columns)
