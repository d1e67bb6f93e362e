"""Instruments' text exports: two columns under any heading (Shimadzu, PerkinElmer, Ocean Optics), and Cary's pairs."""

import re
from itertools import groupby

import numpy as np

from demijohn.errors import InputError
from demijohn.limits.spectra import POINTS
from demijohn.spectra.files.scans import AxisUnit, Scans, Signal, axis_unit_in, is_ordered, numbered, signal_in
from demijohn.tables.grids import Grid
from demijohn.tables.layout import as_text
from demijohn.tables.numbers import is_number
from demijohn.tables.reading import Decimal, table_from_grid

_NUMBER = r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?"
_GROUPED = r"-?\d{1,3}(?:,\d{3})+\.\d+"
# Where the lamp gives no light the ratio has no value. Java writes that as ∞ or as the replacement character.
_NO_VALUE = r"(?i:nan|[+-]?(?:inf(?:inity)?|∞)|[?\ufffd])"
_PAIR = re.compile(rf'"?({_NUMBER})"?(?:\s*[;\t]\s*|,?\s+|(,))"?(?:({_NUMBER}|{_GROUPED})|{_NO_VALUE})"?[;,\s]*')
_POSITION_ALONE = re.compile(r"(\d+\.\d+),|(\d+,\d+);")
# The Jaz puts its dark, reference and sample counts between the wavelength and the processed value.
_JAZ_COLUMNS = re.compile(r"^W(\t[DRS])+\tP\b", re.MULTILINE)
_JAZ_MIDDLE = re.compile(rf"^({_NUMBER})(?:\t{_NUMBER})+(?=\t{_NUMBER})", re.MULTILINE)
_HEADING_ROWS = 20
_UNIT_LABEL = re.compile(r"^#*([XY])UNITS\b(.*)", re.MULTILINE)
_OCEAN_COUNT = re.compile(r"Pixels in Processed Spectrum: (\d+)")
_OCEAN_MODE = re.compile(r"^(?:Data from|Processing mode).*", re.MULTILINE | re.IGNORECASE)


def _pair(line: str) -> tuple[float, float] | None:
    if len(line) > 100:
        return None
    if alone := _POSITION_ALONE.fullmatch(line):
        return _float(alone[1] or alone[2]), np.nan
    found = _PAIR.fullmatch(line)
    # Where a bare comma separates, another comma makes a third column and not a decimal.
    if not found or (found[2] and "," in found[1] + (found[3] or "")):
        return None
    return _float(found[1]), _float(found[3] or "nan")


def _float(text: str) -> float:
    return float(text.replace(",", "" if "." in text else "."))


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
    if np.isnan(values).all():
        raise InputError(f"{source}: there are wavelengths here, but no spectra beside them.")
    if swapped or not is_ordered(axis) or re.fullmatch(r"[1-9]\.\d{3}[;\t]\S*,\S*", lines[rows[-1]][1]):
        return None  # the columns are the other way round, or `1.200` is 1200: a table's reader sorts that out
    _check_count(heading, len(rows), source, ended=rows[-1] + 1 < len(lines))
    return Scans(source, (stem,), axis, values[None], *_stated(heading))


def _perkin_elmer(heading: list[str]) -> list[str]:
    """The lines after #GR: the two units, a factor and an offset, the first position, the step and the count."""
    return heading[heading.index("#GR") + 1 :] if "#GR" in heading[:-7] else []


def _check_count(heading: list[str], count: int, source: str, *, ended: bool) -> None:
    stated = "".join(_perkin_elmer(heading)[6:7] or _OCEAN_COUNT.findall("\n".join(heading))[:1])
    if stated.isdecimal() and int(stated) > count and not ended:
        raise InputError(f"{source}: it has {count} of the {stated} points that it announces. It is cut short.")


