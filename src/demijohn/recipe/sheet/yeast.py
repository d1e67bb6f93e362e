"""How much yeast to pitch, and how much sugar to prime with."""

import math
from dataclasses import dataclass

from demijohn.chemistry.gravity import plato_from_sg
from demijohn.recipe import calculator
from demijohn.recipe.model import BILLION_PER_LIQUID_PACK, DRY_PACK_GRAMS, AmountUnit, Recipe, Yeast
from demijohn.recipe.stock import YeastLot
from demijohn.units import convert

STRONG_OG = 1.075  # from which a wort wants more yeast and more time
ENOUGH_YEAST = 0.75  # the share of a pitch that will do without a starter

_MILLION_CELLS_PER_ML_PLATO = {"ale": 0.75, "lager": 1.5, "wheat": 0.6}
_MORE_FOR_STRONG = 4 / 3
_BILLION_PER_DRY_GRAM = 15
_BILLION_PER_SLURRY_ML = 1.2
_PARDONED_PACKS = 0.25  # a shortfall that is not worth opening another pack for
_CO2_GRAMS_PER_VOLUME = 1.964  # in a liter of beer
_CO2_PER_SUCROSE = 0.5146  # four moles from one, by weight


@dataclass(frozen=True)
class Pitch:
    billion_cells: float
    amount: float
    unit: AmountUnit


def pitch(recipe: Recipe, lot: YeastLot) -> Pitch:
    """In the unit that the lot is kept in."""
    return pitch_of(lot.ingredient, calculator.calculate(recipe).og, recipe.volume_l, lot.unit)


def pitch_of(yeast: Yeast, og: float, liters: float, unit: AmountUnit) -> Pitch:
    rate = _MILLION_CELLS_PER_ML_PLATO.get(yeast.kind, _MILLION_CELLS_PER_ML_PLATO["ale"])
    cells = rate * liters * max(plato_from_sg(og), 0) * (_MORE_FOR_STRONG if og >= STRONG_OG else 1)
    is_dry = yeast.form == "dry" or (not yeast.form and unit != "L")
    if unit == "packs":
        packs = cells / (_BILLION_PER_DRY_GRAM * DRY_PACK_GRAMS if is_dry else BILLION_PER_LIQUID_PACK)
        return Pitch(cells, max(1, math.ceil(packs - _PARDONED_PACKS)), unit)
    # Either kind weighs about a gram for each mL.
    return Pitch(cells, math.ceil(cells / (_BILLION_PER_DRY_GRAM if is_dry else _BILLION_PER_SLURRY_ML)) / 1000, unit)


def priming_kg(liters: float, volumes: float, warmest_c: float) -> float:
    """Of table sugar. The beer still holds the CO2 that it could at its warmest."""
    fahrenheit = convert(min(warmest_c, 34), "°C", "°F")  # where the usual fit to CO2's solubility turns
    held = 3.0378 - 0.050062 * fahrenheit + 0.00026555 * fahrenheit**2
    return max(volumes - held, 0) * _CO2_GRAMS_PER_VOLUME / _CO2_PER_SUCROSE * liters / 1000
