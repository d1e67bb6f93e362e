"""Typical figures for common ingredients, found by the names that people give them."""

from demijohn.recipe.catalog.entries import (
    AROMAS,
    Entry,
    HopEntry,
    MaltEntry,
    YeastEntry,
    distinctive,
    hops,
    malts,
    yeasts,
)
from demijohn.recipe.catalog.matching import find_hop, find_malt, find_yeast, hop_variety, similar_names
from demijohn.recipe.catalog.roles import malt_role, yeast_group

__all__ = [
    "AROMAS",
    "Entry",
    "HopEntry",
    "MaltEntry",
    "YeastEntry",
    "distinctive",
    "find_hop",
    "find_malt",
    "find_yeast",
    "hop_variety",
    "hops",
    "malt_role",
    "malts",
    "similar_names",
    "yeast_group",
    "yeasts",
]
