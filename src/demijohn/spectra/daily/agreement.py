"""The statistics of how predictions agree with the lab."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from demijohn import models
from demijohn.arrays import Floats
from demijohn.errors import listing
from demijohn.report import rounded
from demijohn.stats.regression import SIGNIFICANCE, f_tail, least_squares, positive_p

_RUN = 9


@dataclass(frozen=True)
class Agreement:
    """One target. Errors are predicted minus reference; `slope` is of reference on predicted.

    `expected` is the calibration's own validated error, which `sep_p` tests the SEP against.
    """

    target: str
    count: int
    rmsep: float
    bias: float
    bias_p: float
    sep: float
    expected: float
    sep_p: float
    slope: float
    slope_p: float
    rpd: float
    alarms: tuple[str, ...]

    @property
    def faults(self) -> list[str]:
        found = [
            (self.bias_p, f"it reads {rounded(abs(self.bias), 2)} too {'high' if self.bias > 0 else 'low'}"),
            (self.slope_p, f"it {'understates' if self.slope > 1 else 'overstates'} differences between samples"),
            (self.sep_p, "its errors scatter more than they did in calibration"),
        ]
        return [words for p, words in found if p < SIGNIFICANCE]


def agreement(
    target: str, ids: list[str], measured: Floats, predicted: Floats, expected: models.Score | None
) -> Agreement:
    errors, line = predicted - measured, least_squares(predicted[:, None], measured)
    sep, larger = float(errors.std(ddof=1)), positive_p(errors)
    usual = max(expected.rmse, 1e-12) if expected else np.nan
    return Agreement(
        target=target,
        count=len(errors),
        rmsep=float(np.sqrt(np.mean(errors**2))),
        bias=float(errors.mean()),
        bias_p=2 * min(larger, 1 - larger),
        sep=sep,
        expected=usual,
        sep_p=f_tail((sep / usual) ** 2, len(errors) - 1, expected.count - 1) if expected else np.nan,
        slope=float(line.coefficients[1]),
        slope_p=float(line.p_values(1)[1]) if np.ptp(predicted) and np.ptp(measured) else np.nan,
        rpd=float(measured.std(ddof=1)) / sep if sep else np.nan,
        alarms=control_alarms(ids, errors / usual),
    )


def control_alarms(ids: list[str], deviations: Floats) -> tuple[str, ...]:
    """The usual rules of a control chart, each with the samples at which it fires."""
    rules = {
        "beyond the action limit": (3, 1, 1),
        "two of three in a row beyond one warning limit": (2, 2, 3),
        f"{_RUN} in a row on one side": (0, _RUN, _RUN),
    }
    alarms = []
    for words, (limit, needed, among) in rules.items():
        beyond = np.array([deviations > limit, deviations < -limit])
        recent = sliding_window_view(np.pad(beyond, ((0, 0), (among - 1, 0))), among, axis=1).sum(axis=2)
        if len(rows := np.flatnonzero((beyond & (recent >= needed)).any(axis=0))):
            alarms.append(f"{words} ({listing((ids[row] for row in rows), 5)})")
    return tuple(alarms)
