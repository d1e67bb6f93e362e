"""Where the lab meets the batches: spectra become results, and results feed the soft sensor and the flavor model."""

import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np

from demijohn import units
from demijohn.arrays import Floats
from demijohn.cellar import batches, curve, results, shelf
from demijohn.cellar.batches import Batch
from demijohn.cellar.clock import HOUR
from demijohn.cellar.database import Cellar
from demijohn.cellar.results import Result
from demijohn.errors import InputError
from demijohn.files import PathLike
from demijohn.tables import Cell, Source, Table, table_of, write_table
from demijohn.tables.headers import parse_header
from demijohn.tables.roles import synonym_rank

if TYPE_CHECKING:
    from demijohn.models import Model, Predictions

_READING_HOLDS_FOR = 12 * HOUR
_SAME_SAMPLE_WITHIN = 0.25 * HOUR


@dataclass(frozen=True)
class DataSet:
    headers: list[str]
    rows: list[list[Cell]]

    def table(self, names: Mapping[str, str] | None = None) -> Table:
        """`names` gives, for a model's input, the header here that holds it."""
        table, headers = table_of("the cellar", self.headers, self.rows), list(self.headers)
        for wanted, held in (names or {}).items():
            headers[table.column(held, "input")] = wanted
        return table_of(table.source, headers, self.rows) if names else table


def kept_model(cellar: Cellar, job: str, name: str, load: Callable[[PathLike], "Model"]) -> "Model":
    with tempfile.TemporaryDirectory() as scratch:
        return load(shelf.lay_out(cellar, shelf.find(cellar, job, name, "model"), Path(scratch)))


def add_from_spectrum(
    cellar: Cellar, batch: Batch, calibration: str, scans: Source, at: float | None = None
) -> "Predictions":
    """Measure one sample with a kept calibration. The result of an outlier is kept, and marked."""
    from demijohn import spectra

    found = spectra.predict(kept_model(cellar, "spectra", calibration, spectra.load), scans)
    if len(found.inputs.ids) != 1:
        raise InputError(
            f"{found.source}: it holds {len(found.inputs.ids)} samples. Give the scans of one.", "spectrum"
        )
    with cellar.transaction():
        for column, target in enumerate(found.model.targets):
            value, low, high = (float(part[0, column]) for part in (found.values, found.low, found.high))
            source = f"spectrum, by {calibration}"
            results.add(cellar, batch.id, target, value, at, source=source, interval=(low, high), odd=found.reasons[0])
    return found


def _sound_results(cellar: Cellar, batch: Batch) -> list[Result]:
    return [result for result in results.of_batch(cellar, batch.id) if not result.odd]


def _sound_tastings(cellar: Cellar, batch: Batch) -> list[results.Tasting]:
    return [tasting for tasting in results.tastings_of(cellar, batch.id) if not tasting.odd]


def latest_sugar(cellar: Cellar, batch: Batch) -> tuple[float, float] | None:
    """Its time and g/L. An estimate from a spectrum does not count: a wine is called dry only on a lab value."""
    samples: dict[float, dict[str, float]] = {}
    for result in _sound_results(cellar, batch):
        header = parse_header(result.quantity)
        if result.source == "lab" and (not header.note or (header.unit and header.unit.dimension == "concentration")):
            for role in ("sugar", "glucose", "fructose"):
                if synonym_rank(role, result.quantity) is not None:
                    grams = (header.unit or units.unit("g/L")).convert(result.value, units.unit("g/L"))
                    samples.setdefault(result.time, {})[role] = max(grams, 0.0)
    whole = [
        (at, one.get("sugar", sum(one.values()))) for at, one in samples.items() if "sugar" in one or len(one) == 2
    ]
    return whole[-1] if whole else None


def _used(cellar: Cellar) -> list[Batch]:
    return [batch for batch in reversed(batches.every(cellar)) if batch.teaches]


def _reading_at(rows: Floats, column: int, at: float) -> float | None:
    """The last one before that time, since an estimate must use no later reading."""
    latest = curve.latest(rows[rows[:, 0] <= at + _SAME_SAMPLE_WITHIN], column)
    return latest[1] if latest and at - latest[0] <= _READING_HOLDS_FOR else None


