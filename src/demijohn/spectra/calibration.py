"""Fit a calibration, use it, and compare methods."""

from collections.abc import Sequence

from demijohn import models
from demijohn.files import PathLike
from demijohn.spectra.job import JOB
from demijohn.spectra.reading import read_dataset
from demijohn.tables import Source, as_table


def fit(
    data: Source,
    targets: str | Sequence[str] = (),
    *,
    method: str = "auto",
    validate: bool = True,
    folds: int | None = None,
    repeats: int = 1,
    seed: int = 0,
) -> models.Fit:
    """Calibrate on a table with a row per sample, its reference values, and a column per wavelength."""
    plan = models.Plan(folds, repeats) if validate else None
    return models.fit(JOB, read_dataset(as_table(data), models.as_names(targets)), JOB.method(method), plan, seed)


def predict(model: models.ModelSource, data: Source, *, level: float = 0.9) -> models.Predictions:
    """Measure new spectra. `model` is a fit, a model or a model's file."""
    return models.predict(JOB, model, data, level)


def compare(
    data: Source,
    targets: str | Sequence[str] = (),
    *,
    methods: Sequence[str] = (),
    folds: int | None = None,
    repeats: int = 1,
    seed: int = 0,
) -> models.Comparison:
    """Validate the named methods, or all of them, on the same folds."""
    chosen = [JOB.method(name) for name in methods] or JOB.methods
    dataset = read_dataset(as_table(data), models.as_names(targets))
    return models.compare(JOB, dataset, chosen, models.Plan(folds, repeats), seed)


def load(path: PathLike) -> models.Model:
    return models.load(path, JOB.name)
