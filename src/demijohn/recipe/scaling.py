"""The same beer at another size or efficiency, or on other equipment."""

import math
from dataclasses import replace

from demijohn.files import PathLike
from demijohn.limits import recipe as limits
from demijohn.recipe import calculator
from demijohn.recipe.equipment import load_equipment
from demijohn.recipe.model import Equipment, FermentableAddition, HopAddition, Recipe, YeastAddition
from demijohn.recipe.validation import validate


def scale(
    recipe: Recipe,
    *,
    volume: float | None = None,
    efficiency: float | None = None,
    equipment: Equipment | PathLike | None = None,
) -> Recipe:
    """The same beer at another volume or efficiency, or on other equipment.

    Each fermentable keeps its gravity points, and each hop its IBU or, if it gives none, its dose per liter.

    Without new equipment, the losses of the recipe's own grow in proportion.
    """
    if volume is not None:
        limits.LITERS.check("volume", volume)
    if efficiency is not None:
        limits.EFFICIENCY.check("efficiency", efficiency)
    size = (volume or recipe.volume_l) / recipe.volume_l
    frame = _resized(recipe, volume or recipe.volume_l)
    if equipment is not None:
        frame = _moved(frame, load_equipment(equipment))
    frame = validate(replace(frame, efficiency=efficiency or frame.efficiency, fermentables=()))
    frame = replace(frame, fermentables=tuple(_fermentable(one, recipe, frame) for one in recipe.fermentables))
    gravities = calculator.calculate(recipe).boil_gravity, calculator.calculate(frame).boil_gravity
    water = frame.grain_kg / recipe.grain_kg if recipe.grain_kg else size  # the mash keeps its thickness
    return replace(
        frame,
        hops=tuple(_hop(one, recipe, frame, *gravities) for one in recipe.hops),
        yeasts=tuple(_yeast(one, size) for one in recipe.yeasts),
        others=tuple(replace(one, amount=one.amount * size) for one in recipe.others),
        mash=tuple(replace(step, water_l=step.water_l and step.water_l * water) for step in recipe.mash),
    )


def _resized(recipe: Recipe, volume: float) -> Recipe:
    size, own = volume / recipe.volume_l, recipe.equipment
    return replace(
        recipe,
        volume_l=volume,
        boil_volume_l=recipe.boil_volume_l and recipe.boil_volume_l * size,
        equipment=own
        and replace(
            own,
            kettle_loss_l=own.kettle_loss_l * size,
            fermenter_loss_l=own.fermenter_loss_l * size,
            top_up_l=own.top_up_l * size,
            boil_off_l_per_hour=own.boil_off_l_per_hour * size,
        ),
    )


def _moved(recipe: Recipe, equipment: Equipment) -> Recipe:
    moved = validate(replace(recipe, equipment=equipment, boil_volume_l=None, fermentables=()))
    mash = equipment.mash_efficiency or calculator.mash_efficiency(recipe)
    return replace(
        moved,
        efficiency=calculator.brewhouse_efficiency(mash, recipe.volume_l, equipment),
        boil_volume_l=calculator.pre_boil_liters(moved),
    )


def _fermentable(addition: FermentableAddition, old: Recipe, new: Recipe) -> FermentableAddition:
    reference = replace(addition.fermentable, yield_percent=100)  # so that rice hulls follow the grain
    before, after = (calculator.points_per_kg(reference, recipe) for recipe in (old, new))
    return replace(addition, kg=addition.kg * (before / after if before else new.volume_l / old.volume_l))


def _hop(addition: HopAddition, old: Recipe, new: Recipe, old_gravity: float, new_gravity: float) -> HopAddition:
    before, after = calculator.ibu_per_kg(addition, old, old_gravity), calculator.ibu_per_kg(addition, new, new_gravity)
    return replace(addition, kg=addition.kg * (before / after if after else new.volume_l / old.volume_l))


def _yeast(addition: YeastAddition, size: float) -> YeastAddition:
    amount = addition.amount * size
    if addition.unit == "packs" and amount and size != 1:
        amount = float(max(1, math.ceil(amount - 0.1)))  # whole packs, though not one more for a trifle
    return replace(addition, amount=amount)
