"""The mash, the fermentation and the pitch that a designed recipe gets."""

from dataclasses import replace

from demijohn.recipe.calculator import Figures, calculate
from demijohn.recipe.display import MINUTES_PER_DAY
from demijohn.recipe.model import FermentationStep, MashStep, Recipe, Yeast, YeastAddition
from demijohn.recipe.ranges import Range
from demijohn.recipe.sheet.water import Water, water
from demijohn.recipe.sheet.yeast import STRONG_OG, pitch_of
from demijohn.recipe.stock import YeastLot
from demijohn.recipe.styles import Pattern

_MASH_C = Range(63, 70)
_MASH_SHIFT_C = 2
_AGED_FROM_ABV = 8
_FRESH_FROM_KG_PER_L = 0.002  # of dry hops, whose aroma fades
_USUAL_RANGES_C = {"lager": (10.0, 14.0), "ale": (18.0, 22.0)}


def with_schedules(recipe: Recipe, pattern: Pattern, yeast: YeastLot, style_fg: Range | None) -> Recipe:
    figures, volumes = calculate(recipe), water(recipe)
    needed = pitch_of(yeast.ingredient, figures.og, recipe.volume_l, yeast.unit).amount
    return replace(
        recipe,
        yeasts=(YeastAddition(yeast.ingredient, min(needed, yeast.amount), yeast.unit),),
        boil_volume_l=round(volumes.pre_boil, 2),
        mash=_mash(recipe, volumes, _rest_c(pattern, figures, style_fg)),
        fermentation=_fermentation(recipe, yeast, figures),
        carbonation=pattern.carbonation,
    )


def completed(recipe: Recipe, yeast: YeastLot | None) -> tuple[Recipe, list[str]]:
    """A written recipe with usual schedules where it has none, and the names of those."""
    lot = yeast or YeastLot(ingredient=Yeast(""), group="neutral", amount=0)
    whole = replace(
        recipe,
        mash=recipe.mash or _mash(recipe, water(recipe), Pattern.mash_c),
        fermentation=recipe.fermentation or _fermentation(recipe, lot, calculate(recipe)),
        carbonation=recipe.carbonation or Pattern.carbonation,
    )
    names = {"mash": "mash schedule", "fermentation": "fermentation schedule", "carbonation": "carbonation"}
    return whole, [name for field, name in names.items() if getattr(whole, field) != getattr(recipe, field)]


def _rest_c(pattern: Pattern, figures: Figures, style_fg: Range | None) -> float:
    """A warmer mash leaves a fuller beer, which makes up in part for a yeast that ends outside the style."""
    if style_fg is None or style_fg.miss(figures.fg) < 0.0005:
        return pattern.mash_c
    return _MASH_C.nearest(pattern.mash_c + (_MASH_SHIFT_C if figures.fg < style_fg.low else -_MASH_SHIFT_C))


def _mash(recipe: Recipe, volumes: Water, rest_c: float) -> tuple[MashStep, ...]:
    if not recipe.grain_kg:
        return ()
    rest = MashStep("Conversion", rest_c, 75 if rest_c < 65 else 60, water_l=round(volumes.mash, 2))
    return rest, MashStep("Mash out", 76, 10, "temperature")


def _fermentation(recipe: Recipe, lot: YeastLot, figures: Figures) -> tuple[FermentationStep, ...]:
    """Cool at first, when the flavors form, and then warmer, so that the yeast finishes and cleans up."""
    yeast, is_strong = lot.ingredient, figures.og >= STRONG_OG
    low, high = _USUAL_RANGES_C["lager" if yeast.kind == "lager" else "ale"]
    low, high = yeast.min_c or low, yeast.max_c or high
    if lot.group == "lager":
        start = max(low + 1, 10)
        steps = [FermentationStep("Primary", start, 14 if is_strong else 10), FermentationStep("Diacetyl rest", 16, 3)]
    else:
        start = round(max(low if is_strong else low + (high - low) / 6, min(18, high - 2)))
        finish = high if lot.group in ("abbey", "saison", "kveik") else min(start + 3, high)
        steps = [FermentationStep("Primary", start, 6 if is_strong else 4)]
        steps.append(FermentationStep("Finish, until the gravity is steady", finish, 10 if is_strong else 6))
    if dry := [one for one in recipe.hops if one.use == "dry hop"]:
        steps.append(FermentationStep("Dry hop", 16, max(one.minutes for one in dry) / MINUTES_PER_DAY))
    is_best_fresh = sum(one.kg for one in dry) > _FRESH_FROM_KG_PER_L * recipe.volume_l
    if lot.group in ("lager", "common", "kolsch"):
        steps.append(FermentationStep("Lagering", 2, 56 if is_strong else 28 if lot.group == "lager" else 14))
    elif lot.group == "wild":
        steps.append(FermentationStep("Aging", 18, 365))
    elif figures.abv >= _AGED_FROM_ABV and not is_best_fresh:
        steps.append(FermentationStep("Conditioning", 12, 60))
    elif yeast.kind != "wheat":  # a wheat beer is meant to stay cloudy
        steps.append(FermentationStep("Cold crash", 3, 2))
    return tuple(steps)
