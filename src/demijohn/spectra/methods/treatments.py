"""The ways in which `auto` may treat a spectrum, and the inputs that each gives a model."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from demijohn.arrays import Floats
from demijohn.learn.pls import Window
from demijohn.spectra.preprocessing import (
    Project,
    Scatter,
    baseline_shapes,
    noise_levels,
    savitzky_golay,
    without_baseline,
)


class Filter(NamedTuple):
    """A Savitzky-Golay filter over `width` points, and then perhaps a straight baseline taken off the window."""

    name: str
    width: int
    derivative: int = 0
    baseline: bool = False

    @property
    def stride(self) -> int:
        """A smoothed spectrum loses nothing when only every few of its points are kept."""
        return max(1, self.width // 4)


RAW = Filter("unfiltered", 1)
SMOOTH = Filter("smoothed", 9)
LEVELLED = Filter("baseline removed", 9, baseline=True)
SLOPE = Filter("1st derivative, 7 points", 7, 1)
BROAD_SLOPE = Filter("1st derivative, 21 points", 21, 1)
CURVATURE = Filter("2nd derivative, 17 points", 17, 2)


class Treatment(NamedTuple):
    filter: Filter
    scatter: Literal["", "SNV", "MSC"]
    scaling: Literal["", "noise-weighted", "autoscaled"]

    def __str__(self) -> str:
        return ", ".join(part for part in (self.scatter, self.filter.name, self.scaling) if part)


PLAIN = Treatment(RAW, "", "")
# These four, unlike each other, find the windows in which all the others are then tried.
PROBES = (
    Treatment(SMOOTH, "", "noise-weighted"),
    Treatment(BROAD_SLOPE, "SNV", "autoscaled"),
    Treatment(SLOPE, "", "autoscaled"),
    Treatment(LEVELLED, "SNV", "autoscaled"),
)
TREATMENTS = tuple(
    Treatment(filtering, scatter, scaling)
    for filtering in (RAW, SMOOTH, LEVELLED, SLOPE, BROAD_SLOPE, CURVATURE)
    for scatter in ("", "SNV", "MSC")
    for scaling in ("noise-weighted", "autoscaled")
    if scatter != "MSC" or filtering in (SMOOTH, BROAD_SLOPE)  # it is close to SNV
)


@dataclass(frozen=True, eq=False)
class Treated:
    """`values` are the training spectra after a treatment, centered. The other fields retrace its steps."""

    values: Floats
    scatter: Scatter | None
    matrix: Floats
    shapes: Floats | None
    center: Floats
    factor: Floats

    def folded(self, directions: Floats) -> Project:
        """The one step that takes a scatter-corrected spectrum to `values @ directions`."""
        scaled = directions * self.factor[:, None]
        levelled = scaled if self.shapes is None else without_baseline(scaled.T, self.shapes).T
        return Project(self.matrix @ levelled, -self.center @ scaled)


class Treater:
    """Treats one set of spectra in many ways, doing what they have in common once."""

    def __init__(self, x: Floats, axis: Floats) -> None:
        self._x, self._axis, self._noise = x, axis, noise_levels(x)
        self._filtered: dict[tuple[int, int], tuple[Floats, Floats, Floats]] = {}
        self._shapes: dict[Window, Floats] = {}
        self._scattered: dict[tuple[Window, str], tuple[Scatter, Floats, Floats]] = {}

    def _filter(self, kind: Filter) -> tuple[Floats, Floats, Floats]:
        """The matrix, and what it makes of the spectra and of the noise."""
        key = kind.width, kind.derivative
        if key not in self._filtered:
            matrix = savitzky_golay(self._axis, *key, stride=kind.stride)
            filtered = self._x @ matrix if kind.width > 1 else self._x
            self._filtered[key] = matrix, filtered, np.sqrt(self._noise**2 @ matrix**2)
        return self._filtered[key]

    def _scatter(self, window: Window, kind: str) -> tuple[Scatter, Floats, Floats]:
        if (window, kind) not in self._scattered:
            step = Scatter(*window, self._x[:, slice(*window)].mean(axis=0) if kind == "MSC" else None)
            self._scattered[window, kind] = step, *step.offsets_and_gains(self._x)
        return self._scattered[window, kind]

    def __call__(self, window: Window, treatment: Treatment) -> Treated:
        kind = treatment.filter
        matrix, filtered, noise = self._filter(kind)
        part = slice(*(-(-edge // kind.stride) for edge in window))
        values, scatter, shapes = filtered[:, part].copy(), None, None  # changed in place, to spare memory
        if treatment.scatter:
            scatter, offsets, gains = self._scatter(window, treatment.scatter)
            if not kind.derivative:  # which has no offset left
                values -= offsets
            values /= gains
        size = np.abs(values[0]).max()
        if kind.baseline:
            if window not in self._shapes:
                self._shapes[window] = baseline_shapes(self._axis[:: kind.stride][part], 1)
            shapes = self._shapes[window]
            values = without_baseline(values, shapes)
        center = values.sum(axis=0) / len(values)
        values -= center
        spread = np.sqrt(np.einsum("ij,ij->j", values, values) / len(values))
        level = spread if treatment.scaling == "autoscaled" else noise[part] if treatment.scaling else 1.0
        # Scaling must not blow up the rounding error of a column that does not vary.
        factor = np.where(spread > 1e-10 * max(size, spread.max()), 1 / (level + 1e-300), 0)
        values *= factor
        return Treated(values, scatter, matrix[:, part], shapes, center, factor)
