"""Alcohol from a fall in gravity, and between its units."""

from demijohn.units import Number

ABV_PER_GRAVITY = 131.25
ETHANOL_G_L_PER_ABV = 7.8924  # ethanol weighs 789.24 g/L at 20 °C
MAX_ETHANOL_PER_SUGAR = 0.511  # two moles of ethanol from one of hexose, by weight


def abv(og: Number, fg: Number) -> Number:
    return ABV_PER_GRAVITY * (og - fg)


def alternate_abv(og: Number, fg: Number) -> Number:
    """The formula that many brewers prefer for strong beers."""
    return 76.08 * (og - fg) / (1.775 - og) * fg / 0.794
