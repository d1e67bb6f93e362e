"""Using a calibration, checking it, and moving it to another instrument."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from demijohn.commands.declaration import Option, command
from demijohn.commands.modelling import PredictOptions
from demijohn.commands.spectra.options import Data, Replicates, SpectraOptions, named, number_range

if TYPE_CHECKING:
    from demijohn.report import Report


def _limits(text: str) -> tuple[str, tuple[float, float]]:
    name, value = named(text)
    return name, number_range(value, open_ended=True)


@dataclass(frozen=True, kw_only=True)
class Predict(SpectraOptions, PredictOptions):
    data: Data  # type: ignore[assignment]  # scans may come in many files
    limits: Annotated[
        tuple[tuple[str, tuple[float, float]], ...],
        Option("The product's limits, such as extract=11.8:12.2 or :0.5.", metavar="[NAME=]LOW:HIGH", parse=_limits),
    ] = ()
    replicates: Replicates = "named"


@command(Predict)
def predict(options: Predict) -> "Report":
    """Measure new samples from their spectra."""
    from demijohn import spectra

    model, data = spectra.load(options.model), options.spectra(options.data)
    limits = dict(options.limits)
    return options.save(spectra.predict(model, data, level=options.level, limits=limits, replicates=options.replicates))
