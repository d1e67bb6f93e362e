"""A cellar to look around in: an example stock, simulated tanks and simulated data sets."""

import tempfile
import time
from pathlib import Path

import numpy as np

from demijohn import recipe
from demijohn.arrays import Floats
from demijohn.cellar import batches, documents, readings, shelf, stock
from demijohn.cellar.batches import Kind
from demijohn.cellar.clock import HOUR
from demijohn.cellar.database import Cellar
from demijohn.errors import InputError
from demijohn.recipe.stock import build_stock

_HOLDERS = ("batches", "lots", "documents", "files")
_PARTS_OF_A_BATCH = ("withdrawals", "events", "assignments", "readings", "results", "tastings", "corrections", "alerts")

# Name, kind, hours so far, hours to the middle of its fall, and its temperature. A beer is named for its style.
_TANKS: tuple[tuple[str, Kind, int, int, float], ...] = (
    ("Hazy IPA", "beer", 52, 44, 19.0),
    ("Irish Stout", "beer", 230, 40, 18.5),
    ("Riesling", "wine", 330, 120, 14.0),
    ("Cider", "cider", 150, 110, 16.0),
    ("Saison", "beer", 30, 36, 23.0),
    ("Show Mead", "mead", 190, 170, 18.0),
)
_MUSTS = {
    "wine": (1.092, 1.021),
    "cider": (1.052, 0.998),
    "mead": (1.1, 1.002),
}  # OG, and where it stops: the wine sticks


def are_loaded(cellar: Cellar) -> bool:
    return bool(cellar.value("SELECT 1 FROM examples LIMIT 1"))


def add_examples(cellar: Cellar) -> None:
    from demijohn import ferment, flavor, spectra

    with tempfile.TemporaryDirectory() as scratch:
        for job, package in {"recipe": recipe, "spectra": spectra, "ferment": ferment, "flavor": flavor}.items():
            package.write_examples(Path(scratch, job))
        files = {(path.parent.name, path.name): path.read_bytes() for path in sorted(Path(scratch).glob("*/*.csv"))}
        items = recipe.read_items(Path(scratch, "recipe", "example_stock.csv"))
    beers = {
        name: recipe.design(build_stock(items, "the examples"), style=name, count=1).recipes[0]
        for name, kind, *_ in _TANKS
        if kind == "beer"
    }
    with cellar.transaction():
        if batches.every(cellar) or stock.lines(cellar):
            raise InputError("The examples go only into an empty cellar, so that they never mix with your own.")
        before = {table: cellar.value(f"SELECT coalesce(max(id), 0) FROM {table}") for table in _HOLDERS}
        for (job, name), content in files.items():
            shelf.keep(cellar, job, name, content)
        stock.put(cellar, items)
        for number, tank in enumerate(_TANKS, 1):
            _add_tank(cellar, number, beers.get(tank[0]), *tank)
        for table, last in before.items():
            cellar.run(f"INSERT INTO examples SELECT ?, id FROM {table} WHERE id > ?", table, last)


def remove_examples(cellar: Cellar) -> None:
    """With all that was recorded for the example batches. An example recipe that was edited stays."""
    ids = {table: f"SELECT record_id FROM examples WHERE record = '{table}'" for table in _HOLDERS}
    of_batches = f"batch_id IN ({ids['batches']})"
    with cellar.transaction():
        cellar.run(f"DELETE FROM deliveries WHERE alert_id IN (SELECT id FROM alerts WHERE {of_batches})")
        cellar.run(f"DELETE FROM withdrawals WHERE lot_id IN ({ids['lots']})")
        for table in _PARTS_OF_A_BATCH:
            cellar.run(f"DELETE FROM {table} WHERE {of_batches}")
        for table in _HOLDERS:
            cellar.run(f"DELETE FROM {table} WHERE id IN ({ids[table]})")
        cellar.run("DELETE FROM examples")


def _add_tank(
    cellar: Cellar,
    number: int,
    designed: recipe.Recipe | None,
    name: str,
    kind: Kind,
    hours: int,
    middle: int,
    celsius: float,
) -> None:
    start, random = time.time() - hours * HOUR, np.random.default_rng(number)
    brewed = documents.save_recipe(cellar, designed).recipe if designed else None
    og, end = (recipe.calculate(brewed).og, recipe.calculate(brewed).fg) if brewed else _MUSTS[kind]
    batch, _ = batches.start(cellar, name + batches.SIMULATED, kind, brewed, start, vessel=f"Tank {number}")
    batches.add_event(cellar, batch, "pitch", at=start)
    since = np.arange(0, hours + 0.1, 1.0)
    sg = end + (og - end) * _share_left(since, middle) + random.normal(0, 2e-4, len(since))
    temperatures = celsius + 0.4 * np.sin(since / 24 * 2 * np.pi) + random.normal(0, 0.05, len(since))
    readings.add_log(cellar, batch.id, zip(start + HOUR * since, sg, temperatures, strict=True))


def _share_left(hours: Floats, middle: float) -> Floats:
    return np.asarray(0.5 ** ((hours / middle) ** 2.2))
