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
