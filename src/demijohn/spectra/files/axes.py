"""Axes: their units, and moving spectra from one to another."""

from dataclasses import replace

import numpy as np

from demijohn.arrays import Floats
from demijohn.errors import InputError
from demijohn.spectra.files.scans import AxisUnit, Scans

_WIDEST_GAP = 4.5  # in steps of the wanted axis
_OVERHANG = 1.01  # likewise


def converted(axis: Floats, unit: AxisUnit, to: AxisUnit) -> Floats:
    if not unit or not to or unit == to:
        return axis
    nanometers = 1e7 / np.maximum(axis, 1e-9) if unit == "1/cm" else axis * (1000 if unit == "µm" else 1)
    return 1e7 / np.maximum(nanometers, 1e-9) if to == "1/cm" else nanometers / (1000 if to == "µm" else 1)


def span(low: float, high: float, unit: str) -> str:
    return f"{low:.5g} to {high:.5g} {unit}".strip()


def ordered(scans: Scans, unit: AxisUnit) -> Scans:
    """On a rising axis in `unit`, with repeated positions averaged and those without any value dropped."""
    filled = ~np.isnan(scans.values).all(axis=0)
    axis, values = converted(scans.axis, scans.unit, unit)[filled], scans.values[:, filled]
    order = np.argsort(axis, kind="stable")
    axis, starts, counts = np.unique(axis[order], return_index=True, return_counts=True)
    if not len(axis):
        raise InputError(f"{scans.source}: the spectra have no values.")
    values = values[:, order] if counts.max() == 1 else np.add.reduceat(values[:, order], starts, axis=1) / counts
    return replace(scans, axis=axis, values=values, unit=unit or scans.unit)


def steps(axis: Floats) -> Floats:
    """The distance from each point to its nearer neighbour."""
    gaps = np.diff(axis)
    return np.asarray(np.minimum(np.r_[gaps[0], gaps], np.r_[gaps, gaps[-1]]))


def covers(axis: Floats, wanted: Floats) -> bool:
    slack = _OVERHANG * steps(wanted)
    return bool(axis.min() <= wanted[0] + slack[0] and axis.max() >= wanted[-1] - slack[-1])


def resampled(scans: Scans, wanted: Floats, unit: str) -> Floats:
    """The ordered scans at the wanted positions. Small gaps are bridged; a missing range is refused."""
    missing = np.isnan(scans.values)
    whole = ~missing.any(axis=1)
    values = np.empty((len(missing), len(wanted)))
    values[whole] = _interpolated(scans.axis, scans.values[whole], wanted, f"{scans.source}: the spectra", unit)
    for row in np.flatnonzero(~whole):
        known, subject = ~missing[row], f"{scans.source}: the values of {scans.names[row]}"
        if known.sum() < 4:
            raise InputError(f"{subject} are missing.")
        values[row] = _interpolated(scans.axis[known], scans.values[row, known][None], wanted, subject, unit)
    return values


def _interpolated(axis: Floats, values: Floats, wanted: Floats, subject: str, unit: str) -> Floats:
    if np.array_equal(axis, wanted):
        return values
    if not covers(axis, wanted):
        raise InputError(
            f"{subject} run from {span(axis[0], axis[-1], unit)}, but {span(wanted[0], wanted[-1], unit)} is needed."
        )
    inside = np.clip(wanted, axis[0], axis[-1])
    after = np.clip(np.searchsorted(axis, inside), 1, len(axis) - 1)
    below, above, step = axis[after - 1], axis[after], steps(wanted)
    lost = (above - below > _WIDEST_GAP * step) & (np.minimum(inside - below, above - inside) > step / 2)
    if lost.any():
        gap = span(below[lost][0], above[lost][0], unit)
        raise InputError(f"{subject} have nothing from {gap}, where points {step[lost][0]:.3g} apart are needed.")
    # A cubic through the four nearest points keeps the peaks that a straight line would cut off.
    near = np.clip(after - 2, 0, len(axis) - 4) + np.arange(4)[:, None]
    nodes = axis[near]
    weights = np.array(
        [np.prod([(inside - nodes[j]) / (nodes[i] - nodes[j]) for j in range(4) if j != i], axis=0) for i in range(4)]
    )
    # Where points crowd together the cubic would magnify their noise, and the straight line is better.
    line = (near == after) * (inside - below) / (above - below) + (near == after - 1) * (above - inside) / (
        above - below
    )
    weights = np.where(np.abs(weights).sum(axis=0) > 2, line, weights)
    return np.asarray(sum(values[:, columns] * weight for columns, weight in zip(near, weights, strict=True)))
