"""What the batches so far teach the designer about this brewhouse."""

from dataclasses import dataclass, replace
from statistics import median

from demijohn.cellar import batches
from demijohn.cellar.batches import Batch
from demijohn.cellar.database import Cellar
from demijohn.limits.recipe import EFFICIENCY
from demijohn.recipe.calculator import points_per_kg

_RECENT = 10  # batches, so that a new mill or a new habit shows within a season
_POSSIBLE_ATTENUATION = (40, 100)


@dataclass(frozen=True)
class Learned:
    """The median of the latest batches, in percent."""

    value: float
    batches: int


@dataclass(frozen=True)
class Brewhouse:
    efficiency: Learned | None
    attenuations: dict[str, Learned]


def _points(batch: Batch, efficiency: float) -> list[float]:
    """Each fermentable's gravity points, in the volume that was measured."""
    assert batch.brewed is not None
    recipe = replace(batch.brewed, efficiency=efficiency, volume_l=batch.volume_l or batch.brewed.volume_l)
    return [one.kg * points_per_kg(one.fermentable, recipe) for one in recipe.fermentables]


def efficiency_of(batch: Batch) -> float | None:
    """The brewhouse efficiency at which the recipe gives the measured OG. It takes a measured volume too."""
    if not (batch.brewed and batch.og and batch.volume_l):
        return None
    without_grain, all_of_it = sum(_points(batch, 0)), sum(_points(batch, 100))
    if all_of_it - without_grain < 0.5 * all_of_it:  # mostly extract, which says little about the mash
        return None
    found = 100 * (1000 * (batch.og - 1) - without_grain) / (all_of_it - without_grain)
    return found if found in EFFICIENCY else None


def attenuation_of(batch: Batch) -> float | None:
    """The yeast's apparent attenuation of the malt, with sugars and lactose taken out."""
    og, fg = batch.og or batch.curve_og, batch.fg or batch.curve_fg
    if not (batch.brewed and og and fg and batch.status == "finished"):
        return None
    points = _points(batch, efficiency_of(batch) or batch.brewed.efficiency)
    shares = [one.fermentable.fermentability for one in batch.brewed.fermentables]
    others = [(part, share) for part, share in zip(points, shares, strict=True) if share is not None]
    malt = 1000 * (og - 1) - sum(part for part, _ in others)
    fermented = 1000 * (og - fg) - sum(part * share / 100 for part, share in others)
    low, high = _POSSIBLE_ATTENUATION
    return 100 * fermented / malt if malt > 0 and low <= 100 * fermented / malt <= high else None


def _learned(values: list[float]) -> Learned:
    return Learned(median(values[:_RECENT]), len(values[:_RECENT]))


def brewhouse(cellar: Cellar) -> Brewhouse:
    brewed = [batch for batch in batches.every(cellar) if batch.teaches]
    efficiencies = [found for batch in brewed if (found := efficiency_of(batch))]
    by_yeast: dict[str, list[float]] = {}
    for batch in brewed:
        if batch.brewed and len(batch.brewed.yeasts) == 1 and (found := attenuation_of(batch)):
            by_yeast.setdefault(batch.brewed.yeasts[0].yeast.name, []).append(found)
    attenuations = {name: _learned(values) for name, values in by_yeast.items()}
    return Brewhouse(_learned(efficiencies) if efficiencies else None, attenuations)
