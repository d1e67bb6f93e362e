"""Recipes: design them from a stock, calculate them, and read and write their files."""

from demijohn.recipe.calculator import Figures, calculate
from demijohn.recipe.designer import BrewableStyles, Design, Designed, brewable_styles, design
from demijohn.recipe.display import Display
from demijohn.recipe.equipment import PROFILES, load_equipment
from demijohn.recipe.examples import write_examples
from demijohn.recipe.formats import read_recipes, write_recipes
from demijohn.recipe.library import check, convert, scale_recipes
from demijohn.recipe.model import (
    Equipment,
    Fermentable,
    FermentableAddition,
    FermentationStep,
    Hop,
    HopAddition,
    MashStep,
    OtherAddition,
    Recipe,
    RecipeStyle,
    Settings,
    Yeast,
    YeastAddition,
)
from demijohn.recipe.plain import recipe_from_data, recipe_to_data
from demijohn.recipe.ranges import Range
from demijohn.recipe.scaling import scale
from demijohn.recipe.sheet.written import sheet_for
from demijohn.recipe.stock import Item, Need, Stock, build_stock, coverage, read_items, read_stock
from demijohn.recipe.study import Study, SwarmSettings, run_study
from demijohn.recipe.styles import Style, all_styles, find_style, fitting_styles

__all__ = [
    "PROFILES",
    "BrewableStyles",
    "Design",
    "Designed",
    "Display",
    "Equipment",
    "Fermentable",
    "FermentableAddition",
    "FermentationStep",
    "Figures",
    "Hop",
    "HopAddition",
    "Item",
    "MashStep",
    "Need",
    "OtherAddition",
    "Range",
    "Recipe",
    "RecipeStyle",
    "Settings",
    "Stock",
    "Study",
    "Style",
    "SwarmSettings",
    "Yeast",
    "YeastAddition",
    "all_styles",
    "brewable_styles",
    "build_stock",
    "calculate",
    "check",
    "convert",
    "coverage",
    "design",
    "find_style",
    "fitting_styles",
    "load_equipment",
    "read_items",
    "read_recipes",
    "read_stock",
    "recipe_from_data",
    "recipe_to_data",
    "run_study",
    "scale",
    "scale_recipes",
    "sheet_for",
    "write_examples",
    "write_recipes",
]
