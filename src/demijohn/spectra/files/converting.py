"""Instrument files as the one table that `fit` reads."""

from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np

from demijohn.files import PathLike
from demijohn.report import Note, Report, Rows, counted
from demijohn.spectra.files.aligning import aligned
from demijohn.spectra.files.axes import span
from demijohn.spectra.files.reading import Spectra, SpectraSource, read
from demijohn.spectra.files.scans import Scans
from demijohn.spectra.files.signals import is_light
from demijohn.spectra.reports.charts import spectra_plot
from demijohn.tables import write_table


@dataclass(frozen=True, eq=False)
class Converted:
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
    """The values stay as stored, unless the files' axes or signals differ or `absorbance` is asked for."""
    spectra = read(data)
    first, parts = spectra.parts[0], spectra.parts
    as_stored = not absorbance and all(part.signal == first.signal for part in parts)
    if as_stored and not within and all(np.array_equal(part.axis, first.axis) for part in parts):
        notes = (*spectra.notes, *(note for part in parts for note in part.notes))
        values = np.vstack([part.values for part in parts])
        return Converted(
            spectra, Scans(spectra.source, spectra.names, first.axis, values, first.unit, first.signal, notes=notes)
        )
    if not as_stored:
        return Converted(spectra, aligned(spectra, within))
    untouched = replace(spectra, parts=tuple(replace(part, signal="absorbance") for part in parts))
    return Converted(spectra, replace(aligned(untouched, within), signal=first.signal))
