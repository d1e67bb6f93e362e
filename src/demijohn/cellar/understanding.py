"""How a table was understood, laid out for the user to check."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from demijohn.cellar.layouts import Choices
from demijohn.errors import InputError
from demijohn.tables import Table, sheet_names
from demijohn.tables.headers import parse_header

_TANK_ROLES = ("batch", "date", "time", "density", "temperature")
JOB_ROLES = {
    "recipe": ("name", "amount", "unit", "kind", "alpha", "yield", "color", "attenuation", "price", "lot"),
    "spectra": ("sample",),
    "ferment": (*_TANK_ROLES, "sugar", "glucose", "fructose", "ethanol", "initial_sugar", "biomass"),
    "flavor": ("taster", "product", "replicate", "style", "text"),
    "cellar": (*_TANK_ROLES, "name", "amount", "unit", "taster"),
}

_SHOWN_COLUMNS, _SHOWN_ROWS = 12, 5


@dataclass(frozen=True)
class SeenColumn:
    header: str
    holds: str
    first: list[str]


@dataclass(frozen=True)
class Understood:
    """`found` is the header that plays each role, where one does."""

    choices: Choices
    sheets: list[str] = field(default_factory=list)
    rows: int = 0
    headers: tuple[str, ...] = ()
    columns: list[SeenColumn] = field(default_factory=list)
    found: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def understand(path: Path, job: str, choices: Choices) -> Understood:
    problems: list[str] = []
    sheets: list[str] = []

    def note(problem: object) -> None:
        problems.append(str(problem).replace(f"{path.parent}{os.sep}", ""))

    try:
        sheets = sheet_names(path)
        table = choices.read(path)
    except InputError as error:
        note(error)
        return Understood(choices, sheets, problems=problems)
    found, columns = {}, []
    for role in JOB_ROLES[job]:
        try:
            if (column := _column_for(table, job, role)) is not None:
                found[role] = table.headers[column]
        except InputError as error:
            note(error)
    for column in range(min(len(table.headers), _SHOWN_COLUMNS)):
        try:
            columns.append(_seen(table, column))
        except InputError as error:
            note(error)
            columns.append(SeenColumn(table.headers[column], "numbers and text", table.texts(column)[:_SHOWN_ROWS]))
    for remark in table.notes:
        note(remark)
    return Understood(choices, sheets, len(table), table.headers, columns, found, problems)


def _column_for(table: Table, job: str, role: str) -> int | None:
    if job != "ferment":
        return table.find(role)
    from demijohn.ferment.columns import candidates

    return next(iter(candidates(table, role)), None)


def _seen(table: Table, column: int) -> SeenColumn:
    header = table.headers[column]
    if not table.is_numeric(column):
        return SeenColumn(header, "text", table.texts(column)[:_SHOWN_ROWS])
    values, words = table.quantities(column)
    unit = parse_header(header).unit
    first = [
        f"{value:.8g} {word}" if value == value else ""
        for value, word in zip(values[:_SHOWN_ROWS], words, strict=False)
    ]
    return SeenColumn(header, f"numbers in {unit.symbol}" if unit else "numbers", first)
