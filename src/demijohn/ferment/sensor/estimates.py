"""The sensor's predictions, with what a winemaker reads off them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from demijohn.arrays import Floats
from demijohn.chemistry.alcohol import ETHANOL_G_L_PER_ABV
from demijohn.ferment.sensor import rows
from demijohn.ferment.sensor.corrections import USUAL_YIELD
from demijohn.ferment.sensor.form import Sensor
from demijohn.ferment.sensor.reading import TankReader
from demijohn.ferment.sensor.rows import Quantity, TankInputs, Target, Walk
from demijohn.models import Predictions
from demijohn.tables import Cell

_PHASES = ("lag", "active", "slowing", "stationary")
_PHASE_ENDS = (0.07, 0.7, 0.95)  # shares of the sugar used


@dataclass(frozen=True, eq=False)
class Estimates(Predictions):
    inputs: TankInputs

    @property
    def kinds(self) -> tuple[Target, ...]:
        assert isinstance(self.model.reader, TankReader)
        return self.model.reader.targets

    def in_grams(self, quantity: Quantity) -> tuple[Floats, Floats, Floats]:
        """Value, low and high of sugar or of ethanol, in g/L. They are NaN if it is no target."""
        value, low, high = (rows.in_grams(part, self.kinds, quantity) for part in (self.values, self.low, self.high))
        return value, low, high

    @property
    def sugar(self) -> Floats:
        return self.in_grams("sugar")[0]

    @property
    def alcohol(self) -> Floats:
        return self.in_grams("ethanol")[0]

    @property
    def abv(self) -> Floats:
        return self.alcohol / ETHANOL_G_L_PER_ABV

    @cached_property
    def phases(self) -> list[str]:
        """By the share of the sugar that is used. None of them means dry, which takes a lab value."""
        x, form = self.inputs.x, self.model.form
        if isinstance(form, Sensor):
            initial, state = form.state(x)
            used = 1 - state[:, 0] / initial
        else:
            initial = x[:, rows.INITIAL_SUGAR]
            initial = np.where(np.isnan(initial), self.sugar[Walk.along(x).first], initial).clip(1e-9)
            used = np.where(np.isnan(self.sugar), self.alcohol / USUAL_YIELD, initial - self.sugar) / initial
        return ["" if np.isnan(share) else _PHASES[np.searchsorted(_PHASE_ENDS, share)] for share in used]

    def records(self) -> list[dict[str, Cell]]:
        records, x, abv = super().records(), self.inputs.x, self.abv.tolist()
        for number, record in enumerate(records):
            target, row = divmod(number, len(x))
            record["batch"] = self.inputs.batches[int(x[row, rows.BATCH])]
            record["hours"], record["phase"] = float(x[row, rows.HOURS]), self.phases[row]
            record["abv"] = abv[row] if self.kinds[target].quantity == "ethanol" else None
        return records