def _samples(cellar: Cellar, batch: Batch, with_readings: bool) -> list[dict[str, Cell]]:
    """A row for each time that the lab sampled, and if asked for each few hours of readings too."""
    found, rows = _sound_results(cellar, batch), curve.merged(curve.streams_of(cellar, batch.id))
    start = batches.pitched(batches.events(cellar, batch)) or min([batch.started, *(one.time for one in found)])
    by_time: dict[float, dict[str, Cell]] = {}
    for result in found:
        at = next((at for at in by_time if result.time - at <= _SAME_SAMPLE_WITHIN), result.time)
        by_time.setdefault(at, {})[result.quantity] = result.value
    if with_readings and len(rows):
        _, firsts = np.unique(rows[:, 0] // (6 * HOUR), return_index=True)
        by_time = {at: {} for at in rows[[*firsts, -1], 0].tolist() if at >= start} | by_time
    samples: list[dict[str, Cell]] = []
    for at, values in sorted(by_time.items()):
        celsius, sg = _reading_at(rows, 2, at), _reading_at(rows, 1, at)
        # The lab's own temperature or density would be the same input a second time.
        read = [role for role, value in (("temperature", celsius), ("density", sg)) if value is not None]
        others = {
            name: value for name, value in values.items() if all(synonym_rank(role, name) is None for role in read)
        }
        hours = round(max(0.0, (at - start) / HOUR), 3)
        samples.append({"batch": batch.name, "hours": hours, "temp (°C)": celsius, "sg": sg and round(sg, 5), **others})
    return samples


def _data_set(records: Sequence[dict[str, Cell]], what: str) -> DataSet:
    if not records:
        raise InputError(f"The cellar has no {what} yet.")
    headers = list(dict.fromkeys(name for record in records for name, value in record.items() if value is not None))
    return DataSet(headers, [[record.get(name) for name in headers] for record in records])


def sensor_data(cellar: Cellar) -> DataSet:
    """What `ferment.fit` takes: every batch's lab samples, with the temperature and gravity at the time."""
    return _data_set([row for batch in _used(cellar) for row in _samples(cellar, batch, False)], "lab results")


def chemistry_data(cellar: Cellar, only: Batch | None = None) -> DataSet:
    """What `flavor.fit` takes first: each batch's latest value of each quantity."""
    records: list[dict[str, Cell]] = [
        {"batch": batch.name, **{result.quantity: result.value for result in found}}
        for batch in ([only] if only else _used(cellar))
        if (found := _sound_results(cellar, batch))
    ]
    return _data_set(records, f"lab results{f' of {only.name}' if only else ''}")


def tasting_data(cellar: Cellar) -> DataSet:
    """What `flavor.panel` takes: a row for each time that a taster scored a batch."""
    records: dict[tuple[str, str, int], dict[str, Cell]] = {}
    for batch in _used(cellar):
        for tasting in _sound_tastings(cellar, batch):
            replicate = 1
            while tasting.attribute in records.get((batch.name, tasting.taster, replicate), {}):
                replicate += 1
            blank: dict[str, Cell] = {"product": batch.name, "taster": tasting.taster, "replicate": replicate}
            records.setdefault((batch.name, tasting.taster, replicate), blank)[tasting.attribute] = tasting.score
    return _data_set(list(records.values()), "tastings")


def mean_scores(cellar: Cellar, batch: Batch) -> dict[str, float]:
    scores: dict[str, list[float]] = {}
    for tasting in _sound_tastings(cellar, batch):
        scores.setdefault(tasting.attribute, []).append(tasting.score)
    return {attribute: fmean(values) for attribute, values in scores.items()}


def sensory_data(cellar: Cellar) -> DataSet:
    """What `flavor.fit` takes second: each batch's mean scores."""
    means = [(batch.name, mean_scores(cellar, batch)) for batch in _used(cellar)]
    return _data_set([{"batch": name, **scores} for name, scores in means if scores], "tastings")


DATA_SETS = {"sensor": sensor_data, "chemistry": chemistry_data, "sensory": sensory_data, "tastings": tasting_data}


def keep_data_set(cellar: Cellar, name: str, made: DataSet) -> shelf.KeptFile:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"cellar_{name}.csv")
        write_table(path, made.headers, made.rows)
        return shelf.keep(cellar, "ferment" if name == "sensor" else "flavor", path.name, path.read_bytes())


def estimate(cellar: Cellar, batch: Batch, sensor: str, names: Mapping[str, str] | None = None) -> "Predictions":
    """Sugar and alcohol along the batch, by a kept soft sensor. `names` maps its inputs to the lab's results."""
    from demijohn import ferment

    data = _data_set(_samples(cellar, batch, True), f"readings or lab results of {batch.name}")
    return ferment.predict(kept_model(cellar, "ferment", sensor, ferment.load), data.table(names))


def predict_taste(cellar: Cellar, batch: Batch, model: str, names: Mapping[str, str] | None = None) -> "Predictions":
    from demijohn import flavor

    return flavor.predict(kept_model(cellar, "flavor", model, flavor.load), chemistry_data(cellar, batch).table(names))
