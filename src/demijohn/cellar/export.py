"""Everything in the cellar, in formats that other programs read."""

import tempfile
import zipfile
from pathlib import Path

from demijohn.cellar import batches, clock, documents, shelf
from demijohn.cellar.database import Cellar
from demijohn.files import PathLike, replacing
from demijohn.recipe.formats import write_recipes
from demijohn.tables import Cell, write_table

_TABLES = (
    *("lots", "documents", "batches", "withdrawals", "events", "devices", "assignments", "payloads"),
    *("readings", "results", "tastings", "corrections", "alerts"),
)
_SECRETS = {"secret"}


def export(cellar: Cellar, path: PathLike) -> list[str]:
    """Write a zip file of CSV tables, BeerXML recipes and the kept files. Gives their names."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        cellar.run("BEGIN")  # one moment, without holding up readings
        try:
            _write_parts(cellar, folder)
        finally:
            cellar.run("ROLLBACK")
        parts = sorted(part.relative_to(folder).as_posix() for part in folder.rglob("*") if part.is_file())
        with replacing(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for part in parts:
                archive.write(folder / part, part)
    return parts


def _write_parts(cellar: Cellar, folder: Path) -> None:
    for table in _TABLES:
        rows = cellar.run(f"SELECT * FROM {table}")
        columns = [column for column, *_ in rows.description if column not in _SECRETS]
        write_table(folder / f"{table}.csv", columns, ([_cell(name, row[name]) for name in columns] for row in rows))
    for name, recipes in {
        "recipes.xml": [saved.recipe for saved in documents.recipes(cellar)],
        "recipes-as-brewed.xml": [batch.brewed for batch in batches.every(cellar) if batch.brewed],
    }.items():
        if recipes:
            write_recipes(recipes, folder / name)
    for file in shelf.every(cellar):
        shelf.lay_out(cellar, file, folder / f"{file.kind}s" / file.job)


def _cell(column: str, value: Cell | bytes) -> Cell:
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return clock.iso(value) if column in clock.TIME_FIELDS and isinstance(value, float) else value
