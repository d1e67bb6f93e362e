"""Instrument files as the one table that `fit` reads."""

from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np

from demijohn import limits
from demijohn.arrays import Floats
from demijohn.errors import InputError
from demijohn.files import PathLike
from demijohn.report import Note, Report, Reportable, Rows, counted
from demijohn.spectra.files.aligning import aligned, falling_short
from demijohn.spectra.files.axes import ordered, span
from demijohn.spectra.files.reading import Spectra, SpectraSource, read
from demijohn.spectra.files.scans import Scans
from demijohn.spectra.files.signals import absorbance_from, is_light
from demijohn.spectra.reports.charts import spectra_plot
from demijohn.tables import write_table


@dataclass(frozen=True, eq=False)
class Converted(Reportable):
    """The `spectra` as they were read, and as the `scans` of one table."""

    spectra: Spectra
    scans: Scans

    def save(self, path: PathLike) -> None:
        scans = self.scans
        rows = ([name, *row] for name, row in zip(scans.names, scans.values.tolist(), strict=True))
        positions = [int(at) if at.is_integer() else float(f"{at:.10g}") for at in scans.axis.tolist()]
        write_table(path, ["sample", *positions], rows)

    def report(self) -> Report:
        scans, notes = self.scans, list(self.scans.notes)
        if is_light(scans):
            notes.append(
                f"The values are {scans.signal}, which the table can't say. When you use it, add "
                f"--signal {scans.signal}; or convert with --absorbance."
            )
        rows = [
            (
                PurePath(part.source).name,
                part.names[0] if len(part.names) == 1 else counted(len(part.names), "spectrum"),
                len(part.axis),
                span(part.axis[0], part.axis[-1], part.unit),
                part.signal or "not stated",
            )
            for part in self.spectra.parts
        ]
        return Report(
            "Converted spectra",
            f"{counted(len(scans.names), 'spectrum')} of {len(scans.axis):,} points",
            [
                *(Note(note, "warning") for note in notes),
                Rows(["File", "Sample", "Points", "Range", "Values"], rows),
                spectra_plot(scans.axis, scans.unit, scans.signal, scans.values),
            ],
            {"samples": scans.names, "points": len(scans.axis), "unit": scans.unit, "signal": scans.signal},
        )


def convert(data: SpectraSource, *, absorbance: bool = False, within: tuple[float, float] | None = None) -> Converted:
    """Gather files of spectra into one table.

    The values stay as stored, unless the files' axes or signals differ or `absorbance` is asked for."""
    spectra = read(data)
    parts, first = list(spectra.parts), spectra.parts[0]
    notes = [*spectra.notes, *(note for part in parts for note in part.notes)]
    signal = first.signal
    if any(map(is_light, parts)) and (absorbance or any(part.signal != signal for part in parts)):
        notes.append("Transmittance and reflectance were converted to absorbance.")
        parts = [replace(part, values=absorbance_from(part.values)) if is_light(part) else part for part in parts]
        signal = "absorbance"
    if not within and all(np.array_equal(part.axis, first.axis) for part in parts):
        axis, values = first.axis, np.vstack([part.values for part in parts])
    else:
        axis, values, more = _on_one_axis(spectra, [ordered(part, spectra.unit) for part in parts], within)
        notes += more
    return Converted(
        spectra, Scans(spectra.source, spectra.names, axis, values, spectra.unit, signal, notes=tuple(notes))
    )


def _on_one_axis(
    spectra: Spectra, parts: list[Scans], within: tuple[float, float] | None
) -> tuple[Floats, Floats, tuple[str, ...]]:
    if within or not falling_short(parts):
        bare = tuple(replace(part, signal="absorbance", notes=()) for part in parts)  # so that only the axes change
        scans = aligned(Spectra(spectra.source, bare), within)
        return scans.axis, scans.values, scans.notes
    axis = np.unique(np.concatenate([part.axis for part in parts]))
    if len(axis) * len(spectra.names) > limits.TABLE_CELLS:
        raise InputError(
            f"{spectra.source}: the ranges differ too much for one table. Give one with --within.", "within"
        )
    blocks = [np.full((len(part.names), len(axis)), np.nan) for part in parts]
    for block, part in zip(blocks, parts, strict=True):
        block[:, np.searchsorted(axis, part.axis)] = part.values
    note = "The spectra cover different ranges, so the table has empty cells. To calibrate, all need the same range."
    return axis, np.vstack(blocks), (note,)
