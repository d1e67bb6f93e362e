"""Particle swarm optimization with a constriction factor, as printed in al-Rifaie and Cavazza (2020), Section 3."""

from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats
from demijohn.limits import study as limits
from demijohn.search.swarm import Generations, Objective, clamp


@dataclass(frozen=True)
class ParticleSwarm:
    constriction: float = 0.72984  # χ
    own_pull: float = 2.05  # c1, toward the particle's own best
    swarm_pull: float = 2.05  # c2, toward the swarm's

    def __post_init__(self) -> None:
        limits.SHARE.check("constriction", self.constriction)
        limits.WEIGHT.check("own_pull", self.own_pull)
        limits.WEIGHT.check("swarm_pull", self.swarm_pull)

    def generations(
        self, objective: Objective, start: Floats, low: Floats, high: Floats, random: np.random.Generator
    ) -> Generations:
        positions, velocities, errors = start, np.zeros_like(start), objective(start)
        own_best, own_errors = positions.copy(), errors.copy()
        while True:
            yield positions, errors
            r1, r2 = random.random((2, *positions.shape))
            velocities += self.own_pull * r1 * (own_best - positions)
            velocities += self.swarm_pull * r2 * (own_best[own_errors.argmin()] - positions)
            velocities *= self.constriction
            positions = clamp(positions + velocities, low, high)
            errors = objective(positions)
            better = errors < own_errors
            own_best[better], own_errors[better] = positions[better], errors[better]
