"""How sugar falls: the yeast's work adds up along a batch, and a curve turns that work into sugar used."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from demijohn.arrays import Floats
from demijohn.ferment.sensor import rows
from demijohn.ferment.sensor.rows import Walk
from demijohn.ferment.simulation.coleman import PER_DEGREE
from demijohn.models import stored

Curve = Literal["monod", "weibull"]
_ALONG_A_STEP = (np.arange(8) + 0.5) / 8


@dataclass(frozen=True, eq=False)
class Course:
    """What the rate law needs of each row, in units of the usual batch.

    `steps`, `warmth` and `crowding` hold for the step that ends at the row: its length, its °C over the
    usual, and the logarithm of its biomass over the usual batch's most.
    """

    walk: Walk
    steps: Floats
    warmth: Floats
    crowding: Floats
    initial: Floats
    strength: Floats


@stored("ferment-usual")
@dataclass(frozen=True, eq=False)
class Usual:
    """The usual batch, which sets the scales and stands in for missing readings.

    `hours` is its time to half its sugar. `sugar_line` gives initial sugar from the first gravity, if known.
    """

    hours: float
    temperature: float
    sugar: float
    sugar_line: Floats
    ages: Floats
    log_biomass: Floats

    def first_gravity(self, x: Floats, walk: Walk) -> Floats:
        """The gravity in the batch's first row, if that is early enough to be the must's."""
        return np.where(x[walk.first, rows.HOURS] <= self.hours / 5, x[walk.first, rows.DENSITY], np.nan)

    def initial_sugar(self, x: Floats, walk: Walk) -> Floats:
        initial = x[:, rows.INITIAL_SUGAR]
        if len(self.sugar_line):
            at_start = self.first_gravity(x, walk)
            initial = np.where(np.isnan(initial), self.sugar_line[0] + self.sugar_line[1] * at_start, initial)
        return np.where(initial > 0, initial, self.sugar)

    def course(self, x: Floats) -> Course:
        walk = Walk.along(x)
        steps = walk.steps(x[:, rows.HOURS]) / self.hours
        warmth = walk.between(walk.latest(x[:, rows.TEMPERATURE] - self.temperature, 0.0))
        crowding = self._crowding(x, walk, age_of(walk, steps, warmth)) if len(self.ages) else np.zeros(len(x))
        initial = self.initial_sugar(x, walk)
        return Course(walk, steps, warmth, crowding, initial, np.log(initial / self.sugar))

    def _crowding(self, x: Floats, walk: Walk, ages: Floats) -> Floats:
        """Between counts, biomass follows the usual batch's, in the proportion that was last counted."""
        counted = np.log(np.maximum(x[:, rows.BIOMASS], 1e-300)) - np.interp(ages, self.ages, self.log_biomass)
        proportion = walk.between(np.exp(walk.latest(np.clip(counted, -2, 2), 0.0)))
        along = ages[:, None] - walk.steps(ages)[:, None] * _ALONG_A_STEP
        usual = np.exp(np.interp(along, self.ages, self.log_biomass) - self.log_biomass.max()).mean(axis=1)
        return np.asarray(np.log(proportion * usual))


def age_of(walk: Walk, steps: Floats, warmth: Floats, per_degree: Floats | float = PER_DEGREE) -> Floats:
    """Time as the yeast feels it, which runs faster in the warm."""
    return walk.total(steps * np.exp(per_degree * warmth))


def sugar_left(curve: Curve, counted: bool, parameters: Floats, course: Course) -> Floats:
    """In g/L, for each row. Given a matrix of parameters, for each of its rows.

    Unless the yeast is `counted`, it grows along a logistic curve. Its integral is a softplus, so steps of
    any length are exact.
    """
    speed, per_degree, shape, per_strength, floor, *yeast = parameters.T[..., None]
    walk = course.walk
    if counted:
        work = walk.total(course.steps * np.exp(per_degree * course.warmth + yeast[0] * course.crowding))
    else:
        age, lag, width = age_of(walk, course.steps, course.warmth, per_degree), yeast[0], np.exp(yeast[1])
        work = width * (np.logaddexp(0, (age - lag) / width) - np.logaddexp(0, -lag / width))
    work = np.maximum(work, 0) * np.exp(speed - per_strength * course.strength)
    if curve == "monod":
        share = _monod(work, np.exp(shape - course.strength))
    else:
        share = np.exp(-((work + 1e-12) ** np.exp(shape)))
    return np.asarray(course.initial * (floor + (1 - floor) * share))


def _monod(work: Floats, half_rate: Floats) -> Floats:
    """Solves du/dw = −(K + 1)·u / (K + u) from u = 1, by Newton's method on log u."""
    goal = 1 - work * (half_rate + 1)
    logs = np.minimum(goal / half_rate, np.log(np.clip(goal, np.minimum(half_rate, 1), 1)))
    for _ in range(5):
        share = np.exp(logs)
        logs = logs - (half_rate * logs + share - goal) / (half_rate + share)
    return np.asarray(np.exp(np.minimum(logs, 0)))


@stored("ferment-rate-law")
@dataclass(frozen=True, eq=False)
class RateLaw:
    curve: Curve
    counted: bool
    parameters: Floats

    def sugar(self, course: Course) -> Floats:
        return np.clip(sugar_left(self.curve, self.counted, self.parameters, course), 0, course.initial)
