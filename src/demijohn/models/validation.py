"""How wrong a method is on samples that it never saw, and the intervals that follow from that."""

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from demijohn import limits
from demijohn.arrays import Floats, Ints, Mask
from demijohn.errors import InputError
from demijohn.models.dataset import Dataset
from demijohn.models.folds import split
from demijohn.models.forms import Form, Uneven
from demijohn.models.method import Method
from demijohn.models.storage import stored

# With nearly all values the same, R² is decided by the one or two that differ.
_NEAR_CONSTANT_SHARE = 0.97


@dataclass(frozen=True)
class Plan:
    """How to validate. Without `folds`, the job chooses their number."""

    folds: int | None = None
    repeats: int = 1

    def __post_init__(self) -> None:
        limits.REPEATS.check("repeats", self.repeats)
        if self.folds is not None:
            limits.FOLDS.check("folds", self.folds)

    def held_out_rows(self, data: Dataset, default_folds: int, seed: int) -> list[Mask]:
        """Each fold of each repeat."""
        limits.SEED.check("seed", seed)
        random = np.random.default_rng(seed)
        return [rows for _ in range(self.repeats) for rows in split(data, self.folds or default_folds, random)]


@dataclass(frozen=True)
class Score:
    """`r2` is `None` for a target that hardly varies."""

    target: str
    count: int
    rmse: float
    r2: float | None
    mae: float
    bias: float
    max_error: float
    low: float
    high: float


def score(target: str, measured: Floats, predicted: Floats) -> Score:
    """`predicted` has a value for each measured one, or a row of them for each repeat."""
    known = ~np.isnan(measured)
    values, errors = measured[known], (predicted - measured)[..., known]
    mean_square = float(np.mean(errors**2))
    varies = np.unique(values, return_counts=True)[1].max() < _NEAR_CONSTANT_SHARE * len(values)
    return Score(
        target=target,
        count=len(values),
        rmse=mean_square**0.5,
        r2=1 - mean_square / float(values.var()) if varies else None,
        mae=float(np.abs(errors).mean()),
        bias=float(errors.mean()),
        max_error=float(np.abs(errors).max()),
        low=float(values.min()),
        high=float(values.max()),
    )


@stored("validation")
@dataclass(frozen=True, eq=False)
class Validation:
    """`held_out` and `spreads` are repeats by samples by targets."""

    targets: tuple[str, ...]
    folds: int
    measured: Floats
    held_out: Floats
    spreads: Floats
    groups: Ints | None = None

    @cached_property
    def scores(self) -> list[Score]:
        return [
            score(target, self.measured[:, column], self.held_out[:, :, column])
            for column, target in enumerate(self.targets)
        ]

    def half_widths(self, level: float) -> Floats:
        """For each target, the error that a share `level` of new samples stay within, per unit of spread."""
        errors, known = (self.held_out - self.measured) / self.spreads, ~np.isnan(self.measured)
        groups = np.arange(len(known)) if self.groups is None else self.groups
        widths = []
        for column in range(len(self.targets)):
            own = errors[:, known[:, column], column]
            widths.append(
                _conformal(np.abs(own), _independent_count(own.mean(axis=0), groups[known[:, column]]), level)
            )
        return np.array(widths)


def _independent_count(errors: Floats, groups: Ints) -> float:
    """What the errors are worth as independent ones, since a tank's rows err together (Kish's design effect)."""
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    squares, pairs = float(errors @ errors), int(sizes @ (sizes - 1))
    if not (pairs and squares):
        return len(errors)
    together = (np.sum(np.bincount(group, errors) ** 2) - squares) / pairs / (squares / len(errors))
    return float(len(errors) / (1 + pairs / len(errors) * np.clip(together, 0, 1)))


def _conformal(errors: Floats, count: float, level: float) -> float:
    reach = count / (count + 1)  # the share of new errors that the largest of these is expected to exceed
    if level <= reach:
        return float(np.quantile(errors, level / reach))
    normal = NormalDist()
    return float(errors.max()) * normal.inv_cdf(0.5 + level / 2) / normal.inv_cdf(0.5 + reach / 2)


def spread_of(form: Form, x: Floats, predicted: Floats) -> Floats:
    return form.spread(x) if isinstance(form, Uneven) else np.ones_like(predicted)


def hold_out(method: Method, data: Dataset, rows: Mask, random: np.random.Generator) -> Floats:
    """Fit from scratch without `rows`; return the predictions for them, stacked on their spreads."""
    training = data.take(~rows)
    for target, values in zip(data.targets, training.y.T, strict=True):
        if np.isnan(values).all():
            raise InputError(f"{data.sources[-1]}: '{target}' was measured too rarely to validate a model of it.")
    form, x = method(training, random).form, data.x[rows]
    predicted = form.predict(x)
    return np.stack([predicted, spread_of(form, x, predicted)])


def gather(data: Dataset, folds: list[Mask], results: list[Floats]) -> Validation:
    """Put the results of `hold_out` back in the order of the samples."""
    repeats = sum(int(rows[0]) for rows in folds)
    per_repeat = len(folds) // repeats
    gathered = np.empty((2, repeats, *data.y.shape))
    for number, (rows, result) in enumerate(zip(folds, results, strict=True)):
        gathered[:, number // per_repeat, rows] = result
    return Validation(data.targets, per_repeat, data.y, gathered[0], gathered[1], data.groups)
