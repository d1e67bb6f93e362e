"""Cellar sheets: several files or sheets at once, the batch of each row, and its time."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import TypeAlias

import numpy as np

from demijohn import limits, units
from demijohn.arrays import Floats
from demijohn.errors import InputError, listing
from demijohn.ferment.columns import candidates, words_of
from demijohn.files import PathLike, decode_text, read_bytes
from demijohn.tables import Source, Table, as_table
from demijohn.tables.grids import Grid, as_value, is_workbook, text_grid, workbook_grids
from demijohn.tables.headers import name_key, parse_header
from demijohn.tables.layout import as_text
from demijohn.tables.numbers import is_missing, is_number
from demijohn.tables.reading import Decimal, table_from_grid
from demijohn.tables.times import DateOrder, clock_seconds, holds_dates, is_date, moments

_ROLE_ALIASES = {"gravity": "density", "sg": "density", "alcohol": "ethanol", "temp": "temperature", "tank": "batch"}
_JSON_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"')
_HEADERS_OF_A_BARE_LOG = ("time", "gravity", "temperature")


@dataclass(frozen=True)
class Sheet:
    """`name` is the sheet's or the file's. It names the batch if no column does."""

    name: str
    table: Table
    dates: DateOrder | None = None

    @property
    def file(self) -> str:
        return self.table.source.partition(", sheet '")[0]


Sources: TypeAlias = "Source | Sheet | Sequence[Source | Sheet]"


def read_sheets(
    path: PathLike,
    *,
    sheets: Sequence[str] = (),
    columns: Mapping[str, str] | None = None,
    decimal: Decimal | None = None,
    dates: DateOrder | None = None,
    strict: bool = True,
) -> list[Sheet]:
    """The named sheets of a file, or else all that hold a table.

    Each of `columns` holds in the sheets that have its header. If `strict`, one sheet must.
    """
    data, source = read_bytes(path), str(path)
    if _JSON_START.match(data):
        grids = {"": _json_grid(data, source)}
    elif not is_workbook(data):
        grids = {"": text_grid(data, source)}
    elif sheets:
        grids = {name: grid for one in sheets for name, grid in workbook_grids(data, source, one).items()}
    else:
        grids = {name: grid for name, grid in workbook_grids(data, source).items() if _holds_numbers(grid)}
    if not grids:
        raise InputError(f"{source}: no sheet holds a table.", "sheet")
    tables = {name: table_from_grid(_headed(grid), None, decimal) for name, grid in grids.items()}
    roles = {_ROLE_ALIASES.get(name_key(role), name_key(role)): header for role, header in (columns or {}).items()}
    for header in roles.values():
        if strict and all(table.match(header) is None for table in tables.values()):
            next(iter(tables.values())).column(header, "column")
    return [
        Sheet(
            name if len(tables) > 1 else PurePath(source).stem,
            replace(table, assigned={role: head for role, head in roles.items() if table.match(head) is not None}),
            dates,
        )
        for name, table in tables.items()
    ]


def _json_grid(data: bytes, source: str) -> Grid:
    """A list of readings, alone or under `readings`, as Brewfather and RAPT give them."""
    try:
        content = json.loads(decode_text(data, source))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source}: this JSON can't be read ({error}).") from None
    records = content.get("readings") if isinstance(content, dict) else content
    if not (isinstance(records, list) and records and all(isinstance(record, dict) for record in records)):
        raise InputError(f"{source}: this JSON holds no list of readings.")
    headers = list(dict.fromkeys(key for record in records for key in record))
    if len(headers) * len(records) > limits.TABLE_CELLS:
        raise InputError(f"{source}: the table is over the limit of {limits.TABLE_CELLS:,} cells.")
    return Grid(source, [[*headers], *([as_value(record.get(key)) for key in headers] for record in records)])


def _holds_numbers(grid: Grid) -> bool:
    wide = [row for row in grid.rows[:200] if len(row) - row.count("") > 1]
    return len(wide) > 1 and any(is_number(as_text(cell)) for row in wide for cell in row)


def _headed(grid: Grid) -> Grid:
    """A device's log may have no header. It is then a time, a gravity and perhaps a temperature."""
    first = next(([as_text(cell) for cell in row] for row in grid.rows if any(cell != "" for cell in row)), [])
    while first and not first[-1]:
        first.pop()
    if not (len(first) in (2, 3) and (is_date(first[0]) or is_number(first[0])) and all(map(is_number, first[1:]))):
        return grid
    width = max(map(len, grid.rows))
    return replace(grid, rows=[[*_HEADERS_OF_A_BARE_LOG[: len(first)], *[""] * (width - len(first))], *grid.rows])


