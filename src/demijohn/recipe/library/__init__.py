"""What can be done with recipes that are already written: check, convert and scale."""

from demijohn.recipe.library.checking import Check, CheckedRecipe, check
from demijohn.recipe.library.converting import Conversion, convert
from demijohn.recipe.library.resizing import Scaling, scale_recipes

__all__ = [
    "Check",
    "CheckedRecipe",
    "Conversion",
    "Scaling",
    "check",
    "convert",
    "scale_recipes",
]
