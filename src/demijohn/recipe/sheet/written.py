"""The sheet of a recipe that is already written, whatever the stock has of it."""

from collections import defaultdict
from dataclasses import replace

from demijohn.recipe import catalog
from demijohn.recipe.display import Display
from demijohn.recipe.model import Recipe, YeastAddition
from demijohn.recipe.sheet.page import brew_sheet
from demijohn.recipe.sheet.schedules import completed
from demijohn.recipe.sheet.yeast import pitch
from demijohn.recipe.stock import HopLot, Lot, MaltLot, Stock, YeastLot, coverage
from demijohn.recipe.stock.coverage import lots_of
from demijohn.report import Block, Note


def sheet_for(recipe: Recipe, stock: Stock | None = None, display: Display | None = None) -> list[Block]:
    """The brew sheet of any recipe, with usual schedules where it has none, and against a stock if one is given."""
    display, shelf = display or Display(), stock or Stock()
    taken: defaultdict[Lot, float] = defaultdict(float)
    for malt, kg in ((one.fermentable, one.kg) for one in recipe.fermentables):
        role = catalog.malt_role(malt.name, malt.kind, malt.lovibond, malt.lintner or None)
        taken[MaltLot(ingredient=malt, role=role, amount=sum(lot.amount for lot in lots_of(shelf, malt)))] += kg
    for one in recipe.hops:
        taken[HopLot(ingredient=one.hop, amount=sum(lot.amount for lot in lots_of(shelf, one.hop)))] += one.kg
    yeasts = [_yeast(shelf, recipe, one) for one in recipe.yeasts]
    for lot, amount in yeasts:
        taken[lot] += amount
    pitched = tuple(YeastAddition(lot.ingredient, amount, lot.unit) for lot, amount in yeasts)
    whole, assumed = completed(replace(recipe, yeasts=pitched), yeasts[0][0] if yeasts else None)
    notes = (
        [Note(f"The recipe has no {' or '.join(assumed)}, so the sheet has a usual one.", "aside")] if assumed else []
    )
    lacking = [need.name for need in coverage(shelf, recipe) if not need.covered] if shelf.lots else []
    notes += [Note(f"The stock is short of {', '.join(lacking)}.", "warning")] if lacking else []
    return [*notes, *brew_sheet(whole, display, taken, against_stock=bool(shelf.lots))]


def _yeast(stock: Stock, recipe: Recipe, addition: YeastAddition) -> tuple[YeastLot, float]:
    """The lot, and how much of it to pitch in the unit that it is kept in."""
    yeast, name = addition.yeast, addition.yeast.full_name
    kept = lots_of(stock, yeast)
    unit = kept[0].unit if kept else addition.unit
    lot = YeastLot(
        ingredient=yeast,
        group="lager" if yeast.kind == "lager" else catalog.yeast_group(name),
        most_abv=entry.most_abv if (entry := catalog.find_yeast(name)) else None,
        amount=sum(one.amount for one in kept if one.unit == unit),
        unit=unit,
    )
    return lot, addition.amount if unit == addition.unit and addition.amount else pitch(recipe, lot).amount