def _stated(heading: list[str]) -> tuple[AxisUnit, Signal]:
    if graph := _perkin_elmer(heading):
        return axis_unit_in(graph[0]), signal_in(graph[1])
    text = "\n".join(heading)
    if labels := dict(_UNIT_LABEL.findall(text)):  # Shimadzu's infrared programs, and JASCO
        return axis_unit_in(labels.get("X", "")), signal_in(labels.get("Y", ""))
    if heading and heading[-1].startswith(">>>>>"):  # Ocean Optics
        return axis_unit_in(text) or "nm", signal_in(" ".join(_OCEAN_MODE.findall(text)))
    rows = [re.split(r"[,;\t]", line.strip(",;")) for line in heading[-2:]]  # units may stand under the titles
    titles = [row for row in rows[:-1] if len(row) == 2] + rows[-1:]
    units, signals = [axis_unit_in(row[0]) for row in titles], [signal_in(row[-1]) for row in titles]
    return next(filter(None, reversed(units)), ""), next(filter(None, reversed(signals)), "")


def is_cary(text: str) -> bool:
    """An export of one scan has two columns like any other, but every line ends in the separator."""
    return re.match(r"[^\r\n,;]+[,;]{2}[^\r\n]*\s+Wave[^\r\n]*[,;][\r\n]", text) is not None


def read_cary(grid: Grid, decimal: Decimal | None, stem: str) -> list[Scans] | None:
    """A row of names, a row of units, and then two columns for each scan; the scans' logs follow below."""
    heading = [[as_text(cell) for cell in row] for row in grid.rows[:_HEADING_ROWS]]
    top = next((row for row, cells in enumerate(heading) if _pair_starts(cells)), None)
    if top is None:
        return None
    titles, above = heading[top], heading[top - 1] if top else []
    starts = _pair_starts(titles)
    names = tuple("".join(above[column : column + 1]) for column in starts)
    if not all(names) or any(above[1::2]):
        if len(starts) == 1:
            return None
        names = numbered(stem, len(starts))
    below = range(top + 1, len(grid.rows))
    end = next((row for row in below if _is_log(grid.rows[row])), len(grid.rows))
    if not any(cell != "" for row in grid.rows[top + 1 : end] for cell in row[starts[-1] + 1 :]):
        return None
    if any(cell != "" for row in grid.rows[top + 1 : end] for cell in row[starts[-1] + 2 :]):
        raise InputError(
            f"{grid.source}: its rows have more cells than its heading. If commas are both separator and decimal "
            "mark, export it again with tabs or semicolons."
        )
    table = table_from_grid(Grid(grid.source, [[]] * top + grid.rows[top:end], grid.usual_decimal), decimal=decimal)
    scans = []
    for name, column in zip(names, starts, strict=True):
        axis, values = table.quantities(column)[0], table.quantities(column + 1)[0]
        unit, signal, kept = axis_unit_in(titles[column]), signal_in(titles[column + 1]), ~np.isnan(axis)
        scans.append(Scans(grid.source, (name,), axis[kept], values[None, kept], unit, signal))
    # Cary saves its 100% and 0% lines beside the samples.
    return [one for one in scans if not re.match(r"Baseline \d+\s?%T", one.names[0])] or scans


def _pair_starts(titles: list[str]) -> list[int]:
    """The columns of wavelengths, if every other column is one."""
    starts = list(range(0, len(titles), 2))[: sum(map(bool, titles[::2]))]
    values = ["".join(titles[column + 1 : column + 2]) for column in starts]
    paired = all(axis_unit_in(titles[column]) for column in starts) and all(values)
    return starts if paired and not any(re.search(r"^\W*\d", titles[column]) for column in starts) else []


def _is_log(cells: list[str | float]) -> bool:
    """A scan's log starts with its name, which may be a number, alone in its row."""
    filled = [column for column, cell in enumerate(cells) if cell != ""]
    is_name = filled == [0] and not re.search("[.,]", as_text(cells[0]))
    return is_name or (bool(filled) and not any(is_number(as_text(cell)) for cell in cells[::2]))
