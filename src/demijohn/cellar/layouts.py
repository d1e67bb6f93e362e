"""How the user said to read a table, remembered for every table with the same sheets and headers."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from demijohn.cellar.database import Cellar
from demijohn.errors import InputError
from demijohn.files import PathLike
from demijohn.tables import Table, read_table, sheet_names
from demijohn.tables.headers import name_key
from demijohn.tables.reading import Decimal


@dataclass(frozen=True)
class Choices:
    sheet: str | None = None
    decimal: Decimal | None = None
    columns: Mapping[str, str] = field(default_factory=dict)

    def read(self, path: PathLike) -> Table:
        return read_table(path, sheet=self.sheet, columns=self.columns, decimal=self.decimal)


def _fingerprint(job: str, kind: str, names: Iterable[str]) -> str:
    return hashlib.sha256(json.dumps([job, kind, *map(name_key, names)]).encode()).hexdigest()


def _recalled(cellar: Cellar, fingerprint: str) -> Any:
    return json.loads(cellar.value("SELECT choices FROM layouts WHERE fingerprint = ?", fingerprint) or "{}")


def recall(cellar: Cellar, job: str, path: PathLike) -> Choices:
    choices = Choices()
    try:
        choices = Choices(**_recalled(cellar, _fingerprint(job, "sheets", sheet_names(path))))
        return replace(choices, **_recalled(cellar, _fingerprint(job, "headers", choices.read(path).headers)))
    except InputError:  # not a plain table; whoever reads it will say so, or know better
        return choices


def remember(cellar: Cellar, job: str, path: PathLike, choices: Choices) -> None:
    rows: dict[str, object] = {}
    if sheets := sheet_names(path):
        rows[_fingerprint(job, "sheets", sheets)] = {"sheet": choices.sheet}
    if choices.sheet or len(sheets) < 2:
        headers = choices.read(path).headers
        columns = {role: header for role, header in choices.columns.items() if header in headers}
        rows[_fingerprint(job, "headers", headers)] = {"decimal": choices.decimal, "columns": columns}
    with cellar.transaction():
        for fingerprint, chosen in rows.items():
            cellar.run("INSERT OR REPLACE INTO layouts VALUES (?, ?)", fingerprint, json.dumps(chosen))
