"""Fit the usual batch and the rate laws to measured sugar."""

from dataclasses import dataclass, replace

import numpy as np

from demijohn.arrays import Floats
from demijohn.ferment.sensor import rows
from demijohn.ferment.sensor.kinetics import Course, Curve, RateLaw, Usual, age_of, sugar_left
from demijohn.ferment.sensor.rows import Walk
from demijohn.ferment.simulation.coleman import PER_DEGREE

_ASSAY_ERROR = 0.04  # of the initial sugar; larger misses count less and less
_STEP = 1e-6


@dataclass(frozen=True)
class Law:
    curve: Curve
    biomass: bool

    @property
    def name(self) -> str:
        return f"{self.curve.title()} kinetics{', with the measured biomass' if self.biomass else ''}"


def laws_for(usual: Usual) -> list[Law]:
    curves: tuple[Curve, ...] = ("monod", "weibull")
    return [Law(curve, biomass) for biomass in (False, True)[: 1 + bool(len(usual.ages))] for curve in curves]


def _beliefs(law: Law) -> Floats:
    """What is known before any data: for each parameter its value, its deviation and its limits.

    They are in units of the usual batch, so they hold for a 20-hour and a 20-day fermentation alike.
    """
    counted = [(1.0, 0.2, 0, 1.5)]  # the power of biomass in the rate
    grown = [(0.4, 0.5, -2, 5), (-1.8, 0.7, -4, 1)]  # the age at half growth, and the log of how long growth takes
    return np.array(
        [
            (0.0, 2.0, -6, 6),  # log speed
            (PER_DEGREE, 0.1, 0, 0.2),
            (-0.5, 1.5, -4, 4) if law.curve == "monod" else (0.2, 0.5, -1.5, 2),  # log K, or log shape
            (0.5, 0.5, 0, 2),  # at 1, twice the sugar takes twice the work
            (0.0, 0.1, -0.15, 0.9),  # the share that never ferments; below 0 it cuts the tail short
            *(counted if law.biomass else grown),
        ]
    ).T


def fit_law(law: Law, course: Course, sugar: Floats, start: Floats | None = None) -> RateLaw:
    from scipy.optimize import least_squares

    center, deviation, low, high = _beliefs(law)
    known = ~np.isnan(sugar)
    # A batch's errors run together, so its many rows count as a few.
    sizes = np.bincount(course.walk.first[known], minlength=len(sugar))[course.walk.first[known]]
    weights = np.sqrt(np.minimum(1, 5 / sizes))
    error = _ASSAY_ERROR * (course.initial[known] + course.initial.mean()) / 2

    def misfit(parameters: Floats) -> Floats:
        misses = (
            np.maximum(sugar_left(law.curve, law.biomass, parameters, course)[..., known], 0) - sugar[known]
        ) / error
        softened = misses * np.sqrt(2 / (1 + np.sqrt(1 + misses**2)))  # its square is the soft L1 loss
        return np.concatenate([softened * weights, (parameters - center) / deviation], axis=-1)

    def slopes(parameters: Floats) -> Floats:
        values = misfit(parameters + _STEP * np.eye(len(center) + 1, len(center), -1))
        return np.asarray((values[1:] - values[0]).T / _STEP)

    first = center if start is None else start
    found = least_squares(misfit, first, slopes, (low, high), x_scale=deviation, ftol=1e-4, max_nfev=60)
    return RateLaw(law.curve, law.biomass, found.x)


def fit_usual(x: Floats, sugar: Floats, initial: float) -> Usual:
    """`initial` is the sugar to assume if no batch states its own."""
    walk, starts, hours = Walk.along(x), x[:, rows.INITIAL_SUGAR], x[:, rows.HOURS]
    stated = walk.is_first & ~np.isnan(starts)
    warm = x[:, rows.TEMPERATURE][~np.isnan(x[:, rows.TEMPERATURE])]
    usual = Usual(
        hours=1.0,
        temperature=float(np.median(warm)) if len(warm) else 20.0,
        sugar=float(np.median(starts[stated])) if stated.any() else initial,
        sugar_line=_sugar_line(x[stated]),
        ages=np.empty(0),
        log_biomass=np.empty(0),
    )
    left = sugar / np.where(np.isnan(starts), usual.sugar, starts)
    known = np.flatnonzero(~np.isnan(left) & (hours > 0))
    if len(known):
        halfway = known[np.argsort(np.abs(left[known] - (1 + left[known].min()) / 2))[: max(3, len(known) // 6)]]
        usual = replace(usual, hours=float(np.median(hours[halfway])))
    return _with_biomass(usual, x)


def _sugar_line(starts: Floats) -> Floats:
    """Sugar in proportion to the gravity above water's."""
    dense = starts[starts[:, rows.DENSITY] > 1.005]
    if not len(dense):
        return np.empty(0)
    slope = np.median(dense[:, rows.INITIAL_SUGAR] / (dense[:, rows.DENSITY] - 1))
    return np.array([-slope, slope])


def _with_biomass(usual: Usual, x: Floats) -> Usual:
    counted = np.flatnonzero(x[:, rows.BIOMASS] > 0)
    if len(counted) < 8:
        return usual
    course = usual.course(x)
    ages = age_of(course.walk, course.steps, course.warmth)
    parts = np.array_split(counted[np.argsort(ages[counted])], min(10, len(counted) // 4))
    return replace(
        usual,
        ages=np.array([np.median(ages[part]) for part in parts]),
        log_biomass=np.array([np.median(np.log(x[part, rows.BIOMASS])) for part in parts]),
    )
