"""Dispersive flies optimization, as printed in al-Rifaie and Cavazza (2020), Section 3."""

from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats, Ints
from demijohn.limits import study as limits
from demijohn.search.swarm import Generations, Objective, clamp


@dataclass(frozen=True)
class DispersiveFlies:
    disturbance: float = 0.001  # Δ, the chance that a coordinate jumps to anywhere

    def __post_init__(self) -> None:
        limits.SHARE.check("disturbance", self.disturbance)

    def generations(
        self, objective: Objective, start: Floats, low: Floats, high: Floats, random: np.random.Generator
    ) -> Generations:
        positions, flies = start, np.arange(len(start))
        left, right = np.roll(flies, 1), np.roll(flies, -1)
        while True:
            errors = objective(positions)
            yield positions, errors
            best = int(errors.argmin())
            neighbors = np.where(errors[right] < errors[left], right, left)
            steps = random.random(positions.shape) * (positions[best] - positions)
            jumps = random.random(positions.shape) < self.disturbance
            jumps[best] = False
            landings = low + random.random(positions.shape) * (high - low) if jumps.any() else None
            for wave in _waves(neighbors, best):
                moved = clamp(positions[neighbors[wave]] + steps[wave], low, high)
                positions[wave] = moved if landings is None else np.where(jumps[wave], landings[wave], moved)


def _waves(neighbors: Ints, best: int) -> list[Ints]:
    """The flies that can move at once, in order. The best one stays.

    Flies move one after another, in place, so a fly whose better neighbor comes before it follows that neighbor's
    new position, and must wait for it. One whose neighbor comes after it is in the first wave, before any has moved.
    """
    depths, waves = [-1] * len(neighbors), list[list[int]]()
    for fly, neighbor in enumerate(neighbors.tolist()):
        if fly != best:
            depths[fly] = depths[neighbor] + 1
            if depths[fly] == len(waves):
                waves.append([])
            waves[depths[fly]].append(fly)
    return [np.array(wave) for wave in waves]
