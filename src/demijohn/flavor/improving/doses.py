"""From a rise in a reading to something that can be weighed out."""

import math
from dataclasses import dataclass

from demijohn import units
from demijohn.flavor.improving.entry import Entry

_WEIGHTS = (("kg", 1e3), ("g", 1.0), ("mg", 1e-3), ("µg", 1e-6), ("ng", 1e-9))
_VOLUMES = (("L", 1e3), ("mL", 1.0), ("µL", 1e-3))


@dataclass(frozen=True)
class Dose:
    """Of the pure compound, rounded down to three digits."""

    amount: float
    unit: str

    def __str__(self) -> str:
        return f"{self.amount:g} {self.unit}"


def dose_for(entry: Entry, now: float, wanted: float, liters: float) -> Dose:
    """`now` and `wanted` are real amounts, in the entry's unit."""
    unit, now = entry.measure, max(now, 0)
    assert entry.dosable
    assert unit is not None
    if unit.dimension == "alcohol":  # what is added also adds to the volume
        return _readable(1000 * liters * (wanted - now) / (100 - wanted), _VOLUMES)
    return _readable(unit.convert(wanted - now, units.unit("g/L")) * liters, _WEIGHTS)


def _readable(amount: float, choices: tuple[tuple[str, float], ...]) -> Dose:
    symbol, size = next((choice for choice in choices if amount >= choice[1]), choices[-1])
    if amount <= 0:
        return Dose(0, symbol)
    decimals = 2 - math.floor(math.log10(amount / size))
    return Dose(round(math.floor(amount / size * 10**decimals + 1e-9) / 10**decimals, decimals), symbol)
