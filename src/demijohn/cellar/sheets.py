"""Sheets of lab results and tasting scores, with a row per sample and a column per value."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass

from demijohn.cellar import batches, results, zones
from demijohn.cellar.clock import DAY, HOUR
from demijohn.cellar.database import Cellar
from demijohn.errors import InputError
from demijohn.ferment.columns import batch_column, is_numeric, lab_values
from demijohn.ferment.sheets import Sheet, Sources, as_sheets, filled_down, read_times, time_columns
from demijohn.tables.headers import name_key
from demijohn.tables.roles import synonym_rank


@dataclass(frozen=True)
class _Value:
    row: int
    batch_id: int
    time: float | None
    header: str
    value: float


def _values(cellar: Cellar, sheet: Sheet, *labels: int | None) -> Iterator[_Value]:
    """Each filled cell. A row's time is its date, or its hours since the pitch."""
    table = sheet.table
    named = batch_column(table)
    named = table.find("product") if named is None else named
    named = table.require("batch") if named is None else named
    # A compound such as "t-2-nonenal" is no time, so here only a whole header counts.
    timed = [
        column
        for column in time_columns(table)
        for role in ("date", "time")
        if role in table.assigned or synonym_rank(role, table.headers[column]) is not None
    ]
    times = read_times(sheet, prefer_dates=True) if timed else None
    seconds = [math.nan] * len(table)
    if times is not None:
        seconds = (zones.true_times(sheet, HOUR * times.hours) if times.dated else HOUR * times.hours).tolist()
    skipped = (named, table.find("campaign"), *timed, *labels)
    columns = {
        header: lab_values(table, column).tolist()
        for column, header in enumerate(table.headers)
        if header and column not in skipped and is_numeric(table, column)
    }
    if not columns:
        raise table.error("no column holds numbers")
    for row, label in enumerate(filled_down(table.texts(named))):
        at = None if math.isnan(seconds[row]) else seconds[row]
        try:
            batch = batches.as_labelled(cellar, label, at if times and times.dated else None)
        except InputError as error:
            raise table.error(str(error), row, named) from None
        if at is not None and times and not times.dated:
            at = round(at + batches.origin(cellar, batch), 3)
            if at > time.time() + DAY:
                raise table.error(f"that time is in the future. Record when {batch.name} was pitched first", row)
        for header, values in columns.items():
            if not math.isnan(values[row]):
                yield _Value(row, batch.id, at, header, values[row])


def _known(cellar: Cellar, table: str, names: str, value: str) -> set[tuple[object, ...]]:
    """A value that was corrected counts as known too, or the sheet would bring its slip back."""
    stored = cellar.run(
        f"""SELECT batch_id, time, {value}, {names} FROM {table} UNION ALL
            SELECT {table}.batch_id, {table}.time, old, {names} FROM corrections JOIN {table} ON {table}.id = record_id
            WHERE record = '{table}' AND field = '{value}'"""
    )
    return {(batch, when, number, *map(name_key, words)) for batch, at, number, *words in stored for when in (at, None)}


def add_results(cellar: Cellar, data: Sources) -> int:
    """Values that the cellar has already are skipped, so a growing sheet can be brought in again."""
    found = [one for sheet in as_sheets(data) for one in _values(cellar, sheet)]
    now = time.time()
    with cellar.transaction():
        known = _known(cellar, "results", "quantity", "value")
        new = [one for one in found if (one.batch_id, one.time, one.value, name_key(one.header)) not in known]
        results.add_all(cellar, [(one.batch_id, one.time or now, one.header, one.value) for one in new])
    return len(new)


def add_tastings(cellar: Cellar, data: Sources) -> int:
    """As `add_results`."""
    found: list[tuple[str, _Value]] = []
    for sheet in as_sheets(data):
        taster = sheet.table.require("taster")
        tasters = sheet.table.texts(taster)
        if "" in tasters:
            raise sheet.table.error("the taster is missing", tasters.index(""), taster)
        found += [(tasters[one.row], one) for one in _values(cellar, sheet, taster, sheet.table.find("replicate"))]
    now = time.time()
    with cellar.transaction():
        known = _known(cellar, "tastings", "taster, attribute", "score")
        new = [
            (one.batch_id, one.time or now, who, one.header, one.value)
            for who, one in found
            if (one.batch_id, one.time, one.value, name_key(who), name_key(one.header)) not in known
        ]
        results.add_all_tastings(cellar, new)
    return len(new)
