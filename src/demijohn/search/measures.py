"""How well repeated runs of a method did: Equations 11 to 14 of al-Rifaie and Cavazza (2020)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from demijohn.arrays import Floats, Mask
from demijohn.search.swarm import Run


@dataclass(frozen=True)
class Summary:
    least: float
    most: float
    median: float
    mean: float
    deviation: float


@dataclass(frozen=True)
class Measures:
    """A measure is None if no run counts toward it. `evaluations`, the paper's efficiency, counts successful ones."""

    error: Summary | None
    evaluations: Summary | None
    reliability: float  # percent of the runs
    successful_diversity: float | None
    failed_diversity: float | None


def measure(runs: Sequence[Run]) -> Measures:
    successful, failed = [run for run in runs if run.succeeded], [run for run in runs if not run.succeeded]
    return Measures(
        error=summarize([run.error for run in runs]),
        evaluations=summarize([run.evaluations for run in successful]),
        reliability=100 * len(successful) / len(runs),
        successful_diversity=_mean_diversity(successful),
        failed_diversity=_mean_diversity(failed),
    )


def summarize(values: ArrayLike) -> Summary | None:
    sample = np.asarray(values, dtype=float)
    if not sample.size:
        return None
    deviation = sample.std(ddof=1) if sample.size > 1 else 0
    return Summary(*map(float, (sample.min(), sample.max(), np.median(sample), sample.mean(), deviation)))


def diversity(positions: Floats) -> float:
    """The mean distance from the population's center."""
    return float(np.linalg.norm(positions - positions.mean(axis=0), axis=1).mean())


def improvements(run: Run) -> Mask:
    """For each iteration after the first, whether it lowered the least error."""
    return run.history[1:] < run.history[:-1]


def _mean_diversity(runs: Sequence[Run]) -> float | None:
    return float(np.mean([diversity(run.population) for run in runs])) if runs else None
