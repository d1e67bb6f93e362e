"""What a recipe takes from a stock."""

from collections.abc import Sequence
from dataclasses import dataclass

from demijohn.recipe import catalog
from demijohn.recipe.catalog.matching import plain
from demijohn.recipe.model import Recipe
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
    uses: list[tuple[str, str, float, catalog.Entry | None, Sequence[Lot]]] = []
    for malt in recipe.fermentables:
        name = malt.fermentable.name
        uses.append((name, malt.fermentable.kind, malt.kg, catalog.find_malt(name), stock.malts))
    uses += [(one.hop.name, "hop", one.kg, catalog.find_hop(one.hop.name), stock.hops) for one in recipe.hops]
    for yeast in (one.yeast for one in recipe.yeasts):
        uses.append((yeast.name, "yeast", 0, catalog.find_yeast(f"{yeast.name} {yeast.product_id}"), stock.yeasts))
    needs: dict[object, Need] = {}
    for name, kind, kg, entry, among in uses:
        lots = lots_named(name, entry, among)
        key = lots or (kind, plain(name))
        first = needs.get(key, Need(name, kind, 0, lots))
        needs[key] = Need(first.name, kind, first.kg + kg, lots)
    return [need for need in needs.values() if need.kg or need.kind == "yeast"]


def lots_named(name: str, entry: catalog.Entry | None, among: Sequence[Lot]) -> tuple[Lot, ...]:
    same = tuple(lot for lot in among if plain(lot.ingredient.name) == plain(name))
    return same or tuple(lot for lot in among if entry and lot.typical == entry.ingredient.name)
