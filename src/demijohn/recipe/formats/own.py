"""Settings and equipment, which neither standard has room for, in a field that other programs ignore."""

from dataclasses import replace
from typing import Any

from demijohn.recipe.model import Recipe
from demijohn.recipe.plain import from_data, to_data


def own_data(recipe: Recipe) -> dict[str, Any]:
    return {"settings": to_data(recipe.settings), "equipment": to_data(recipe.equipment)}


def with_own_data(recipe: Recipe, data: object, place: str) -> Recipe:
    own = from_data(Recipe, data, place)
    return replace(recipe, settings=own.settings, equipment=own.equipment)
