"""Learned models that correct the kinetics, and the fit of the mass balance."""

import numpy as np

from demijohn.arrays import Floats
from demijohn.chemistry.alcohol import MAX_ETHANOL_PER_SUGAR
from demijohn.ferment.sensor import rows
from demijohn.ferment.sensor.form import Balance, Surprises, Tether, gravity_basis
from demijohn.ferment.sensor.rows import Walk
from demijohn.learn.kernels import squared_distances
from demijohn.models.forms import Blend, Form, KernelExpansion, Linear, Pipeline
from demijohn.models.steps import Scale

USUAL_YIELD = 0.47  # g of alcohol from a g of sugar; the rest goes to yeast, glycerol and acids
CORRECTIONS = ("no correction", "a line on gravity", "a line on all the inputs", "a curved model of all the inputs")

_LEAST_ROWS = 8
_LEAST_FALL = 0.01  # of gravity
_MOST_CENTERS = 300
_GRAVITY_READINGS = 2
# Initial sugar differs little between most batches, so a slope on it is mostly chance.
_EXPECTED_PENALTIES = np.array([0, 1e-3, 10])


def robust_line(x: Floats, y: Floats, penalties: Floats) -> tuple[Floats, Floats]:
    """Ridge regression under Huber's loss: the coefficients, and `y` with its wild values pulled in."""
    weights = np.ones(len(y))
    for _ in range(6):
        weighted = x.T * weights
        coefficients = np.asarray(np.linalg.solve(weighted @ x + np.diag(penalties + 1e-9), weighted @ y), np.float64)
        misses = y - x @ coefficients
        reach = 3 * np.median(np.abs(misses)) + 1e-9
        weights = reach / np.maximum(np.abs(misses), reach)
    return coefficients, x @ coefficients + misses * weights


def fit_surprises(readings: Floats, basis: Floats) -> Surprises:
    columns, lines, deviations = [], [], []
    for column, values in enumerate(readings.T):
        known = ~np.isnan(values)
        if known.sum() >= _LEAST_ROWS and np.ptp(values[known]) > 0:
            line, calm = robust_line(basis[known], values[known], _EXPECTED_PENALTIES)
            columns.append(column)
            lines.append(line)
            deviations.append(max(np.std(calm - basis[known] @ line), 0.02 * np.std(values[known])))
    expected = np.array(lines).reshape(len(columns), basis.shape[1]).T
    return Surprises(np.array(columns, np.int64), np.ascontiguousarray(expected), np.array(deviations, float))


def fit_tether(x: Floats, basis: Floats, sugar: Floats) -> Tether | None:
    known = ~np.isnan(x[:, rows.DENSITY] + sugar)
    if known.sum() < _LEAST_ROWS or np.ptp(x[known, rows.DENSITY]) < _LEAST_FALL:
        return None
    design = gravity_basis(x, basis)[known]
    line, calm = robust_line(design, sugar[known], np.array([0, 0, 0.1]))
    return Tether(line, float(max(2 * np.std(calm - design @ line), 0.01 * np.ptp(calm))))


def fit_corrections(surprises: Surprises, features: Floats, misses: Floats, *, further: bool = False) -> list[Form]:
    """One form for each of `CORRECTIONS`. A `further` target has no kinetics, so it always gets a line."""
    known = ~np.isnan(misses)
    x, y, width = features[known], misses[known], features.shape[1]
    nothing = Linear(np.zeros((width, 1)), np.zeros(1))
    if len(y) < (1 if further else _LEAST_ROWS):
        return [nothing] * len(CORRECTIONS)
    on_gravity = np.r_[False, False, surprises.columns < _GRAVITY_READINGS]
    on_basis = np.arange(width) < 2

    def line(penalties: Floats) -> tuple[Linear, Floats]:
        found, calm = robust_line(np.column_stack([np.ones(len(y)), x]), y, np.r_[0, penalties])
        return Linear(found[1:, None], found[:1]), calm

    # Gravity and its fall say the same until batches differ in strength, and then gravity is nearer the mark.
    unused, slight = 1e12, np.r_[0.02, 0.02, np.where(surprises.columns == 0, 0.1, 2.0)]
    plain = line(np.where(on_basis, slight, unused))[0] if further else nothing
    gravity = line(np.where(on_basis | on_gravity, slight, unused))[0] if on_gravity.any() else plain
    linear, calm = line(np.where(on_basis | on_gravity, slight, 0.02 * len(y)))
    curved = _bumps(x, calm - linear.predict(x)[:, 0])
    return [plain, gravity, linear, Blend((linear, curved), np.ones((2, 1)))]


def _bumps(x: Floats, y: Floats) -> Form:
    """Kernel ridge regression. It fades to no correction away from the rows that it saw."""
    scale = Scale(np.zeros(x.shape[1]), np.r_[4.0, 2.0, np.full(x.shape[1] - 2, 0.5 / max(1, x.shape[1] - 2) ** 0.5)])
    kept = np.linspace(0, len(y) - 1, min(len(y), _MOST_CENTERS)).astype(int)
    centers = scale.apply(x[kept])
    weights = np.linalg.solve(np.exp(-0.5 * squared_distances(centers, centers)) + np.eye(len(kept)), y[kept])
    return Pipeline((scale,), KernelExpansion(centers, 0.5, weights[:, None], np.zeros(1)))


def fit_balance(x: Floats, used: Floats, ethanol: Floats) -> Balance:
    """A line from sugar used to alcohol, with a start of 0 or more and a yield that is possible."""
    known = ~np.isnan(ethanol)
    if not known.any():
        return Balance(0.0, 0.0, USUAL_YIELD)
    stated = x[known, rows.INITIAL_ETHANOL]
    unstated, made = np.isnan(stated).astype(float), ethanol[known] - np.nan_to_num(stated)
    design = np.column_stack([unstated, used[known]])
    (start, _), calm = robust_line(design, made, np.zeros(2))
    start = max(float(start), 0.0)
    rate = float(
        np.clip(used[known] @ (calm - start * unstated) / (used[known] @ used[known] + 1e-9), 0, MAX_ETHANOL_PER_SUGAR)
    )
    start = max(float(unstated @ (calm - rate * used[known]) / max(unstated.sum(), 1)), 0.0)
    firsts = ethanol[Walk.along(x).is_first & known & (used < 0.1 * used.max())]
    return Balance(start, max([start, *firsts.tolist()]), rate)
