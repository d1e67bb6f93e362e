"""Simulated tanks and logs, for the demo, the guide and the tests. None of it was measured."""

from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

from demijohn.arrays import Floats
from demijohn.chemistry.gravity import SG_PER_SUGAR_USED, must_sg
from demijohn.ferment.simulation import coleman
from demijohn.tables import Cell, write_table

_START = datetime(2026, 3, 20, 8)
_LOG_HEADERS = ("tank", "date", "SG", "temperature (°C)")
_LAB_HEADERS = (
    *("tank", "hours", "temperature (°C)", "initial sugar (g/L)", "biomass (g/L)"),
    *("pH", "CO2 (%)", "sugar (g/L)", "alcohol (g/L)"),
)


def _tank(random: np.random.Generator) -> tuple[Floats, Floats, Floats]:
    """Sugar, yeast and temperature of one wine, for each hour until four days after it is dry."""
    celsius = random.uniform(16, 23) + 0.6 * np.sin(np.arange(701) * np.pi / 12)
    variant = coleman.Variants(*np.exp(random.normal(0, 0.06, (5, 1))))
    run = coleman.ferment(random.uniform(180, 225), random.uniform(200, 280), celsius[:-1], variant)
    end = int(min(run.hours_to()[0] + 96, 700))
    return run.sugar[:end, 0], run.yeast[:end, 0], celsius[:end]


def lab_rows(tanks: int, seed: int = 0, first: int = 1) -> list[list[Cell]]:
    """A sample every 12 hours, with a lab's errors."""
    random = np.random.default_rng(seed)
    rows: list[list[Cell]] = []
    for number in range(first, first + tanks):
        sugar, yeast, celsius = _tank(random)
        for hour in range(0, len(sugar) - 72, 12):
            used, rate = sugar[0] - sugar[hour], sugar[hour] - sugar[hour + 1]
            exact = [yeast[hour], 3.45 - 0.2 * used / sugar[0], 30 * rate, sugar[hour], 0.47 * used]
            noisy = np.maximum(exact + random.normal(0, [0.06 * yeast[hour], 0.02, 2, 0.5 + sugar[hour] / 100, 1]), 0)
            start: list[Cell] = [f"T{number}", hour, round(float(celsius[hour]), 1), round(float(sugar[0]))]
            rows.append([*start, *noisy.round(2).tolist()])
    return rows


def write_lab_sheet(path: Path, tanks: int, seed: int = 0) -> None:
    write_table(path, _LAB_HEADERS, lab_rows(tanks, seed))


def _gravity_rows(name: str, random: np.random.Generator, share: float = 1, floor: float = 0) -> list[list[Cell]]:
    """Hydrometer readings twice a day, for a `share` of the fermentation."""
    sugar, _, celsius = _tank(random)
    sg = must_sg(sugar[0]) - SG_PER_SUGAR_USED * (sugar[0] - np.maximum(sugar, floor))
    return [
        [name, _date(hour), round(sg[hour] + random.normal(0, 0.0003), 3), round(float(celsius[hour]), 1)]
        for hour in range(0, int(share * len(sugar)), 12)
    ]


def _date(hours: float) -> str:
    return f"{_START + timedelta(hours=hours):%Y-%m-%d %H:%M:%S}"


def write_beer_log(path: Path, readings: int = 240, hours: float = 60, seed: int = 0) -> None:
    """A floating hydrometer in an ale, with a first reading taken in the hand and a spike."""
    random, times = np.random.default_rng(seed), np.linspace(0, hours, readings)
    sg = 1.011 + 0.043 / (1 + (times / 38) ** 3.2) + random.normal(0, 0.0003, readings)
    sg[[0, readings // 2]] = 1.107, 1.843
    celsius = 19 + random.normal(0, 0.1, readings)
    rows = zip(map(_date, times.tolist()), sg.round(4).tolist(), celsius.round(1).tolist(), strict=True)
    write_table(path, ("timestamp", "gravity", "temperature (°C)"), rows)


def write_cellar_sheet(path: Path, tanks: int, seed: int = 0) -> None:
    """Wines at several stages. Every fourth is stuck."""
    random = np.random.default_rng(seed)
    stages = [(0.35, 0), (0.55, 0), (1, 0), (1, 55)]
    rows = [row for one in range(tanks) for row in _gravity_rows(f"T{one + 1}", random, *stages[one % len(stages)])]
    write_table(path, _LOG_HEADERS, rows)


def write_finished_wines(path: Path, tanks: int, seed: int = 0) -> None:
    random = np.random.default_rng(seed)
    write_table(
        path, _LOG_HEADERS, [row for one in range(tanks) for row in _gravity_rows(f"Last year {one + 1}", random)]
    )


def write_examples(folder: Path) -> None:
    """Write simulated lab sheets and gravity logs into a folder."""
    write_lab_sheet(folder / "simulated_tanks.csv", 6)
    running = [row[:-2] for row in lab_rows(2, seed=1, first=7) if float(row[1] or 0) <= 72]
    write_table(folder / "simulated_new_tanks.csv", _LAB_HEADERS[:-2], running)
    write_beer_log(folder / "simulated_beer_log.csv")
    write_cellar_sheet(folder / "simulated_cellar.csv", 4)
    write_table(folder / "simulated_wine_log.csv", _LOG_HEADERS, _gravity_rows("T9", np.random.default_rng(2), 0.35))
    write_finished_wines(folder / "simulated_finished_wines.csv", 5, seed=3)
