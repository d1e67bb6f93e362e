"""What labs write in place of a number when they find little or nothing."""

import contextlib
import re
from dataclasses import replace

from demijohn.report import counted
from demijohn.tables import Table
from demijohn.tables.numbers import NumberError, parse_number

_NOT_FOUND = re.compile(r"< ?(l?lo[dq]|m?dl|ql|bg|nwg|l[dq])|b[dq]l|blo[dq]|not detected", re.IGNORECASE)
_UNCLEAR = re.compile(r"n\.? ?d\.?", re.IGNORECASE)


def with_traces(table: Table) -> Table:
    """`<0.5` is taken as half that limit, and `<LOD` as 0. `n.d.` stays a gap: it may mean not determined."""
    cells, halved, zeros, unclear = table.cells.copy(), 0, 0, 0
    for place, cell in enumerate(table.cells.flat):
        if not isinstance(cell, str) or cell[:1] not in "<bBnN":
            continue
        unclear += bool(_UNCLEAR.fullmatch(cell))
        if _NOT_FOUND.fullmatch(cell):
            cells.flat[place], zeros = 0.0, zeros + 1
        elif cell[:1] == "<":
            with contextlib.suppress(NumberError):  # the cell is then reported with its place, if it is needed
                limit, words = parse_number(cell[1:], table.decimal)
                if limit > 0 and not words:
                    cells.flat[place], halved = limit / 2, halved + 1
    found = (
        (halved, "under a limit of detection, taken as half that limit."),
        (zeros, "under a limit that is not stated, taken as 0."),
        (unclear, "marked n.d., taken as not determined. If that means not detected, write 0 or <LOD."),
    )
    notes = [f"{counted(count, 'reading')} {words}" for count, words in found if count]
    return replace(table, cells=cells, notes=(*table.notes, *notes)) if notes else table
