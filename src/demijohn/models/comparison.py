"""The third verb: several methods on the same folds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats
from demijohn.models.dataset import Dataset
from demijohn.models.fitting import checked, validate
from demijohn.models.job import Job
from demijohn.models.method import Method
from demijohn.models.reports import comparison_report
from demijohn.models.validation import Plan, Validation
from demijohn.report import Report, Reportable


@dataclass(frozen=True, eq=False)
class Comparison(Reportable):
    job: Job
    data: Dataset
    methods: Sequence[Method]
    validations: Sequence[Validation]

    @property
    def errors(self) -> Floats:
        """RMSE, methods by targets."""
        return np.array([[score.rmse for score in validation.scores] for validation in self.validations])

    @property
    def mean_ranks(self) -> Floats:
        """Each method's place by RMSE, averaged over the targets. Ties share their places."""
        errors = self.errors
        better, equal = (errors < errors[:, None]).sum(axis=1), (errors == errors[:, None]).sum(axis=1)
        return np.asarray((better + (equal + 1) / 2).mean(axis=1))

    def report(self) -> Report:
        return comparison_report(self)


def compare(job: Job, data: Dataset, methods: Sequence[Method], plan: Plan, seed: int = 0) -> Comparison:
    data = checked(job, data, validated=True)
    folds = plan.held_out_rows(data, job.folds(data), seed)
    return Comparison(job, data, methods, [validate(data, method, folds, seed) for method in methods])