def as_sheets(sources: Sources) -> list[Sheet]:
    if isinstance(sources, Sheet):
        return [sources]
    if isinstance(sources, str | os.PathLike):
        return read_sheets(sources)
    if isinstance(sources, Sequence):
        if not sources:
            raise InputError("There is no table to read.", "data")
        return [sheet for source in sources for sheet in as_sheets(source)]
    table = as_table(sources)
    return [Sheet(PurePath(table.source).stem if isinstance(sources, Table) else "tank", table)]


def filled_down(texts: Sequence[str]) -> list[str]:
    """A name or a date that is written once stands for the rows under it."""
    filled = list(texts)
    for row in range(1, len(filled)):
        filled[row] = filled[row] or filled[row - 1]
    return filled


def batch_names(sheet: Sheet, group: int | None = None) -> list[str]:
    """A name for each row. A tank's name that comes back in another campaign is another batch."""
    table = sheet.table
    column = table.find("batch")
    names = [name or sheet.name for name in filled_down(table.texts(column))]
    spelling: dict[str, str] = {}
    names = [spelling.setdefault(name.casefold(), name) for name in names]
    group = table.find("campaign") if group is None else group
    if group is None or group == column:
        return names
    campaigns = filled_down(table.texts(group))
    if len(set(zip(names, campaigns, strict=True))) == len(set(names)):
        return names
    return [f"{name} ({campaign})" for name, campaign in zip(names, campaigns, strict=True)]


@dataclass(frozen=True, eq=False)
class Times:
    """If `dated`, `hours` count from 1970. They are NaN where a row has no time."""

    hours: Floats
    dated: bool


def time_columns(table: Table) -> list[int]:
    named = [role for role in ("date", "time") if role in table.assigned]
    return list(dict.fromkeys(column for role in named or ("date", "time") for column in candidates(table, role)))


def read_times(sheet: Sheet, *, prefer_dates: bool) -> Times:
    """From a column of elapsed time or one of dates, with the time of day in it or beside it."""
    table = sheet.table
    columns = time_columns(table)
    dated = [column for column in columns if holds_dates(table, column)]
    elapsed = [column for column in columns if column not in dated and table.is_numeric(column)]
    if elapsed and not (dated and prefer_dates):
        return Times(_elapsed(table, elapsed[0]), dated=False)
    if dated:
        # A date that is counted can't be misread, so it goes before one such as 01/02/2024.
        column = min(dated, key=lambda one: any("/" in text for text in table.take(np.arange(1)).texts(one)))
        return Times(_dated(sheet, column) / 3600, dated=True)
    if columns:
        return Times(_durations(table, columns[0]), dated=False)
    raise InputError(
        f"{table.source}: none of the columns ({listing(filter(None, table.headers))}) is known as the time. "
        "Name it with --column time=HEADER.",
        "column",
    )


def _elapsed(table: Table, column: int) -> Floats:
    header = table.headers[column]
    if parse_header(header).unit or any(table.quantities(column)[1]):
        return table.numbers(column, "h")
    named = (
        units.find_unit("d" if word in ("día", "dia", "días", "tag", "tage") else word) for word in words_of(header)
    )
    return table.numbers(column) * next((unit.scale for unit in named if unit and unit.dimension == "time"), 1.0)


def _durations(table: Table, column: int) -> Floats:
    """Elapsed times such as `36:30`."""
    hours = np.full(len(table), np.nan)
    for row, text in enumerate(table.texts(column)):
        whole, _, rest = text.partition(":")
        minutes = clock_seconds(f"0:{rest}")
        if whole.isdigit() and minutes is not None:
            hours[row] = int(whole) + minutes / 3600
        elif not is_missing(text):
            raise table.error(f"'{text}' is neither a date nor a number of hours", row, column)
    return hours


def _dated(sheet: Sheet, column: int) -> Floats:
    table = sheet.table
    seconds = moments(table, column, sheet.dates)
    if np.nansum(seconds % 86_400) > 0:
        return seconds
    for other in candidates(table, "time"):
        texts = table.texts(other)
        clocks = [clock_seconds(text) for text in texts]
        if other != column and any(clock is not None for clock in clocks):
            for row, (text, clock) in enumerate(zip(texts, clocks, strict=True)):
                if clock is None and not is_missing(text):
                    raise table.error(f"'{text}' is not a time of day. Write it like 14:30", row, other)
            last_dated = np.maximum.accumulate(np.where(np.isnan(seconds), 0, np.arange(len(seconds))))
            return np.asarray(seconds[last_dated] + np.array([clock or 0.0 for clock in clocks]))
    return seconds
