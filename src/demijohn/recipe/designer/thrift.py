"""The cheapest recipe, the one with the fewest ingredients, and what closeness to the target costs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from demijohn.arrays import Floats
from demijohn.errors import InputError, listing
from demijohn.recipe.designer.drafts import Designed, assembled, grists, set_wort
from demijohn.recipe.designer.grist import Grist
from demijohn.recipe.designer.hopping import Hopping
from demijohn.recipe.designer.problem import AnyLot, Problem
from demijohn.recipe.designer.program import Bounds, Solution
from demijohn.recipe.designer.target import Target, size
from demijohn.recipe.ranges import Range
from demijohn.recipe.stock import Lot, Stock, YeastLot

_LEEWAYS = (0, 0.02, 0.05, 0.1, 0.15, 0.2)
_FEE = 1000.0  # for an ingredient, when their number is all that counts
_TIE = 1e-4  # the weight of good brewing, where it only breaks ties


def with_all_prices(stock: Stock) -> tuple[Stock, list[str]]:
    """A lot without a price gets the median of its kind. A kind without any counts as free."""
    if all(lot.price is None for lot in stock.lots):
        raise InputError(f"{stock.source} has no prices. Add a column headed 'price per kg'.", "goal")

    def priced(lots: Sequence[AnyLot]) -> tuple[AnyLot, ...]:
        def usual(unit: str) -> float:
            return median([lot.price for lot in lots if lot.price is not None and lot.unit == unit] or [0])

        return tuple(replace(lot, price=usual(lot.unit)) if lot.price is None else lot for lot in lots)

    unpriced = [lot.ingredient.name for lot in stock.lots if lot.price is None and lot.amount]
    note = f"Without a price, and so costed like the others of their kind, or as free: {listing(unpriced)}."
    whole = replace(stock, malts=priced(stock.malts), hops=priced(stock.hops), yeasts=priced(stock.yeasts))
    return whole, [note] if unpriced else []


def cheapest(problem: Problem) -> list[Designed]:
    """The cheapest grist for each yeast, then its cheapest hops."""

    def malts(grist: Grist) -> Solution | None:
        cost = _prices(grist.lots, grist.step, grist.total)
        return grist.program.solve_whole(cost + _TIE * grist.unfitness, fees=np.full(len(cost), 0.2), aims=_TIE)

    def hops(hopping: Hopping) -> Floats | None:
        cost = _prices(hopping.lots, hopping.step, 3 * hopping.gram_per_liter)[hopping.lot_of]
        found = hopping.program.solve_whole(cost + _TIE * hopping.unfitness, fees=np.full(len(cost), 1.0), aims=_TIE)
        return found.amounts if found else None

    return sorted(_best_for_each_yeast(problem, malts, hops), key=lambda one: one.cost or 0)[:1]


def _prices(lots: Sequence[Lot], step: float, usual_steps: float) -> Floats:
    """For each step, scaled so that a usual amount costs 100. A small fee then keeps out pinches that save nothing."""
    prices: Floats = np.array([lot.price or 0 for lot in lots]) * step
    return prices * 100 / (usual_steps * float(prices.mean()) or 1) if len(lots) else prices


def fewest(problem: Problem) -> list[Designed]:
    def malts(grist: Grist) -> Solution | None:
        return grist.program.solve_whole(grist.unfitness, fees=np.full(len(grist.lots), _FEE))

    def hops(hopping: Hopping) -> Floats | None:
        """The lots are chosen quickly, with amounts of any size, unless those then can't be weighed."""
        program, fees = hopping.program, np.full(len(hopping.lots), _FEE)
        if not (found := program.loosened().solve_whole(hopping.unfitness, fees=fees, groups=hopping.lot_of)):
            return None
        is_chosen = np.isin(hopping.lot_of, hopping.lot_of[found.amounts > 1e-3])
        tidy = hopping.tidy(hopping.unfitness, Bounds(program.bounds.low, program.bounds.high * is_chosen))
        if tidy is not None:
            return tidy
        whole = program.solve_whole(hopping.unfitness, fees=fees, groups=hopping.lot_of)
        return whole.amounts if whole else None

    return sorted(_best_for_each_yeast(problem, malts, hops), key=lambda one: len(one.taken))[:1]


def _best_for_each_yeast(
    problem: Problem, malts: Callable[[Grist], Solution | None], hops: Callable[[Hopping], Floats | None]
) -> Iterator[Designed]:
    hopping = Hopping(problem)
    for grist in grists(problem, hopping, _one_of_each_attenuation(problem.yeasts())):
        if found := malts(grist):
            amounts = grist.weighable(found.amounts)
            amounts = found.amounts if amounts is None else amounts
            set_wort(grist, amounts)
            if (schedule := hops(hopping)) is not None:
                yield assembled(grist, amounts, schedule)


def _one_of_each_attenuation(yeasts: Sequence[YeastLot]) -> list[YeastLot]:
    """Yeasts that attenuate alike and cost the same give the same recipe."""
    first: dict[tuple[object, ...], YeastLot] = {}
    for lot in yeasts:
        first.setdefault((lot.ingredient.attenuation, lot.ingredient.form, lot.price), lot)
    return list(first.values())


def trade_off(problem: Problem) -> list[Designed]:
    """The cheapest recipe as each figure may miss by more and more. Steps that save nothing are left out."""
    found: list[Designed] = []
    for leeway in _LEEWAYS:
        wider = Target(**{name: _widened(name, wanted, leeway) for name, wanted in problem.target.items()})
        best = cheapest(replace(problem, target=wider))
        if not (best or found):
            break
        if best and (not found or (best[0].cost or 0) < 0.999 * (found[-1].cost or 0)):
            found += best
    return found


def _widened(name: str, wanted: Range, leeway: float) -> Range:
    return Range(wanted.low - leeway * size(name, wanted.low), wanted.high + leeway * size(name, wanted.high))
