"""Sheets of lab results and tasting scores, with a row per sample and a column per value."""

import math
import time
from collections.abc import Iterator

from demijohn.cellar import batches, clock, results
from demijohn.cellar.database import Cellar
from demijohn.errors import InputError
from demijohn.tables import Table, times
from demijohn.tables.headers import name_key


def _values(cellar: Cellar, table: Table, *labels: int | None) -> Iterator[tuple[int, int, float | None, str, float]]:
    """The row, batch, time, header and value of each filled cell."""
    named = table.find("batch")
    named = table.find("product") if named is None else named
    named = table.require("batch") if named is None else named
    dated, numbers = table.find("date"), []
    for row, name in enumerate(table.texts(named)):
        try:
            numbers.append(batches.find(cellar, name).id)
        except InputError as error:
            raise table.error(str(error), row, named) from None
    moments = [math.nan] * len(table) if dated is None else times.moments(table, dated).tolist()
    skipped = (named, dated, *labels)
    columns = [
        one for one, header in enumerate(table.headers) if header and one not in skipped and table.is_numeric(one)
    ]
    if not columns:
        raise table.error("no column holds numbers")
    for row, values in enumerate(table.matrix(columns).tolist()):
        at = None if math.isnan(moments[row]) else clock.from_wall_clock(moments[row])
        for column, value in zip(columns, values, strict=True):
            if not math.isnan(value):
                yield row, numbers[row], at, table.headers[column], value


def add_results(cellar: Cellar, table: Table) -> int:
    """Values that the cellar has already are skipped, so a growing sheet can be brought in again."""
    added, now = 0, time.time()
    with cellar.transaction():
        # A value that was corrected counts as known too, or the sheet would bring its slip back.
        stored = cellar.run(
            """SELECT batch_id, time, quantity, value FROM results UNION ALL
               SELECT results.batch_id, results.time, quantity, old
               FROM corrections JOIN results ON results.id = record_id
               WHERE record = 'results' AND field = 'value'"""
        )
        known = {(batch, when, name_key(name), value) for batch, at, name, value in stored for when in (at, None)}
        for _, batch, at, header, value in _values(cellar, table):
            if (batch, at, name_key(header), value) not in known:
                results.add(cellar, batch, header, value, at or now)
                added += 1
    return added


def add_tastings(cellar: Cellar, table: Table) -> int:
    """As `add_results`."""
    added, now, taster = 0, time.time(), table.require("taster")
    tasters = table.texts(taster)
    if "" in tasters:
        raise table.error("the taster is missing", tasters.index(""), taster)
    with cellar.transaction():
        stored = cellar.run("SELECT batch_id, time, taster, attribute, score FROM tastings")
        known = {
            (batch, when, name_key(who), name_key(name), score)
            for batch, at, who, name, score in stored
            for when in (at, None)
        }
        for row, batch, at, header, score in _values(cellar, table, taster, table.find("replicate")):
            if (batch, at, name_key(tasters[row]), name_key(header), score) not in known:
                results.add_tasting(cellar, batch, tasters[row], header, score, at or now)
                added += 1
    return added
