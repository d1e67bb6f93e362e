"""The spectra commands."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from demijohn.commands.declaration import Option, command
from demijohn.commands.modelling import FitOptions, LearningOptions, PredictOptions

if TYPE_CHECKING:
    from demijohn.report import Report

Method = Literal["auto"]
Data = Annotated[
    Path, Option("A row per sample: reference values, then a column per wavelength.", reads="table", positional=True)
]


@dataclass(frozen=True, kw_only=True)
class Fit(FitOptions):
    data: Data
    method: Annotated[Method, Option("How to calibrate.")] = "auto"


@dataclass(frozen=True, kw_only=True)
class Compare(LearningOptions):
    data: Data
    method: Annotated[tuple[Method, ...], Option("A method to include; all by default.")] = ()


@command(Fit)
def fit(options: Fit) -> "Report":
    """Make a calibration from spectra with reference values."""
    from demijohn import spectra

    table = options.table(options.data)
    return options.save(
        spectra.fit(table, options.target, method=options.method, validate=options.validate, **options.splitting)
    )


@command(PredictOptions)
def predict(options: PredictOptions) -> "Report":
    """Measure new samples from their spectra."""
    from demijohn import spectra

    return options.save(spectra.predict(options.model, options.table(options.data), level=options.level))


@command(Compare)
def compare(options: Compare) -> "Report":
    """Validate the methods of calibration side by side."""
    from demijohn import spectra

    table = options.table(options.data)
    return spectra.compare(table, options.target, methods=options.method, **options.splitting).report()


COMMANDS = {"fit": fit, "predict": predict, "compare": compare}
