"""Absorbance, which is linear in concentration, from the share of light that came through or back."""

import numpy as np

from demijohn.arrays import Floats
from demijohn.spectra.files.scans import Scans

_DARKEST = 1e-6  # noise takes the readings of an opaque sample to zero and under
_HIGHEST_FRACTION = 2


def is_light(scans: Scans) -> bool:
    return scans.signal in ("transmittance", "reflectance")


def absorbance_from(light: Floats) -> Floats:
    """Files say "transmittance" of fractions and of percent alike, so the size of the values tells which."""
    known = light[~np.isnan(light)]
    percent = known.size and np.quantile(known, 0.9) > _HIGHEST_FRACTION
    return -np.log10(np.maximum(light / (100 if percent else 1), _DARKEST))


def looks_like_percent(values: Floats) -> bool:
    """Absorbance is under 5 or so, and raw counts run into the thousands."""
    low, high = np.nanquantile(values[:200], [0.01, 0.99])
    return bool(low > -1 and 10 < high < 120)
