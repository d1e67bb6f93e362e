"""Recipe files: BeerXML and BeerJSON both ways; Brewfather's JSON and BeerSmith's .bsmx in."""

from demijohn.recipe.formats.imported import Imported, Library
from demijohn.recipe.formats.programs import PROGRAMS
from demijohn.recipe.formats.reading import read_equipment, read_file, read_ingredients, read_recipes
from demijohn.recipe.formats.selection import RecipeSource, gather
from demijohn.recipe.formats.writing import format_for, write_recipes

__all__ = [
    "PROGRAMS",
    "Imported",
    "Library",
    "RecipeSource",
    "format_for",
    "gather",
    "read_equipment",
    "read_file",
    "read_ingredients",
    "read_recipes",
    "write_recipes",
]
