"""Reference values that look wrong."""

from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats, Mask
from demijohn.models import Fit, Score, Validation
from demijohn.models.outliers import MAD_TO_DEVIATION
from demijohn.models.validation import score

_SUSPECT, GROSS = 4, 6  # robust standard deviations


def far_out(errors: Floats, deviations: float) -> Mask:
    """The errors that stand out from the others by a measure that they themselves can't inflate."""
    distances = np.abs(errors - np.median(errors))
    # From few samples the median distance can be very small by luck, which the upper quintile guards against.
    deviation = max(MAD_TO_DEVIATION * np.median(distances), 0.78 * np.quantile(distances, 0.8))
    return np.asarray(distances > deviations * deviation + 1e-9)


def without_gross_errors(validation: Validation, column: int) -> Score:
    """One mistyped reference value can make the typical error so large that any instrument seems to be within it."""
    measured, held_out = validation.measured[:, column].copy(), validation.held_out[:, :, column]
    rows = np.flatnonzero(~np.isnan(measured))
    measured[rows[far_out((held_out.mean(axis=0) - measured)[rows], GROSS)]] = np.nan
    return score(validation.targets[column], measured, held_out)


@dataclass(frozen=True)
class Suspect:
    """`predicted` is by models that had not seen the sample. `ignored` ones were left out of the final model."""

    id: str
    target: str
    measured: float
    predicted: float
    ignored: bool


def find_suspects(fit: Fit) -> list[Suspect]:
    suspects = []
    for column, target in enumerate(fit.data.targets):
        rows = np.flatnonzero(~np.isnan(fit.data.y[:, column]))
        measured, validation = fit.data.y[rows, column], fit.model.validation
        predicted = validation.held_out.mean(axis=0) if validation else fit.model.form.predict(fit.data.x)
        errors = predicted[rows, column] - measured
        ignored = np.isin(np.arange(len(rows)), fit.details[column].ignored)
        doubted = ignored | far_out(errors, _SUSPECT) if validation else ignored
        suspects += [
            Suspect(
                fit.data.ids[rows[at]], target, float(measured[at]), float(measured[at] + errors[at]), bool(ignored[at])
            )
            for at in sorted(np.flatnonzero(doubted), key=lambda at: -abs(errors[at]))
        ]
    return suspects
