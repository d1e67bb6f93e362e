"""Settings and equipment, which neither standard has room for, in a field that other programs ignore."""

from dataclasses import replace
from typing import Any

from demijohn.recipe.model import Recipe
from demijohn.recipe.plain import from_data, to_data

_NOT_IN_BEERXML = (
    "mash_efficiency",
    "fermenter_loss_l",
    "grain_absorption_l_per_kg",
    "mash_thickness_l_per_kg",
    "sparge",
    "kettle_l",
)


def own_data(recipe: Recipe) -> dict[str, Any]:
    return {"settings": to_data(recipe.settings), "equipment": to_data(recipe.equipment)}


def with_own_data(recipe: Recipe, data: object, place: str) -> Recipe:
    """What the standard's own fields say comes first, since someone may have edited those."""
    own, standard = from_data(Recipe, data, place), recipe.equipment
    equipment = standard or own.equipment
    if standard and own.equipment:
        equipment = replace(standard, **{name: getattr(own.equipment, name) for name in _NOT_IN_BEERXML})
    return replace(recipe, settings=replace(own.settings, ibu_formula=recipe.settings.ibu_formula), equipment=equipment)
