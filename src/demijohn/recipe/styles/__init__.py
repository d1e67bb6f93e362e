"""The BJCP 2021 styles' vital statistics, and how each family of styles is brewed."""

from demijohn.recipe.styles.patterns import Part, Pattern, Stage, Timing, pattern
from demijohn.recipe.styles.vitals import Style, all_styles, find_style, fitting_styles

__all__ = ["Part", "Pattern", "Stage", "Style", "Timing", "all_styles", "find_style", "fitting_styles", "pattern"]
