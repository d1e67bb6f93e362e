import os

import pytest

from demijohn import InputError, units
from demijohn.files import write_atomically
from demijohn.tables.headers import parse_header


@pytest.mark.parametrize(
    ("value", "source", "target", "expected"),
    [
        (1, "LBS", "oz", 16),
        (5, "gallons", "L", 18.92705892),
        (1, "bbl", "hL", 1.17347765),
        (212, "°F", "ºC", 100),
        (293.15, "K", "degF", 68),
        (1.5, "days", "min", 2160),
        (250, "ppm", "g_l", 0.25),
    ],
)
def test_conversions(value, source, target, expected):
    assert units.convert(value, source, target) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("header", "name", "symbol"),
    [
        ("Temp (°C)", "Temp", "°C"),
        ("Temp°F", "Temp", "°F"),
        ("initial_sugar_g_l", "initial_sugar", "g/L"),
        ("Weight in lb", "Weight", "lb"),
        ("Alpha %", "Alpha", "%"),
        ("ethyl acetate", "ethyl acetate", None),
    ],
)
def test_a_header_is_a_name_and_a_unit(header, name, symbol):
    found = parse_header(header)
    assert (found.name, found.unit and found.unit.symbol) == (name, symbol)


@pytest.mark.parametrize(
    ("failure", "raised"), [(OSError(28, "Disk full"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(write, monkeypatch, failure, raised):
    path = write("old")

    def fail(descriptor):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_atomically(path, b"new")
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]
