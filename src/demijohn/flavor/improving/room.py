"""How far each compound may go in one beer: to the style's 95th percentile for a beer of that strength."""

from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats, Ints
from demijohn.flavor.improving.compounds import is_harmful, is_property
from demijohn.flavor.improving.sheet import ColumnSheet

# Under this strength a beer says nothing about amounts per unit of ethanol: one at 0.03% would dwarf all others.
LEAST_ABV = 1.2
_LEAST_PEERS = 3


@dataclass(frozen=True, eq=False)
class Room:
    """Each compound's lowest and highest reading to aim for. `by_ethanol` says whether they are normalized."""

    low: Floats
    high: Floats
    by_ethanol: bool


def room_for(beer: Floats, sheet: ColumnSheet, peers: Ints, ethanol: int | None, percentile: float) -> Room:
    """Within what was measured, wild readings aside. A harmful one has no room to rise."""
    readings, scaling = sheet.readings[peers], np.full(len(peers), np.nan)
    if ethanol is not None:
        own, theirs = (sheet.entries[ethanol].abv(values[..., ethanol]) for values in (beer, readings))
        if own >= LEAST_ABV:
            scaling = own / np.where(theirs >= LEAST_ABV, theirs, np.nan)
    by_ethanol = np.count_nonzero(~np.isnan(scaling)) >= _LEAST_PEERS
    limits = np.full((2, len(sheet.entries)), np.nan)
    for column, entry in enumerate(sheet.entries):
        scales = by_ethanol and column != ethanol and not is_property(entry.column)
        real = entry.real(readings[:, column]) * (scaling if scales else 1)
        if not np.isnan(real).all():
            limits[:, column] = entry.readings(np.nanpercentile(real, [100 - percentile, percentile]))
    low, high = np.clip(limits, np.nanmin(sheet.readings, axis=0), np.nanmax(sheet.readings, axis=0))
    high[[is_harmful(entry.column) for entry in sheet.entries]] = np.nan
    return Room(low, high, bool(by_ethanol))
