"""Each fault that real logs have, put into a simulated ale."""

import numpy as np
import pandas as pd
import pytest

from demijohn import ferment
from demijohn.chemistry.gravity import plato_from_sg
from demijohn.errors import InputError

START = pd.Timestamp("2026-03-20 08:00")


def ale(until=60, every=0.25):
    hours = np.arange(0, until + 0.01, every)
    sg = 1.011 + 0.041 / (1 + (hours / 36) ** 4) + np.random.default_rng(0).normal(0, 0.0002, len(hours))
    return pd.DataFrame({"hours": hours, "sg": sg.round(4), "temp": 19.0})


def forecast(log, kind="beer", **options):
    return ferment.forecast(log, kind, **options).tanks[0]


def assert_same(found, expected, within=0.03):
    assert (found.og, found.sg) == pytest.approx((expected.og, expected.sg), abs=0.0005)
    assert found.phase == expected.phase
    assert found.finish_hours.value == pytest.approx(expected.finish_hours.value, rel=within)


@pytest.mark.parametrize("every", [0.25, 6])
@pytest.mark.parametrize("in_the_hand", [0.969, 0.98, 1.107])
def test_a_first_reading_taken_in_the_hand(in_the_hand, every):
    log = ale(every=every)
    log.loc[0, "sg"] = in_the_hand
    found = forecast(log)
    assert_same(found, forecast(ale(every=every)))
    assert [reading.index for reading in found.set_aside] == [0]


@pytest.mark.parametrize("every", [0.25, 6])
@pytest.mark.parametrize("spike", [1.843, 1.07, 0.99])
def test_a_spike(spike, every):
    log = ale(every=every)
    log.loc[len(log) - 4, "sg"] = spike
    found = forecast(log)
    assert_same(found, forecast(ale(every=every)), within=0.1)
    assert [reading.sg for reading in found.set_aside] == [spike]


def test_hours_out_of_the_liquid():
    log = ale()
    log.loc[log.hours.between(30, 34), "sg"] = 1.0
    assert_same(forecast(log), forecast(ale()), within=0.1)


def test_a_gap_of_days():
    log = ale(200)
    found = forecast(log[~log.hours.between(20, 120)])
    assert (found.phase, found.set_aside) == ("finished", ())
    assert (found.og, found.sg) == pytest.approx((1.052, 1.011), abs=0.001)


@pytest.mark.parametrize("every", [0.25, 12])
def test_a_step_from_added_sugar_counts_in_the_alcohol(every):
    log = ale(260, every)
    log["sg"] += np.where(log.hours >= 72, 0.012 * np.exp(-(np.maximum(log.hours - 72, 0) ** 2) / 1500), 0)
    found = forecast(log)
    assert (found.phase, found.set_aside) == ("finished", ())
    assert found.og == pytest.approx(1.052, abs=0.001)
    assert found.abv == pytest.approx(131.25 * (0.041 + 0.012), abs=0.1 if every < 1 else 0.4)


def test_a_pause_before_a_further_fall_is_never_finished():
    hours = np.arange(0, 240.0)
    log = pd.DataFrame({"hours": hours, "sg": np.interp(hours, [8, 50, 90, 170], [1.077, 1.029, 1.029, 1.017])})
    paused = forecast(log[:88])
    assert (paused.phase, [alert.code for alert in paused.warnings]) == ("slowing", ["stalling"])
    assert paused.fg.low < 1.017 < paused.fg.high
    assert forecast(log).phase == "finished"


@pytest.mark.parametrize("lifted_over", [0.1, 30])
def test_a_cold_crash_that_lifts_the_reading(lifted_over):
    log = ale(260)
    log["temp"] = np.interp(log.hours, [150, 170], [19, 2])
    log["sg"] += np.interp(log.hours, [165, 165 + lifted_over], [0, 0.009])
    found = forecast(log)
    assert (found.phase, found.crashed, found.warnings) == ("finished", True, ())
    assert (found.sg, found.abv) == pytest.approx((1.011, 131.25 * 0.041), rel=0.02)
    assert found.sg == pytest.approx(1.011, abs=0.001)
    assert {reading.reason for reading in found.set_aside} == {"lifted by the cold"}


@pytest.mark.parametrize(("every", "apart"), [(0.25, 200.25), (0.25, 400), (12, 230)])
def test_two_brews_in_one_stream(every, apart):
    second = ale(every=every)
    found = forecast(pd.concat([ale(200, every), second.assign(hours=second.hours + apart)], ignore_index=True))
    assert (found.og, found.sg) == pytest.approx((1.052, forecast(second).sg), abs=0.0005)
    assert found.finish_hours.value - apart == pytest.approx(forecast(second).finish_hours.value, rel=0.05)


def test_newest_first():
    assert_same(forecast(ale()[::-1]), forecast(ale()), within=1e-9)


def test_no_header(write):
    log = ale().assign(hours=lambda log: 1779569292965 + (3_600_000 * log.hours).astype(int))
    assert_same(forecast(write(log.to_csv(index=False, header=False))), forecast(ale()))


