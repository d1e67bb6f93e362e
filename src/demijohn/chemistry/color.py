"""Beer color."""

from demijohn.units import Number

EBC_PER_SRM = 1.97
_MOREY_FACTOR = 1.4922
_MOREY_EXPONENT = 0.6859


def srm_from_mcu(mcu: Number) -> Number:
    """Morey's curve. The exponent applies to the whole grist's malt color units, not to each malt's."""
    return _MOREY_FACTOR * mcu**_MOREY_EXPONENT  # type: ignore[no-any-return]


def mcu_from_srm(srm: float) -> float:
    return float((srm / _MOREY_FACTOR) ** (1 / _MOREY_EXPONENT))
