"""Simulated fermentations whose kinetics are not the product's, to try the forecast and the sensor on."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from demijohn import ferment

# Kind, OG, final gravity from OG, hours to halfway, and °C.
DRINKS = {
    "ale": ("beer", (1.040, 1.070), lambda og, r: 1 + (og - 1) * r.normal(0.22, 0.04), (30, 60), 19),
    "kveik": ("beer", (1.045, 1.070), lambda og, r: 1 + (og - 1) * r.normal(0.22, 0.04), (12, 22), 34),
    "lager": ("beer", (1.044, 1.065), lambda og, r: 1 + (og - 1) * r.normal(0.19, 0.03), (80, 140), 10),
    "saison": ("beer", (1.045, 1.065), lambda og, r: 1 + (og - 1) * r.normal(0.08, 0.03), (35, 70), 25),
    "white wine": ("wine", (1.080, 1.100), lambda og, r: r.normal(0.992, 0.0015), (110, 220), 14),
    "red wine": ("wine", (1.090, 1.112), lambda og, r: r.normal(0.993, 0.0015), (50, 90), 27),
    "cider": ("cider", (1.045, 1.060), lambda og, r: r.normal(0.998, 0.002), (90, 350), 14),
    "mead": ("mead", (1.085, 1.115), lambda og, r: r.normal(0.998, 0.003), (130, 400), 20),
}
# Hours between readings, their noise, and their decimals.
INSTRUMENTS = {"device": (1, 0.0004, 4), "daily": (24, 0.0004, 3), "every third day": (72, 0.0005, 3)}


def share_left(halves, random):
    """A logistic, a Gompertz, a Weibull or a two-sugar curve, over time in units of the time to halfway."""
    shape = random.integers(4)
    if shape == 0:
        steep = random.uniform(3, 5)
        return (1 + np.exp(-steep)) / (1 + np.exp(steep * (halves - 1)))
    if shape == 1:
        return 1 - np.exp(-np.log(2) * np.exp(-random.uniform(1.7, 2.8) * (halves - 1)))
    fast = 0.5 ** (halves ** random.uniform(1.5, 2.5))
    return fast if shape == 2 else 0.85 * fast + 0.15 * 0.5 ** ((halves / 2.5) ** 1.3)


@dataclass(frozen=True)
class Brew:
    kind: str
    hours: np.ndarray
    sg: np.ndarray
    celsius: np.ndarray
    fg: float

    @classmethod
    def of(cls, drink, random):
        kind, ogs, final, halves, celsius = DRINKS[drink]
        og, half = random.uniform(*ogs), random.uniform(*halves)
        fg, hours = final(og, random), np.arange(14 * half + 200)
        sg = fg + (og - fg) * share_left(hours / half, random)
        return cls(kind, hours, sg, celsius + 0.5 * np.sin(hours * np.pi / 12), fg)

    @property
    def finish(self):
        return float(np.argmax(self.sg <= self.fg + 0.002))

    def readings(self, instrument, random):
        """A floating device also wanders, as bubbles and yeast come and go on it."""
        every, noise, decimals = INSTRUMENTS[instrument]
        errors = random.normal(0, noise, len(self.hours))
        if instrument == "device":
            errors += np.convolve(random.normal(0, noise / 6, len(errors) + 35), np.ones(36), "valid")
        return np.array([self.hours, (self.sg + errors).round(decimals), self.celsius])[:, ::every]


def until(readings, hours):
    return ferment.Log.of(*readings[:, readings[0] <= hours])


def lab_sheet(cellar, seed):
    """12 batches in 4 campaigns. Yeast grows on nitrogen, works by Monod's law and is slowed by alcohol."""
    random, rows = np.random.default_rng(seed), []
    sugars, warmth, pace, every, counts = LABS[cellar]
    for batch in range(12):
        if batch % 3 == 0:
            vintage = np.exp(random.normal(0, 0.12))
        initial, celsius = random.uniform(*sugars), random.uniform(*warmth)
        most, drift = 100 * vintage * np.exp(random.normal(0, 0.15)), random.normal(0, 0.01)
        sugar, cells, hour = initial, 3 * np.exp(random.normal(0, 0.3)), 0
        while sugar > 1 and hour < 1000:
            now = celsius + np.clip(drift * hour, -3, 3)
            if hour % every == 0:
                noisy = [cells * np.exp(random.normal(0, counts)), sugar + random.normal(0, 0.015 * initial)]
                alcohol = 0.47 * (initial - sugar) + random.normal(0, 2)
                rows.append([batch // 3, f"T{batch}", hour, now + random.normal(0, 0.4), initial, *noisy, alcohol])
            warm = pace * 2.3 ** ((now - 20) / 10)
            cells += 0.12 * warm * cells * (1 - cells / most)
            sugar -= 0.035 * warm * cells * sugar / (15 + sugar) * np.exp(-0.005 * (initial - sugar))
            hour += 1
    return pd.DataFrame(
        rows, columns=["campaign", "batch", "hours", "temp", "initial sugar", "cells", "sugar", "alcohol (g/L)"]
    )


# Initial sugar, °C, pace, hours between samples, and the error of a cell count.
LABS = {
    "cold white": ((190, 230), (11, 17), 1.0, 24, 0.15),
    "hot red": ((220, 270), (24, 31), 1.0, 12, 0.15),
    "beer": ((80, 140), (10, 22), 0.9, 12, 0.3),
    "sparse, poor counts": ((180, 260), (14, 26), 1.0, 48, 0.5),
    "dense bioreactor": ((200, 220), (20, 26), 1.3, 2, 0.05),
}
