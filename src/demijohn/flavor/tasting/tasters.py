"""How well each taster does, and whether the panel scores a product alike when it comes again."""

from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats
from demijohn.flavor.tasting.sheets import Sheets
from demijohn.stats.two_way import Effect, two_way

_LEAST_PRODUCTS = 3


@dataclass(frozen=True, eq=False)
class Tasters:
    """Each is tasters by attributes, with NaN where the sheets can't tell.

    `discrimination` is the p of the product effect in one taster's scores, and `repeatability` the standard
    deviation between replicates. `agreement` is the correlation of the taster's product means with the others'.
    """

    discrimination: Floats
    repeatability: Floats
    agreement: Floats


def judge_tasters(sheets: Sheets, cells: Floats) -> Tasters:
    """`cells` are the means, attributes by tasters by products."""
    found = np.full((3, len(sheets.tasters), len(sheets.attributes)), np.nan)
    found[2] = np.column_stack([_agreement(means) for means in cells])
    for taster in range(len(sheets.tasters)):
        rows = sheets.taster == taster
        scores, means = sheets.scores[rows], cells[:, taster, sheets.product[rows]].T
        for column in np.flatnonzero(~np.isnan(scores).all(axis=0)):
            known = ~np.isnan(scores[:, column])
            own, fitted = scores[known, column], means[known, column]
            products = len(set(sheets.product[rows][known]))
            between = Effect(float(((fitted - own.mean()) ** 2).sum()) if np.ptp(own) else 0.0, products - 1)
            within = Effect(float(((own - fitted) ** 2).sum()) if np.ptp(own) else 0.0, len(own) - products)
            flat = not np.ptp(own) and within.freedom > 0  # one score for everything tells nothing apart
            found[:2, taster, column] = 1 if flat else between.against(within)[1], within.mean_square**0.5
    return Tasters(*found)


def _agreement(means: Floats) -> Floats:
    own = np.ma.masked_invalid(means)
    own -= own.mean(axis=1, keepdims=True)
    known = ~np.ma.getmaskarray(own)
    others = np.ma.masked_where(~known, own.filled(0).sum(axis=0) - own.filled(0)) / (known.sum(axis=0) - known)
    own = np.ma.masked_where(np.ma.getmaskarray(others), own)
    own, others = (part - part.mean(axis=1, keepdims=True) for part in (own, others))
    size = np.ma.masked_less(np.ma.sqrt((own**2).sum(axis=1) * (others**2).sum(axis=1)), 1e-12)
    return np.where(own.count(axis=1) >= _LEAST_PRODUCTS, ((own * others).sum(axis=1) / size).filled(np.nan), np.nan)


def repeat_p_values(sheets: Sheets) -> Floats:
    """Products by attributes: the p of a difference between the replicates, with tasters as blocks."""
    p = np.full((len(sheets.products), len(sheets.attributes)), np.nan)
    for product in range(len(sheets.products)):
        rows = sheets.product == product
        tasters, turns = (np.unique(one[rows], return_inverse=True)[1] for one in (sheets.taster, sheets.replicate))
        if rows.sum() > tasters.max() + 1:
            cells = np.full((len(sheets.attributes), tasters.max() + 1, turns.max() + 1), np.nan)
            cells[:, tasters, turns] = sheets.scores[rows].T
            p[product] = [fit.columns.against(fit.residual)[1] for fit in map(two_way, cells)]
    return p
