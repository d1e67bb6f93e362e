"""Lab results and tasting scores of batches."""

import time
from dataclasses import dataclass

from demijohn.cellar import corrections
from demijohn.cellar.database import Cellar, clean_name
from demijohn.tables.headers import name_key


@dataclass(frozen=True)
class Result:
    """`quantity` is a header such as `sugar (g/L)`. A result that is `odd` is kept, but nothing learns from it."""

    id: int
    batch_id: int
    time: float
    quantity: str
    value: float
    low: float | None
    high: float | None
    source: str
    odd: str


@dataclass(frozen=True)
class Tasting:
    id: int
    batch_id: int
    time: float
    taster: str
    attribute: str
    score: float


def _as_spelled_before(cellar: Cellar, table: str, field: str, name: str) -> str:
    """So that `Lactic acid` and `lactic_acid` end up in one column."""
    name = clean_name(name, field, field)
    known = (row[0] for row in cellar.run(f"SELECT DISTINCT {field} FROM {table}"))
    return next((other for other in known if name_key(other) == name_key(name)), name)


def add(
    cellar: Cellar,
    batch_id: int,
    quantity: str,
    value: float,
    at: float | None = None,
    *,
    source: str = "lab",
    interval: tuple[float | None, float | None] = (None, None),
    odd: str = "",
) -> int:
    return cellar.insert(
        "results",
        batch_id=batch_id,
        time=time.time() if at is None else at,
        quantity=_as_spelled_before(cellar, "results", "quantity", quantity),
        value=value,
        low=interval[0],
        high=interval[1],
        source=source,
        odd=odd,
    )


def correct(cellar: Cellar, number: int, value: float | None, reason: str = "", *, aside: bool = False) -> None:
    corrections.correct(
        cellar, "results", number, {"value": value, "odd": "set aside by hand" if aside else ""}, reason
    )


def of_batch(cellar: Cellar, batch_id: int) -> list[Result]:
    return cellar.all(Result, "SELECT * FROM results WHERE batch_id = ? ORDER BY time, id", batch_id)


def add_tasting(
    cellar: Cellar, batch_id: int, taster: str, attribute: str, score: float, at: float | None = None
) -> int:
    return cellar.insert(
        "tastings",
        batch_id=batch_id,
        time=time.time() if at is None else at,
        taster=_as_spelled_before(cellar, "tastings", "taster", taster),
        attribute=_as_spelled_before(cellar, "tastings", "attribute", attribute),
        score=score,
    )


def tastings_of(cellar: Cellar, batch_id: int) -> list[Tasting]:
    return cellar.all(Tasting, "SELECT * FROM tastings WHERE batch_id = ? ORDER BY time, id", batch_id)
