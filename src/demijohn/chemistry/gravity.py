"""The scales that gravity is read on. Brix and Plato are the same scale to within a reading's precision."""

from demijohn.units import Number


def plato_from_sg(sg: Number) -> Number:
    """The ASBC's cubic."""
    return -616.868 + sg * (1111.14 + sg * (-630.272 + sg * 135.997))


def sg_from_plato(plato: Number) -> Number:
    """The inverse of `plato_from_sg`, by Newton's method, so that a round trip changes nothing."""
    sg = 1 + plato / (258.6 - 0.88 * plato)
    for _ in range(3):
        sg = sg - (plato_from_sg(sg) - plato) / (1111.14 + sg * (-1260.544 + sg * 407.991))
    return sg


def sg_from_baume(baume: Number) -> Number:
    """With the modulus 145, as wine hydrometers have it."""
    return 145 / (145 - baume)


def sg_from_oechsle(oechsle: Number) -> Number:
    return 1 + oechsle / 1000


def _water_density(celsius: Number) -> Number:
    """Tanaka's formula, relative to water at its densest."""
    return 1 - (celsius - 3.983035) ** 2 * (celsius + 301.797) / (522528.9 * (celsius + 69.34881))


def corrected_for_temperature(sg: Number, celsius: Number, calibrated_at: float = 20.0) -> Number:
    """What a hydrometer would read at the temperature that it was made for."""
    return sg * _water_density(calibrated_at) / _water_density(celsius)


def sg_from_refractometer(brix: Number, original_brix: float) -> Number:
    """The gravity once there is alcohol, which a refractometer takes for sugar. This is Bonham's cubic."""
    start = -0.002318474 * original_brix - 0.000007775 * original_brix**2 - 0.000000034 * original_brix**3
    return 1.001843 + start + brix * (0.00574 + brix * (0.00003344 + brix * 0.000000086))


# A gram of sugar in a liter adds 0.00038 to gravity, and the alcohol made from it takes off about 0.00008 more.
SG_PER_SUGAR_USED = 0.00046
_SG_PER_SUGAR, _SG_OF_OTHER_EXTRACT = 0.00038, 0.009


def must_sg(sugar: Number) -> Number:
    """About the gravity of a grape must with so many g/L of sugar."""
    return 1 + _SG_OF_OTHER_EXTRACT + _SG_PER_SUGAR * sugar


def must_sugar(sg: Number) -> Number:
    return (sg - 1 - _SG_OF_OTHER_EXTRACT) / _SG_PER_SUGAR
