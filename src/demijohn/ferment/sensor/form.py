"""The fitted sensor: kinetics, corrected by the other readings, and held to the mass balance."""

from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats, Ints
from demijohn.chemistry.alcohol import MAX_ETHANOL_PER_SUGAR
from demijohn.ferment.sensor import rows
from demijohn.ferment.sensor.kinetics import Course, RateLaw, Usual
from demijohn.ferment.sensor.rows import Target, Walk
from demijohn.models import stored
from demijohn.models.forms import Form

SHARES = np.linspace(0, 1, 6)  # of the sugar left: where a sensor's error is tabled


def readings_of(x: Floats, course: Course, usual: Usual) -> Floats:
    """The inputs that may say how far a batch is, gravity first, and then the fall in gravity."""
    gravity = x[:, rows.DENSITY]
    at_start = usual.first_gravity(x, course.walk)
    if len(usual.sugar_line):
        at_start = np.where(np.isnan(at_start), (course.initial - usual.sugar_line[0]) / usual.sugar_line[1], at_start)
    return np.column_stack(
        [gravity, at_start - gravity, x[:, [rows.TEMPERATURE, rows.BIOMASS]], x[:, rows.DENSITY + 1 :]]
    )


def basis_of(sugar: Floats, initial: Floats, usual: Usual) -> Floats:
    return np.column_stack([np.ones(len(sugar)), sugar / usual.sugar, initial / usual.sugar - 1])


@stored("ferment-surprises")
@dataclass(frozen=True, eq=False)
class Surprises:
    """How far each reading is from what the kinetics expect, in deviations.

    A gap takes the batch's last surprise, and a reading that was never made is no surprise.
    """

    columns: Ints
    expected: Floats  # basis by columns
    deviations: Floats

    def of(self, readings: Floats, basis: Floats, walk: Walk) -> Floats:
        found = np.clip((readings[:, self.columns] - basis @ self.expected) / self.deviations, -12, 12)
        return np.column_stack([basis[:, 1:], *(walk.latest(column, 0.0) for column in found.T)])


def gravity_basis(x: Floats, basis: Floats) -> Floats:
    return np.column_stack([basis[:, 0], 10 * (x[:, rows.DENSITY] - 1), basis[:, 2]])


@stored("ferment-tether")
@dataclass(frozen=True, eq=False)
class Tether:
    """Sugar stays within `reach` g/L of a line on gravity. A tank that sticks is unlike all that the model saw,
    and the kinetics alone would call it dry.
    """

    line: Floats
    reach: float

    def held(self, sugar: Floats, x: Floats, basis: Floats, walk: Walk) -> Floats:
        gap = gravity_basis(x, basis) @ self.line - sugar
        return np.asarray(sugar + walk.latest(gap - np.clip(gap, -self.reach, self.reach), 0.0))


@stored("ferment-balance")
@dataclass(frozen=True)
class Balance:
    """Alcohol at the start, unless a batch states its own, and the grams made from each gram of sugar."""

    start: float
    highest_start: float
    made: float

    def starts(self, x: Floats, otherwise: float) -> Floats:
        return np.where(np.isnan(x[:, rows.INITIAL_ETHANOL]), otherwise, np.maximum(x[:, rows.INITIAL_ETHANOL], 0))


@stored("ferment-floored")
@dataclass(frozen=True, eq=False)
class Floored:
    """A form that knows no physics, with a least value for each target."""

    form: Form
    least: Floats

    def predict(self, x: Floats) -> Floats:
        return np.maximum(self.form.predict(x), self.least)

    def bounds(self, x: Floats) -> tuple[Floats, Floats]:
        return self.least, np.full(len(self.least), np.inf)


def floors(targets: tuple[Target, ...]) -> Floats:
    return np.array([-np.inf if target.quantity == "other" else 0.0 for target in targets])


@stored("ferment-sensor")
@dataclass(frozen=True, eq=False)
class Sensor:
    """`correction` maps the surprises to changes in sugar, in alcohol, and then to each further target.

    `errors` are by `SHARES` and targets. `blind` is the variance that each absent input adds to each target.
    """

    targets: tuple[Target, ...]
    usual: Usual
    laws: tuple[RateLaw, ...]
    weights: Floats
    surprises: Surprises
    correction: Form
    tether: Tether | None
    balance: Balance
    errors: Floats
    blind: Floats

    def kinetic_sugar(self, course: Course) -> Floats:
        return np.asarray(self.weights @ np.array([law.sugar(course) for law in self.laws]))

    def state(self, x: Floats) -> tuple[Floats, Floats]:
        """Initial sugar; and columns of sugar, alcohol and the further targets."""
        course = self.usual.course(x)
        sugar, initial = self.kinetic_sugar(course), course.initial
        basis = basis_of(sugar, initial, self.usual)
        found = self.correction.predict(self.surprises.of(readings_of(x, course, self.usual), basis, course.walk))
        sugar = sugar + found[:, 0]
        found[:, 0] = np.clip(self.tether.held(sugar, x, basis, course.walk) if self.tether else sugar, 0, initial)
        start, used = self.balance.starts(x, self.balance.start), initial - found[:, 0]
        made = np.clip(self.balance.made * used + found[:, 1], -start, MAX_ETHANOL_PER_SUGAR * used)
        found[:, 1] = start + made
        return initial, found

    def predict(self, x: Floats) -> Floats:
        return self.as_targets(self.state(x)[1])

    def as_targets(self, state: Floats) -> Floats:
        further = iter(range(2, state.shape[1]))
        places = {"sugar": 0, "ethanol": 1}
        columns = [places[one.quantity] if one.quantity in places else next(further) for one in self.targets]
        return np.asarray(state[:, columns] / [target.grams for target in self.targets])

    def spread(self, x: Floats) -> Floats:
        initial, state = self.state(x)
        usual = np.column_stack([np.interp(state[:, 0] / initial, SHARES, errors) for errors in self.errors.T])
        return np.asarray(np.sqrt(usual**2 + np.isnan(x) @ self.blind))

    def bounds(self, x: Floats) -> tuple[Floats, Floats]:
        initial = self.usual.initial_sugar(x, Walk.along(x))
        initial = np.where(np.isnan(x[:, rows.INITIAL_SUGAR]), np.inf, initial)
        most = {
            "sugar": initial,
            "ethanol": self.balance.starts(x, self.balance.highest_start) + MAX_ETHANOL_PER_SUGAR * initial,
            "other": np.full(len(x), np.inf),
        }
        return floors(self.targets), np.column_stack([most[target.quantity] / target.grams for target in self.targets])
