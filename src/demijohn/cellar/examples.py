"""A cellar to look around in: an example stock, simulated tanks and simulated data sets."""

import tempfile
import time
from pathlib import Path

import numpy as np

from demijohn import ferment, flavor, recipe, spectra
from demijohn.arrays import Floats
from demijohn.cellar import batches, documents, readings, shelf, stock
from demijohn.cellar.batches import Kind
from demijohn.cellar.clock import HOUR
from demijohn.cellar.database import Cellar
from demijohn.errors import InputError

_JOBS = {"recipe": recipe, "spectra": spectra, "ferment": ferment, "flavor": flavor}

# Name, kind, hours so far, hours to the middle of its fall, and its temperature. A beer is named for its style.
_TANKS: tuple[tuple[str, Kind, int, int, float], ...] = (
    ("Hazy IPA", "beer", 52, 44, 19.0),
    ("Irish Stout", "beer", 230, 40, 18.5),
    ("Riesling", "wine", 330, 120, 14.0),
    ("Cider", "cider", 150, 110, 16.0),
)
_MUSTS = {"wine": (1.092, 1.021), "cider": (1.052, 0.998)}  # OG, and where it stops: the wine sticks


def add_examples(cellar: Cellar) -> None:
    with cellar.transaction(), tempfile.TemporaryDirectory() as scratch:
        if batches.every(cellar) or stock.lines(cellar):
            raise InputError("The examples go only into an empty cellar, so that they never mix with your own.")
        for job, package in _JOBS.items():
            folder = Path(scratch, job)
            package.write_examples(folder)
            for path in sorted(folder.glob("*.csv")):
                shelf.keep(cellar, job, path.name, path.read_bytes())
        stock.put(cellar, recipe.read_items(Path(scratch, "recipe", "example_stock.csv")))
        for number, tank in enumerate(_TANKS, 1):
            _add_tank(cellar, number, *tank)


def _add_tank(cellar: Cellar, number: int, name: str, kind: Kind, hours: int, middle: int, celsius: float) -> None:
    start, random, brewed = time.time() - hours * HOUR, np.random.default_rng(number), None
    if kind == "beer":
        designed = recipe.design(stock.on_shelf(cellar), style=name, count=1).recipes[0]
        brewed = documents.save_recipe(cellar, designed).recipe
    og, end = (recipe.calculate(brewed).og, recipe.calculate(brewed).fg) if brewed else _MUSTS[kind]
    batch, _ = batches.start(cellar, name + batches.SIMULATED, kind, brewed, start, vessel=f"Tank {number}")
    batches.add_event(cellar, batch, "pitch", at=start)
    since = np.arange(0, hours + 0.1, 1.0)
    sg = end + (og - end) * _share_left(since, middle) + random.normal(0, 2e-4, len(since))
    temperatures = celsius + 0.4 * np.sin(since / 24 * 2 * np.pi) + random.normal(0, 0.05, len(since))
    readings.add_log(cellar, batch.id, zip(start + HOUR * since, sg, temperatures, strict=True))


def _share_left(hours: Floats, middle: float) -> Floats:
    return np.asarray(0.5 ** ((hours / middle) ** 2.2))
