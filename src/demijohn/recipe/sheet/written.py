"""The sheet of a recipe that is already written, whatever the stock has of it."""

from dataclasses import replace

from demijohn.recipe import catalog
from demijohn.recipe.display import Display
from demijohn.recipe.model import FermentableAddition, Recipe, YeastAddition
from demijohn.recipe.sheet.page import brew_sheet
from demijohn.recipe.sheet.schedules import completed
from demijohn.recipe.sheet.yeast import pitch
from demijohn.recipe.stock import HopLot, Lot, MaltLot, Need, Stock, YeastLot, coverage
from demijohn.report import Block, Note


def sheet_for(recipe: Recipe, stock: Stock | None = None, display: Display | None = None) -> list[Block]:
    """Schedules that the recipe lacks are filled with usual ones. Without a stock, none is shown."""
    display, shelf = display or Display(), stock or Stock()
    taken: dict[Lot, float] = {}
    for malt, kg in ((one.fermentable, one.kg) for one in recipe.fermentables):
        need = _need(shelf, replace(recipe, fermentables=(FermentableAddition(malt, 1),), hops=(), yeasts=()))
        role = catalog.malt_role(malt.name, malt.kind, malt.lovibond, malt.lintner or None)
        _add(taken, MaltLot(ingredient=malt, role=role, amount=need.stock_kg), kg)
    for one in recipe.hops:
        need = _need(shelf, replace(recipe, fermentables=(), hops=(replace(one, kg=1),), yeasts=()))
        _add(taken, HopLot(ingredient=one.hop, amount=need.stock_kg), one.kg)
    yeasts = [_yeast(shelf, recipe, one) for one in recipe.yeasts]
    for lot, amount in yeasts:
        _add(taken, lot, amount)
    pitched = tuple(YeastAddition(lot.ingredient, amount, lot.unit) for lot, amount in yeasts)
    whole, assumed = completed(replace(recipe, yeasts=pitched), yeasts[0][0] if yeasts else None)
    notes = (
        [Note(f"The recipe has no {' or '.join(assumed)}, so the sheet has a usual one.", "aside")] if assumed else []
    )
    lacking = [need.name for need in coverage(shelf, recipe) if not need.covered] if shelf.lots else []
    notes += [Note(f"The stock is short of {', '.join(lacking)}.", "warning")] if lacking else []
    return [*notes, *brew_sheet(whole, display, taken, against_stock=bool(shelf.lots))]


def _need(stock: Stock, of_one: Recipe) -> Need:
    return coverage(stock, of_one)[0]


def _add(taken: dict[Lot, float], lot: Lot, amount: float) -> None:
    taken[lot] = taken.get(lot, 0) + amount


def _yeast(stock: Stock, recipe: Recipe, addition: YeastAddition) -> tuple[YeastLot, float]:
    """The lot, and how much of it to pitch in the unit that it is kept in."""
    yeast, name = addition.yeast, f"{addition.yeast.name} {addition.yeast.product_id}"
    kept = _need(stock, replace(recipe, fermentables=(), hops=(), yeasts=(addition,))).lots
    unit = kept[0].unit if kept else addition.unit
    lot = YeastLot(
        ingredient=yeast,
        group="lager" if yeast.kind == "lager" else catalog.yeast_group(name),
        most_abv=entry.most_abv if (entry := catalog.find_yeast(name)) else None,
        amount=sum(one.amount for one in kept if one.unit == unit),
        unit=unit,
    )
    return lot, addition.amount if unit == addition.unit and addition.amount else pitch(recipe, lot).amount
