"""Differential evolution, DE/best/1 with binomial crossover, as printed in al-Rifaie and Cavazza (2020), Section 3."""

from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats
from demijohn.limits import study as limits
from demijohn.search.swarm import Generations, Objective, clamp


@dataclass(frozen=True)
class DifferentialEvolution:
    """The best member is kept as it is. Errors are remembered, so a generation takes one evaluation for each other."""

    weight: float = 0.5  # F
    crossover: float = 0.5  # CR

    def __post_init__(self) -> None:
        limits.WEIGHT.check("weight", self.weight)
        limits.SHARE.check("crossover", self.crossover)

    def generations(
        self, objective: Objective, start: Floats, low: Floats, high: Floats, random: np.random.Generator
    ) -> Generations:
        positions, errors = start, objective(start)
        count, dimensions = positions.shape
        rows = np.arange(count - 1)
        while True:
            yield positions, errors
            best = errors.argmin()
            targets = rows + (rows >= best)
            # Two offsets around the ring that differ from each other and from zero.
            draws = random.random((3, count - 1)) * [[count - 1], [count - 2], [dimensions]]
            first, second, forced = draws.astype(int)
            second += second >= first
            difference = positions[(targets + 1 + first) % count] - positions[(targets + 1 + second) % count]
            mutants = clamp(positions[best] + self.weight * difference, low, high)
            crossed = random.random(mutants.shape) <= self.crossover
            crossed[rows, forced] = True
            trials = np.where(crossed, mutants, positions[targets])
            trial_errors = objective(trials)
            kept = trial_errors <= errors[targets]
            positions[targets[kept]], errors[targets[kept]] = trials[kept], trial_errors[kept]
