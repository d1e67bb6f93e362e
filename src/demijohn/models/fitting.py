"""The first verb: validate a method, and fit it to all the samples."""

import datetime
import hashlib
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath
from typing import Any

import numpy as np

from demijohn.arrays import Mask
from demijohn.errors import InputError
from demijohn.files import PathLike
from demijohn.models.dataset import Dataset
from demijohn.models.folds import joined_groups
from demijohn.models.job import Job
from demijohn.models.method import Fitted, Method
from demijohn.models.model import Model, Origin
from demijohn.models.validation import Plan, Score, Validation, gather, hold_out
from demijohn.report import Report, Reportable, counted
from demijohn.runtime import parallel_map, single_threaded


@dataclass(frozen=True, eq=False)
class Fit(Reportable):
    """A model, with the samples that it came from and what its method chose."""

    job: Job
    model: Model
    data: Dataset
    details: Any

    @property
    def scores(self) -> list[Score]:
        """For each target, the error to expect on new samples. Empty without validation."""
        return self.model.validation.scores if self.model.validation else []

    def save(self, path: PathLike) -> None:
        self.model.save(path)

    def report(self) -> Report:
        return self.job.fit_report(self)


def fit(job: Job, data: Dataset, method: Method, plan: Plan | None, seed: int = 0) -> Fit:
    """Without a plan there is no validation, and so there are no intervals."""
    data = checked(job, data, validated=plan is not None)
    folds = plan.held_out_rows(data, job.folds(data), seed) if plan else []
    fitted, *results = _run(method, data, [None, *folds], seed)
    assert isinstance(fitted, Fitted)
    with single_threaded():
        screens = job.screens(data, np.random.default_rng(seed))
        probe = (data.x[:1].copy(), fitted.form.predict(data.x[:1]))
    validation = gather(data, folds, results) if plan else None
    origin = _origin(data, method, seed)
    model = Model(job.name, data.targets, data.reader, fitted.form, screens, validation, origin, probe)
    return Fit(job, model, data, fitted.details)


def validate(data: Dataset, method: Method, folds: list[Mask], seed: int) -> Validation:
    """The figures that `fit` gives for the same folds and seed."""
    nothing = np.zeros(len(data), bool)  # keeps the place, and so the random stream, of the final fit
    return gather(data, folds, _run(method, data, [nothing, *folds], seed)[1:])


def _run(method: Method, data: Dataset, tasks: list[Mask | None], seed: int) -> list[Any]:
    label = f"Fitting and validating {method.name}"
    return parallel_map(partial(_task, method, data), tasks, label=label, seed=seed, workers=method.workers)


def _task(method: Method, data: Dataset, rows: Mask | None, random: np.random.Generator) -> object:
    if rows is None:
        return method(data, random)
    return hold_out(method, data, rows, random) if rows.any() else None


def checked(job: Job, data: Dataset, *, validated: bool) -> Dataset:
    """The data with its duplicates in one group each, or an error if a target has too few groups."""
    data = replace(data, groups=joined_groups(data.groups, data.x))
    least = job.least_groups if validated else job.least_groups - 1
    for target, values in zip(data.targets, data.y.T, strict=True):
        count = len(set(data.groups[~np.isnan(values)]))
        if count < least:
            raise InputError(
                f"{data.sources[-1]}: '{target}' has values for {counted(count, f'different {data.group_noun}')}. "
                f"To fit{' and validate' if validated else ''} takes at least {least}."
            )
    return data


def _origin(data: Dataset, method: Method, seed: int) -> Origin:
    return Origin(
        method=method.name,
        settings=tuple((name, str(value)) for name, value in method.settings.items()),
        seed=seed,
        date=datetime.date.today().isoformat(),
        sources=tuple(PurePath(source).name for source in data.sources),
        digest=hashlib.sha256(data.x.tobytes() + data.y.tobytes()).hexdigest(),
        ids=data.ids,
        inputs=data.inputs,
        groups=len(set(data.groups)),
        group_noun=data.group_noun,
    )