@pytest.mark.parametrize("header", ["Temp (°F)", "temp_f", "Temp"])
def test_fahrenheit(header):
    found = forecast(ale().assign(temp=66.2).rename(columns={"temp": header}))
    assert found.curve.temperatures == pytest.approx(19)


@pytest.mark.parametrize(
    "written",
    [
        lambda date: int(date.timestamp() * 1000),
        lambda date: str(int(date.timestamp()) * 10**9),
        lambda date: date.isoformat() + "Z",
        lambda date: date.strftime("%m/%d/%Y %I:%M:%S %p"),
        lambda date: date.timestamp() / 86400 + 25569,
    ],
    ids=["ms", "ns", "ISO", "US", "spreadsheet"],
)
def test_times(written):
    log = ale()
    found = forecast(log.assign(time=[written(START + pd.Timedelta(hours=one)) for one in log.pop("hours")]))
    assert_same(found, forecast(ale()), within=1e-6)
    assert found.finish_dates[0] == START + pd.Timedelta(hours=found.finish_hours.value).round("us")


@pytest.mark.parametrize(
    ("header", "from_sg"),
    [
        ("gravity", plato_from_sg),
        ("Extract (°Plato)", plato_from_sg),
        ("Sugar (°Brix)", plato_from_sg),
        ("Baumé", lambda sg: 145 - 145 / sg),
        ("Mostgewicht (°Oe)", lambda sg: 1000 * (sg - 1)),
        ("Density (g/L)", lambda sg: 1000 * sg),
        ("gravity", lambda sg: 1000 * sg),
    ],
)
def test_scales(header, from_sg):
    log = ale().assign(sg=lambda log: log.sg - 0.02)  # so that it ends below zero on every scale
    assert_same(forecast(log.assign(sg=from_sg(log.sg)).rename(columns={"sg": header}), "wine"), forecast(log, "wine"))


def test_a_constant_zero():
    log = ale().rename(columns={"sg": "computed_gravity"})
    log.insert(1, "reported_gravity", 0.0)
    assert_same(forecast(log), forecast(ale()), within=1e-9)
    with pytest.raises(InputError, match="only zeros"):
        forecast(log.drop(columns="computed_gravity"))


def test_cells_that_read_low():
    log = ale().astype(str)
    log.loc[[7, 90], ["sg", "temp"]] = "LOW"
    assert_same(forecast(log), forecast(ale()))


def test_the_public_logs(real_data):
    for case in pd.read_csv(real_data / "ferment/logs.csv").itertuples():
        found = forecast(real_data / "ferment/logs" / case.file, case.kind)
        assert case.og_low <= found.og <= case.og_high
        assert case.sg_low <= found.sg <= case.sg_high
        assert pd.isna(case.phase) or found.phase == case.phase
    workbook = forecast(real_data / "ferment/tank_workbook.xlsx", "wine")
    assert (workbook.og, workbook.phase, workbook.curve.temperatures[0]) == (1.061, "finished", 18)


@pytest.mark.parametrize(
    "text",
    [
        "Timestamp,Timepoint,SG,Temp,Color,Beer,Comment\n"
        "1/2/2026 6:00 AM,46024.25,1.050,68,RED,Ale,\n1/3/2026 6:00 AM,46025.25,1.040,68,RED,Ale,ok\n",
        "createdOn,temperature,gravity,gravityVelocity,battery\n"
        "2026-01-02T06:00:00+00:00,20,1050.0,0,99\n2026-01-03T06:00:00+00:00,20,1040.0,-10,98\n",
        '[{"time": 1767333600000, "sg": 1.05, "temp": 20, "fridgeTemp": 3, "type": "stream"},'
        '{"time": 1767420000000, "sg": 1.04, "temp": 20, "comment": null}]',
        "name,time,gravity,temp_units,temperature\nm,1767333600000000000,12.39,F,68\nm,1767420000000000000,9.99,C,20\n",
    ],
    ids=["Tilt", "RAPT", "Brewfather", "iSpindel"],
)
def test_each_devices_export(write, text):
    (log,) = ferment.read_logs(write(text))
    assert (log.start.isoformat(), log.hours.tolist()) == ("2026-01-02T06:00:00", [0, 24])
    assert [*log.sg, *log.temperatures] == pytest.approx([1.050, 1.040, 20, 20], abs=1e-4)


def test_a_pair_of_columns_for_each_tank(write):
    logs = ferment.read_logs(
        write("Day,Tank 1 Brix,Tank 1 Temp,Tank 2 Brix,Tank 2 Temp\n0,22,15,24,25\n1,20,15,19,26\n")
    )
    assert [(log.name, log.temperatures[1], round(log.sg[0], 3)) for log in logs] == [
        ("Tank 1", 15, 1.092),
        ("Tank 2", 26, 1.101),
    ]


def test_a_device_that_sends_much_nonsense_gets_a_warning():
    log = ale()
    log.loc[::5, "sg"] = 1.843
    assert [alert.code for alert in forecast(log).warnings] == ["bad-readings"]
