"""What a recipe takes from a stock."""

from collections.abc import Sequence
from dataclasses import dataclass

from demijohn.recipe import catalog
from demijohn.recipe.catalog.matching import plain
from demijohn.recipe.model import Fermentable, Hop, Recipe, Yeast
from demijohn.recipe.stock.lots import Lot, Stock


@dataclass(frozen=True)
class Need:
    """An ingredient of a recipe, and the lots that can supply it. Yeast is not weighed, so its `kg` is 0."""

    name: str
    kind: str
    kg: float
    lots: tuple[Lot, ...]

    @property
    def stock_kg(self) -> float:
        return sum(lot.amount for lot in self.lots if lot.unit == "kg")

    @property
    def missing_kg(self) -> float:
        return max(0.0, round(self.kg - self.stock_kg, 9))

    @property
    def covered(self) -> bool:
        return not self.missing_kg and any(lot.amount for lot in self.lots)


def coverage(stock: Stock, recipe: Recipe) -> list[Need]:
    """One need for each ingredient, found in stock by its name or by what the catalog calls it."""
    uses: list[tuple[Fermentable | Hop | Yeast, str, float]] = [
        *((one.fermentable, one.fermentable.kind, one.kg) for one in recipe.fermentables),
        *((one.hop, "hop", one.kg) for one in recipe.hops),
        *((one.yeast, "yeast", 0) for one in recipe.yeasts),
    ]
    needs: dict[object, Need] = {}
    for ingredient, kind, kg in uses:
        lots = lots_of(stock, ingredient)
        key = lots or (kind, plain(ingredient.name))
        first = needs.get(key, Need(ingredient.name, kind, 0, lots))
        needs[key] = Need(first.name, kind, first.kg + kg, lots)
    return [need for need in needs.values() if need.kg or need.kind == "yeast"]


def lots_of(stock: Stock, ingredient: Fermentable | Hop | Yeast) -> tuple[Lot, ...]:
    name = ingredient.name
    if isinstance(ingredient, Fermentable):
        return lots_named(name, catalog.find_malt(name), stock.malts)
    if isinstance(ingredient, Hop):
        return lots_named(name, catalog.find_hop(name), stock.hops)
    return lots_named(name, catalog.find_yeast(ingredient.full_name), stock.yeasts)


def lots_named(name: str, entry: catalog.Entry | None, among: Sequence[Lot]) -> tuple[Lot, ...]:
    same = tuple(lot for lot in among if plain(lot.ingredient.name) == plain(name))
    return same or tuple(lot for lot in among if entry and lot.typical == entry.ingredient.name)
