"""Lab values that the mass balance rules out."""

from dataclasses import dataclass

import numpy as np

from demijohn.chemistry.alcohol import MAX_ETHANOL_PER_SUGAR
from demijohn.ferment.sensor import rows
from demijohn.ferment.sensor.rows import TankData, Walk

_TOLERANCE = 0.04  # of the initial sugar, for the errors of two assays
_LEAST_YIELD = 0.25


@dataclass(frozen=True)
class Break:
    id: str
    sugar: float
    alcohol: float
    reason: str


def balance_breaks(data: TankData) -> list[Break]:
    """Each sample is held against its batch's start."""
    walk, sugar, ethanol = Walk.along(data.x), data.measured("sugar"), data.measured("ethanol")
    initial, stated = data.x[:, rows.INITIAL_SUGAR], data.x[:, rows.INITIAL_ETHANOL]
    used, slack = initial - sugar, _TOLERANCE * initial
    first = walk.earliest(np.where(used < 2 * slack, ethanol, np.nan))
    made = ethanol - np.nan_to_num(np.where(np.isnan(stated), first, stated))
    most = MAX_ETHANOL_PER_SUGAR * np.maximum(used, 0)
    before = walk.latest(sugar)[walk.previous]
    dipped = (sugar > before + 2 * slack) & ~walk.is_first
    found = []
    for row in range(len(data)):
        if used[row] < -slack[row]:
            reason = f"{-used[row]:.0f} g/L more sugar than at the start"
        elif dipped[row]:
            reason = f"sugar rose from {before[row]:.0f} g/L, so this value or that one is wrong"
        elif made[row] > most[row] + slack[row]:
            reason = f"{made[row]:.0f} g/L of alcohol made, but the sugar used gives at most {most[row]:.0f}"
        elif made[row] < _LEAST_YIELD * used[row] - slack[row]:
            reason = f"{used[row]:.0f} g/L of sugar used, but only {max(made[row], 0):.0f} of alcohol made"
        else:
            continue
        found.append(Break(data.ids[row], float(sugar[row]), float(ethanol[row]), reason))
    return found
