"""Instruments' text exports: two columns under any heading (Shimadzu, PerkinElmer, Ocean Optics), and Cary's pairs."""

import re
from itertools import groupby

import numpy as np

from demijohn.errors import InputError
from demijohn.limits.spectra import POINTS
from demijohn.spectra.files.scans import AxisUnit, Scans, Signal, axis_unit_in, is_ordered, signal_in
from demijohn.tables.grids import Grid
from demijohn.tables.layout import as_text
from demijohn.tables.numbers import is_number
from demijohn.tables.reading import Decimal, table_from_grid

_NUMBER = r"[+-]?\d+(?:[.,]\d*)?(?:[eE][+-]?\d+)?"
_PAIR = re.compile(rf'"?({_NUMBER})"?(?:\s*[;\t]\s*|,?\s+|(,))"?({_NUMBER}|nan|NaN)"?[;,\s]*')
# The Jaz puts its dark, reference and sample counts between the wavelength and the processed value.
_JAZ_COLUMNS = re.compile(r"^W(\t[DRS])+\tP\b", re.MULTILINE)
_JAZ_MIDDLE = re.compile(rf"^({_NUMBER})(?:\t{_NUMBER})+(?=\t{_NUMBER})", re.MULTILINE)
_OCEAN_MODE = re.compile(r"^(?:Data from|Processing mode).*", re.MULTILINE | re.IGNORECASE)


def _pair(line: str) -> tuple[float, float] | None:
    found = _PAIR.fullmatch(line) if len(line) < 100 else None
    # Where a bare comma separates, another comma makes a third column and not a decimal.
    if not found or (found[2] and "," in found[1] + found[3]):
        return None
    return float(found[1].replace(",", ".")), float(found[3].replace(",", "."))


def read_two_columns(text: str, source: str, stem: str) -> Scans | None:
    """The spectrum, if the text is mostly lines of two numbers."""
    if _JAZ_COLUMNS.search(text):
        text = _JAZ_MIDDLE.sub(r"\1", _JAZ_COLUMNS.sub("", text))
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip(" \t,;")]
    pairs = [_pair(line) for _, line in lines]
    runs = [list(run) for paired, run in groupby(range(len(lines)), lambda row: pairs[row] is not None) if paired]
    long = [run for run in runs if len(run) >= POINTS.low]
    if not long:
        return None
    rows = max(long, key=len)
    # Only words may border on the spectrum: anything else is a part of it that would be lost.
    for row in (rows[0] - 1, rows[-1] + 1):
        between = any(run[0] == row + 1 for run in runs) and any(run[-1] == row - 1 for run in runs)
        if 0 <= row < len(lines) and (between or re.match(rf"{_NUMBER}[\s,;]+\S|\d+[.,]\d+[\s,;]*$", lines[row][1])):
            raise InputError(f"{source}, line {lines[row][0]}: '{lines[row][1][:40]}' is not a wavelength and a value.")
    if len(long) > 1:
        raise InputError(f"{source}: it holds several lists of numbers. Export one spectrum to a file.")
    axis, values = np.array([pairs[row] for row in rows]).T
    heading = [line for _, line in lines[: rows[0]]]
    swapped = heading and axis_unit_in(re.split(r"[,;\t]", heading[-1])[-1]) and not _stated(heading)[0]
    if swapped or not is_ordered(axis) or re.fullmatch(r"[1-9]\.\d{3}[;\t]\S*,\S*", lines[rows[-1]][1]):
        return None  # the columns are the other way round, or `1.200` is 1200: a table's reader sorts that out
    _check_count(heading, len(rows), source, ended=rows[-1] + 1 < len(lines))
    return Scans(source, (stem,), axis, values[None], *_stated(heading))


def _perkin_elmer(heading: list[str]) -> list[str]:
    """The lines after #GR: the two units, a factor and an offset, the first position, the step and the count."""
    return heading[heading.index("#GR") + 1 :] if "#GR" in heading[:-7] else []


def _check_count(heading: list[str], count: int, source: str, *, ended: bool) -> None:
    graph = _perkin_elmer(heading)
    if graph and graph[6].isdigit() and int(graph[6]) > count and not ended:
        raise InputError(f"{source}: it has {count} of the {graph[6]} points that it announces. It is cut short.")


def _stated(heading: list[str]) -> tuple[AxisUnit, Signal]:
    if graph := _perkin_elmer(heading):
        return axis_unit_in(graph[0]), signal_in(graph[1])
    if heading and heading[-1].startswith(">>>>>"):  # Ocean Optics
        text = "\n".join(heading)
        return axis_unit_in(text) or "nm", signal_in(" ".join(_OCEAN_MODE.findall(text)))
    rows = [re.split(r"[,;\t]", line.strip(",;")) for line in heading[-2:]]  # units may stand under the titles
    titles = [row for row in rows[:-1] if len(row) == 2] + rows[-1:]
    units, signals = [axis_unit_in(row[0]) for row in titles], [signal_in(row[-1]) for row in titles]
    return next(filter(None, reversed(units)), ""), next(filter(None, reversed(signals)), "")


def is_cary(text: str) -> bool:
    """An export of one scan has two columns like any other, but every line ends in the separator."""
    return re.match(r"[^\r\n,;]+[,;]{2}[^\r\n]*\s+Wave[^\r\n]*[,;][\r\n]", text) is not None


def read_cary(grid: Grid, decimal: Decimal | None) -> list[Scans] | None:
    """A row of names, a row of units, and then two columns for each scan; the scans' logs follow below."""
    if len(grid.rows) < 3:
        return None
    names, titles = ([as_text(cell) for cell in row] for row in grid.rows[:2])
    starts = [column for column in range(0, len(titles) - 1, 2) if titles[column]]
    named = all(column < len(names) and names[column] for column in starts) and not any(names[1::2])
    if not (
        starts and named and all(axis_unit_in(titles[column]) and signal_in(titles[column + 1]) for column in starts)
    ):
        return None
    end = next((row for row, cells in enumerate(grid.rows) if row > 1 and not _has_numbers(cells)), len(grid.rows))
    table = table_from_grid(Grid(grid.source, [[], *grid.rows[1:end]], grid.usual_decimal), decimal=decimal)
    scans = []
    for column in starts:
        axis, values = table.quantities(column)[0], table.quantities(column + 1)[0]
        unit, signal, kept = axis_unit_in(titles[column]), signal_in(titles[column + 1]), ~np.isnan(axis)
        scans.append(Scans(grid.source, (names[column],), axis[kept], values[None, kept], unit, signal))
    # Cary saves its 100% and 0% lines beside the samples.
    return [one for one in scans if not re.match(r"Baseline \d+\s?%T", one.names[0])] or scans


def _has_numbers(cells: list[str | float]) -> bool:
    return any(is_number(as_text(cell)) for cell in cells[::2])
