"""A greedy search for the few compounds to change, each together with its correlated partners."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats, Mask
from demijohn.flavor.explaining.correlations import PARTNER_RHO
from demijohn.flavor.improving.room import Room

_SHARES = (0.25, 0.5, 0.75, 1.0)  # of the way to a compound's limit
_MOST_PARTNERS = 3
_LEAST_GAIN = 0.02  # standard deviations
_ENOUGH = 0.9


@dataclass(frozen=True)
class Move:
    """The first of `columns` leads, and the others are its partners."""

    columns: tuple[int, ...]
    readings: tuple[float, ...]

    def applied(self, beer: Floats) -> Floats:
        changed = beer.copy()
        changed[list(self.columns)] = self.readings
        return changed


@dataclass(frozen=True, eq=False)
class Freedom:
    """The compounds that may lead a rise, lead a fall, or follow a leader."""

    rise: Mask
    fall: Mask
    follow: Mask


def best_moves(
    score: Callable[[Floats], Floats], beer: Floats, room: Room, rho: Floats, freedom: Freedom, count: int
) -> list[Move]:
    """Up to `count` moves. Each is the smallest that gains nearly as much as its compound can."""
    moves: list[Move] = []
    untouched = np.ones(len(rho), bool)
    for _ in range(count):
        ladders = [
            ladder
            for limit, leaders, sign in ((room.high, freedom.rise, 1), (room.low, freedom.fall, -1))
            for ladder in _ladders(
                beer, limit, untouched & (sign * (limit - beer[: len(rho)]) > 0), leaders, freedom, rho
            )
        ]
        if not ladders:
            break
        tried = np.array([move.applied(beer) for ladder in ladders for move in ladder])
        gains = (score(tried) - score(beer[None])).reshape(len(ladders), -1)
        best = gains.max(axis=1).argmax()
        if gains[best].max() < _LEAST_GAIN:
            break
        moves.append(ladders[best][(gains[best] >= _ENOUGH * gains[best].max()).argmax()])
        beer = moves[-1].applied(beer)
        untouched[list(moves[-1].columns)] = False
    return moves


def _ladders(
    beer: Floats, limit: Floats, has_room: Mask, leaders: Mask, freedom: Freedom, rho: Floats
) -> list[list[Move]]:
    """For each leader, its moves toward `limit` from the smallest to the largest."""
    ladders = []
    for leader in np.flatnonzero(leaders & has_room).tolist():
        near = np.flatnonzero((rho[leader] >= PARTNER_RHO) & has_room & freedom.follow)
        partners = [one for one in near[np.argsort(-rho[leader, near])].tolist() if one != leader]
        columns = [leader, *partners[:_MOST_PARTNERS]]
        steps = (limit[columns] - (1 - share) * (limit[columns] - beer[columns]) for share in _SHARES)
        ladders.append([Move(tuple(columns), tuple(readings.tolist())) for readings in steps])
    return ladders
