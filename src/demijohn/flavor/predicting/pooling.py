"""Whether a panel's scores and those of reviews teach more together, told apart by a source column."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np

from demijohn.arrays import Floats
from demijohn.errors import InputError
from demijohn.flavor.predicting.job import JOB
from demijohn.flavor.vocabulary import paired_attributes
from demijohn.models import Dataset, Method, Plan
from demijohn.models.fitting import checked, validate
from demijohn.models.reports import mean_r2
from demijohn.models.validation import score


@dataclass(frozen=True, eq=False)
class Pooling:
    """Mean R² on each source's own scores, when it is learned from `alone` and `pooled` with the other."""

    sources: tuple[str, str]
    pairs: list[tuple[str, str]]
    samples: int
    alone: tuple[float, ...]
    pooled: tuple[float, ...]


def pool_sources(
    first: Dataset, second: Dataset, given: Mapping[str, str], method: Method, plan: Plan, seed: int
) -> Pooling:
    """On the samples that both have. A sample's two rows are always held out together."""
    columns = paired_attributes(first.targets, second.targets, given)
    _, in_first, in_second = np.intersect1d(first.ids, second.ids, return_indices=True)
    if len(in_first) < JOB.least_groups:
        raise InputError(f"{second.sources[-1]}: only {len(in_first)} of its samples are in {first.sources[-1]}.")
    ours, theirs = (list(side) for side in zip(*columns, strict=True))
    both = replace(first.take(in_first), targets=tuple(first.targets[column] for column in ours))
    scores = (both.y[:, ours], second.y[in_second][:, theirs])
    sides = [checked(JOB, replace(both, y=_standard(y)), validated=True) for y in scores]
    count, folds = len(both), plan.held_out_rows(both, JOB.folds(both), seed)
    twice = both.take(np.tile(np.arange(count), 2))
    stacked = replace(
        twice, x=np.column_stack([twice.x, np.repeat([0.0, 1.0], count)]), y=np.vstack([side.y for side in sides])
    )
    held_out = validate(stacked, method, [np.tile(rows, 2) for rows in folds], seed).held_out
    return Pooling(
        sources=(PurePath(first.sources[-1]).name, PurePath(second.sources[-1]).name),
        pairs=[(first.targets[one], second.targets[other]) for one, other in columns],
        samples=count,
        alone=tuple(mean_r2(validate(side, method, folds, seed).scores) for side in sides),
        pooled=tuple(
            mean_r2([score(name, side.y[:, at], half[:, :, at]) for at, name in enumerate(side.targets)])
            for side, half in zip(sides, np.split(held_out, 2, axis=1), strict=True)
        ),
    )


def _standard(y: Floats) -> Floats:
    known = np.ma.masked_invalid(y)
    return np.asarray(((known - known.mean(axis=0)) / (known.std(axis=0) + 1e-12)).filled(np.nan))
