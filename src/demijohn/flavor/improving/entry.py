"""One row of the column sheet, and what shows that it can't be right."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from demijohn import units
from demijohn.arrays import Floats
from demijohn.chemistry.alcohol import ETHANOL_G_L_PER_ABV
from demijohn.flavor.improving import compounds

BASES = {"linear": 0.0, "log10": 10.0, "log2": 2.0, "ln": math.e}
MOST_ABV = 70
_MOST_GRAMS_PER_LITER = 500
_LEAST_PEAK_AREA = 1e6  # a lab would have given an amount this large in a larger unit


@dataclass(frozen=True)
class Entry:
    """`unit` is that of the real amounts, of which the column holds the logarithms unless `scale` is linear."""

    column: str
    unit: str
    scale: str
    food_grade: bool
    confirmed: bool = False

    @property
    def dosable(self) -> bool:
        return self.food_grade and self.confirmed

    @property
    def measure(self) -> units.Unit | None:
        """The unit, if it says how much there is in a liter."""
        unit = units.find_unit(self.unit)
        return unit if unit and unit.dimension in ("concentration", "alcohol") else None

    def real(self, readings: ArrayLike) -> Floats:
        base = BASES[self.scale]
        return np.asarray(base ** np.minimum(readings, 100) if base else readings, float)

    def readings(self, real: ArrayLike) -> Floats:
        base = BASES[self.scale]
        return np.asarray(np.log(real) / np.log(base) if base else real, float)

    def abv(self, readings: ArrayLike) -> Floats:
        """For the column of ethanol."""
        unit, real = self.measure, self.real(readings)
        if unit and unit.dimension == "concentration":
            return unit.convert(real, units.unit("g/L")) / ETHANOL_G_L_PER_ABV
        return real


def dosing_fault(entry: Entry, readings: Floats, is_ethanol: bool) -> str:
    """Why a row that was confirmed as food-grade can't be dosed, or `""`."""
    if compounds.is_harmful(entry.column):
        return "this compound is harmful and never gets a dose. Write no under food grade"
    if compounds.is_sum(entry.column) or compounds.is_property(entry.column):
        return "this is not one compound that can be weighed out. Write no under food grade"
    return _unit_fault(entry, is_ethanol) or scale_fault(entry, readings, is_ethanol)


def _unit_fault(entry: Entry, is_ethanol: bool) -> str:
    unit, stated = entry.measure, compounds.stated_unit(entry.column)
    if unit is None:
        choices = ", ".join([*units.symbols("concentration"), "or % ABV for ethanol"])
        return f"a dose needs the amount in a liter, and '{entry.unit}' does not say that. Choose from: {choices}"
    if unit.dimension == "alcohol" and not is_ethanol:
        return "only ethanol can be in % ABV. If this is it, name it with --ethanol"
    guessed = is_ethanol and stated == "% ABV" and "%" not in entry.column
    if stated and not guessed and units.find_unit(stated) != unit:
        return f"the header says {stated}, not {entry.unit}. For a dose in another unit, convert the column and refit"
    return ""


def scale_fault(entry: Entry, readings: Floats, is_ethanol: bool) -> str:
    """Why the fitted samples' readings can't be on this scale and in this unit, or `""`."""
    readings, unit = readings[~np.isnan(readings)], entry.measure
    real, check = entry.real(readings), "Check the unit and the scale"
    if abs(readings.mean()) < 0.02 and abs(readings.std() - 1) < 0.05:
        return "these readings look standardized, so the real amounts are lost. Fit the lab's own numbers"
    if (real < -0.1 * real.std()).any():
        return f"amounts can't be as low as {real.min():.3g}. Are these logarithms? Then the scale is log10 or ln"
    if entry.scale == "linear" and compounds.stated_scale(entry.column):
        return "the header says that these are logarithms, so the scale can't be linear"
    if looks_like_peak_areas(entry, readings):
        return f"numbers as large as {real.max():.3g} look like peak areas, which don't say how much is in a liter"
    most = compounds.ceiling(entry.column) or _MOST_GRAMS_PER_LITER
    if is_ethanol or unit is None:
        impossible = entry.abv(readings).max() > MOST_ABV
    else:
        impossible = real.max() > units.unit("g/L").convert(float(most), unit)
    return f"read so, a sample has {real.max():.3g} {entry.unit}, which no drink has. {check}" if impossible else ""


def looks_like_peak_areas(entry: Entry, readings: Floats) -> bool:
    return not compounds.stated_unit(entry.column) and bool(np.nanmax(entry.real(readings)) > _LEAST_PEAK_AREA)
