"""Bring scans to one axis and one signal: among themselves, or to those of a calibration."""

from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np

from demijohn.arrays import Floats
from demijohn.errors import InputError, listing
from demijohn.limits.spectra import POINTS
from demijohn.models import Inputs, stored
from demijohn.spectra.files import axes
from demijohn.spectra.files.reading import Spectra, read
from demijohn.spectra.files.scans import AxisUnit, Scans, Signal
from demijohn.spectra.files.signals import absorbance_from, is_light, looks_like_percent
from demijohn.tables import Table

_LEAST_SHARED = 0.9  # of the usual range


def aligned(spectra: Spectra, within: tuple[float, float] | None = None) -> Scans:
    """All the scans on the first one's axis, as far as all reach, and as absorbance if they say they are not."""
    unit = spectra.unit
    parts = [axes.ordered(part, unit) for part in spectra.parts]
    axis = _shared_axis(parts, within, unit)
    signals = [absorbance_from(part.values) if is_light(part) else part.values for part in parts]
    values = [axes.resampled(replace(part, values=own), axis, unit) for part, own in zip(parts, signals, strict=True)]
    percent = [not part.signal and looks_like_percent(part.values) for part in parts]
    stated = any(part.signal for part in parts)
    notes = _notes(spectra, parts, axis)
    if any(percent):
        doubt = f"{parts[percent.index(True)].source}: the values look like percent transmittance or reflectance"
        if stated:
            raise InputError(f"{doubt}, unlike those of the other files. Say what they are with --signal.", "signal")
        notes += (f"{doubt}, and were used as they are. With --signal they become absorbance, which fits better.",)
    signal: Signal = "absorbance" if stated else ""
    return Scans(spectra.source, spectra.names, axis, np.vstack(values), unit, signal, notes=notes)


def _ends(parts: list[Scans], within: tuple[float, float] | None) -> Floats:
    return np.array([np.clip(part.axis[[0, -1]], *(within or (-np.inf, np.inf))) for part in parts])


def falling_short(parts: list[Scans], within: tuple[float, float] | None = None) -> Scans | None:
    """The ordered scans that lack most of the usual range, if any lack over a tenth of it."""
    ends = _ends(parts, within)
    low, high = np.median(ends, axis=0)
    shared = np.minimum(ends[:, 1], high) - np.maximum(ends[:, 0], low)
    return parts[shared.argmin()] if shared.min() < _LEAST_SHARED * (high - low) else None


def _shared_axis(parts: list[Scans], within: tuple[float, float] | None, unit: str) -> Floats:
    ends = _ends(parts, within)
    if short := falling_short(parts, within):
        low, high = np.median(ends, axis=0)
        raise InputError(
            f"{short.source}: {short.names[0]} runs from {axes.span(short.axis[0], short.axis[-1], unit)}, but most "
            f"scans from {axes.span(low, high, unit)}. Leave it out, or give a range that all have with --within.",
            "within",
        )
    axis = parts[0].axis
    slack = 0 if within else axes.steps(axis) / 2
    kept = axis[(axis >= ends[:, 0].max() - slack) & (axis <= ends[:, 1].min() + slack)]
    if len(kept) < POINTS.low:
        whole = axes.span(axis[0], axis[-1], unit)
        raise InputError(f"{parts[0].source}: the spectra run from {whole}; too few points lie in the range.", "within")
    return np.asarray(kept)


def _notes(spectra: Spectra, parts: list[Scans], axis: Floats) -> tuple[str, ...]:
    def files(chosen: list[Scans]) -> str:
        return listing(dict.fromkeys(PurePath(part.source).name for part in chosen), most=3)

    notes = [*spectra.notes, *(note for part in parts for note in part.notes)]
    if light := [part for part in parts if is_light(part)]:
        notes.append(f"{files(light)}: {light[0].signal} was converted to absorbance.")
    if moved := [part for part in parts if not np.isin(axis, part.axis).all()]:
        notes.append(f"{files(moved)}: the wavelengths differ a little from those needed, and were resampled.")
    if gaps := [
        name for part in parts for name, row in zip(part.names, part.values, strict=True) if np.isnan(row).any()
    ]:
        notes.append(f"Missing points were filled in from their neighbours in: {listing(gaps)}.")
    return tuple(notes)


@stored("spectra-reader")
@dataclass(frozen=True, eq=False)
class SpectraReader:
    """What a calibration's spectra were like, so that new ones can be brought to match.

    `typical` is their mean, and `scans` how many were averaged for a sample.
    """

    axis: Floats
    unit: AxisUnit
    signal: Signal
    typical: Floats
    scans: int = 1

    def read(self, table: Table) -> Inputs:
        return self.inputs(read(table))

    def inputs(self, spectra: Spectra) -> Inputs:
        """A row for each scan."""
        parts = [self._ordered(part) for part in spectra.parts]
        x = np.vstack([self._values(part) for part in parts])
        return Inputs(spectra.names, x, _notes(spectra, parts, self.axis))

    def _ordered(self, scans: Scans) -> Scans:
        found = axes.ordered(scans, self.unit)
        if not (self.unit and scans.unit) and not axes.covers(found.axis, self.axis):
            # With a unit unknown, the axis may fit when it is inverted, or when µm become nm or the reverse.
            for axis in (1e7 / np.maximum(found.axis, 1e-9), found.axis * 1000, found.axis / 1000):
                if axes.covers(axis, self.axis):
                    return axes.ordered(replace(found, axis=axis), found.unit)
        return found

    def _values(self, scans: Scans) -> Floats:
        own = absorbance_from(scans.values) if is_light(scans) else scans.values
        values = axes.resampled(replace(scans, values=own), self.axis, self.unit)
        if not scans.signal and (self._distances(absorbance_from(values)) < 0.2 * self._distances(values)).all():
            raise InputError(
                f"{scans.source}: the values look like transmittance or reflectance, and the calibration takes "
                "absorbance. Say what they are with --signal.",
                "signal",
            )
        if scans.signal and not self.signal:
            # The calibration's table did not say what it held, but its mean spectrum does.
            light = 10 ** -np.clip(values, -3, 10)
            return min((values, light, 100 * light), key=lambda one: float(np.median(self._distances(one))))
        return values

    def _distances(self, values: Floats) -> Floats:
        return np.asarray(np.abs(values - self.typical).mean(axis=1))
