from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd
import pytest

from demijohn import ferment
from demijohn.errors import InputError
from demijohn.ferment import Event, History, Instrument, Log, forecast_log


def wine(until, fg=0.992, half=90, every=12, celsius=18.0):
    """From 1.090, with a tail that halves in a fixed time."""
    hours = np.arange(0, until + 1, every, dtype=float)
    left = np.where(hours < half, 1 - 0.5 * (hours / half) ** 1.6, 0.5 * np.exp(-1.6 * (hours / half - 1)))
    return Log.of(hours, (fg + (1.090 - fg) * left).round(4), np.broadcast_to(celsius, len(hours)))


def line(points, temperatures=19.0, every=6):
    hours = np.arange(0, points[-1][0] + 1, every, dtype=float)
    celsius = (
        np.interp(hours, *zip(*temperatures, strict=True))
        if isinstance(temperatures, list)
        else hours * 0 + temperatures
    )
    return Log.of(hours, np.interp(hours, *zip(*points, strict=True)), celsius)


def codes(found):
    return [alert.code for alert in found.warnings]


def test_the_interval_holds_the_finish_and_narrows():
    finish = 90 * (1 + np.log(0.5 * 0.098 / 0.002) / 1.6)
    spans = [forecast_log(wine(until), "wine").finish_hours for until in (84, 132, 204)]
    assert all(span.low < finish < span.high for span in spans)
    assert spans[0].high - spans[0].low > spans[2].high - spans[2].low


def test_the_figures_and_the_fan():
    found = forecast_log(wine(90, every=6), "wine")
    assert (found.og, found.sg, found.phase) == (pytest.approx(1.090), pytest.approx(1.041), "active")
    assert (found.abv, found.attenuation) == pytest.approx((131.25 * 0.049, 100 * 49 / 90))
    fan = found.fan
    assert (fan.hours[0], fan.low[0], fan.high[0]) == pytest.approx((90, 1.041, 1.041))
    assert (np.diff([fan.low, fan.inner_low, fan.middle, fan.inner_high, fan.high], axis=0) >= 0).all()
    assert fan.middle[-1] == pytest.approx(found.fg.value, abs=0.001)


def test_history_and_a_recipe_sharpen_it():
    log, finish = wine(96, fg=0.996), 90 * (1 + np.log(0.5 * 0.094 / 0.002) / 1.6)
    history = History.of([*(wine(600, 0.996, half) for half in range(80, 104, 2)), wine(60)], "wine")
    assert (len(history), len(history.left_out)) == (12, 1)
    alone, informed = forecast_log(log, "wine"), forecast_log(log, "wine", history=history)
    assert abs(informed.fg.value - 0.996) < 0.0005 < abs(alone.fg.value - 0.996)
    assert abs(informed.finish_hours.value - finish) < abs(alone.finish_hours.value - finish)
    assert forecast_log(log, "wine", expected_fg=0.996).fg.value == pytest.approx(0.996, abs=0.0005)


def test_nine_degrees_of_cooling_double_the_time_that_is_left():
    warm = wine(120, every=1, celsius=24)
    late = np.maximum(warm.hours - 96, 0)
    cooled = Log.of(warm.hours + late, warm.sg, np.where(late > 0, 15, 24))
    left = [forecast_log(log, "wine").finish_hours.value - log.hours[-1] for log in (warm, cooled)]
    assert left[1] == pytest.approx(2 * left[0], rel=0.05)


@pytest.mark.parametrize("kind", ["beer", "wine", "cider", "mead"])
def test_one_reading_is_too_early_to_tell(kind):
    found = forecast_log(Log.of([0], [1.060]), kind)
    assert (found.phase, found.finish_hours, found.fan) == ("lag", None, None)
    assert found.fg.low < found.fg.value < found.fg.high < 1.025
    assert "too early" in found.notes[0]


def test_a_slow_start_counts_from_the_pitch():
    flat = line([(0, 1.050), (42, 1.049)])
    assert codes(forecast_log(flat, "beer")) == ["slow-start"]
    assert codes(forecast_log(flat, "beer", pitched=20)) == codes(forecast_log(flat, "wine")) == []


def test_sluggish_then_sticking_then_stuck():
    def at(hours):
        found = forecast_log(line([(0, 1.090), (72, 1.040), (102, 1.038), (hours, 1.038)][: 3 + (hours > 102)]), "wine")
        return found.phase, codes(found)

    assert [at(102), at(120), at(150)] == [("slowing", ["sluggish"]), ("slowing", ["stalling"]), ("stuck", ["stuck"])]


def test_a_cold_crash_is_neither_stuck_nor_finished():
    points = [(0, 1.050), (48, 1.024), (200, 1.024)]
    by_thermometer = forecast_log(line(points, [(44, 19), (56, 3)]), "beer")
    by_event = forecast_log(line(points, np.nan), "beer", events=[Event(48, "crash")])
    for found in (by_thermometer, by_event):
        assert (found.phase, found.crashed, codes(found), found.finish_hours) == (
            "slowing",
            True,
            ["chilled-early"],
            None,
        )
    assert not forecast_log(line([(0, 1.050), (200, 1.020)], [(0, 20), (18, 10)]), "beer").crashed  # a lager


def test_finished_takes_two_steady_days_at_the_expected_gravity():
    def phase(hours, **options):
        return forecast_log(line([(0, 1.050), (60, 1.014), (hours, 1.014)]), "beer", **options).phase

    assert [phase(102), phase(108), phase(108, expected_fg=1.013)] == ["slowing", "finished", "finished"]
    assert phase(400, expected_fg=1.010) == "stuck"
    assert phase(120, events=[Event(96, "dry-hop")]) == phase(120, events=[Event(130, "addition")]) == "slowing"
    assert phase(150, events=[Event(96, "dry-hop")]) == "finished"


def test_a_wine_is_dry_only_on_a_lab_value():
    found = [forecast_log(wine(600), "wine", lab_sugar=sugar) for sugar in (None, 1.5, 8)]
    assert [(one.phase, one.dry) for one in found] == [("finished", False), ("finished", True), ("slowing", False)]
    assert codes(found[2]) == ["sugar-left"]


def test_an_announced_addition_is_a_step_at_once_and_not_a_new_batch():
    log = Log.of([0, 24, 48, 72], [1.050, 1.040, 1.030, 1.055])
    found = forecast_log(log, "mead", events=[Event(66, "addition")])
    assert (found.og, found.sg, found.set_aside) == (pytest.approx(1.050), 1.055, ())
    assert found.abv == pytest.approx(131.25 * 0.030)
    assert forecast_log(log, "mead").sg == 1.030


def test_dates_and_packaging():
    start, plain = datetime(2026, 9, 1, tzinfo=UTC), wine(600)
    log = Log.of([start + timedelta(hours=hours) for hours in plain.hours], plain.sg, plain.temperatures)
    found = forecast_log(log, "wine", events=[Event(start + timedelta(hours=125), "package")])
    assert (found.sg, found.finish_hours) == (plain.sg[10], None)
    whole = forecast_log(log, "wine")
    assert whole.finish_dates[0] == start + timedelta(hours=whole.finish_hours.value)


def test_a_log_that_began_late_needs_the_og():
    tail = line([(0, 1.011), (72, 1.011)])
    assert (forecast_log(tail, "beer").og, forecast_log(tail, "beer").abv) == (None, None)
    assert forecast_log(tail, "beer", og=1.051).abv == pytest.approx(5.25)


def test_instruments():
    sheet = pd.DataFrame({"day": [0, 7], "sg": [1.050, 1.010], "temp": [30, 20]})
    warm = ferment.forecast(sheet, "beer", instrument=Instrument(calibrated_at=20)).tanks[0]
    assert (warm.og, warm.sg, warm.curve.hours[-1]) == pytest.approx((1.0527, 1.010, 168), abs=1e-4)
    brix = pd.DataFrame({"day": [0, 7], "brix": [12 * 1.04, 6 * 1.04]})
    found = ferment.forecast(brix, "beer", instrument=Instrument(refractometer=True)).tanks[0]
    assert (found.og, found.sg) == pytest.approx((1.0484, 1.0085), abs=1e-4)


def test_a_cellar_in_rows_in_columns_or_on_sheets_is_one_list_worst_first(examples, tmp_path):
    rows = pd.read_csv(examples / "simulated_cellar.csv")
    with pd.ExcelWriter(tmp_path / "cellar.xlsx") as book:
        for name, tank in rows.groupby("tank"):
            tank.drop(columns="tank").to_excel(book, sheet_name=name, index=False)
    for source in (rows, rows.pivot(index="date", columns="tank", values="SG").reset_index(), tmp_path / "cellar.xlsx"):
        found = [(one.name, one.phase) for one in ferment.forecast(source, "wine").tanks]
        assert (found[0], found[-1], len(found)) == (("T4", "stuck"), ("T3", "finished"), 4)
    assert "T4. Stuck" in ferment.forecast(rows, "wine").report().to_html()


def test_a_sheet_for_each_quantity_with_named_columns(cli, tmp_path):
    log = wine(120)
    with pd.ExcelWriter(tmp_path / "tank.xlsx") as book:
        pd.DataFrame({"quand": log.hours, "chaleur": 17.5}).to_excel(book, sheet_name="A", index=False)
        pd.DataFrame({"quand": log.hours, "masse": 1000 * log.sg}).to_excel(book, sheet_name="B", index=False)
    command = ["ferment", "forecast", tmp_path / "tank.xlsx", "--kind", "wine", "--column", "time=quand"]
    assert "--column gravity=HEADER" in " ".join(cli(*command, status=2).err.split())
    found = cli(*command, "--column", "gravity=masse", "--column", "temperature=chaleur", "--og", "22P", "--json").json
    assert (found["og"], found["sg"]) == pytest.approx((1.092, log.sg[-1]), abs=1e-4)


def test_a_hand_kept_sheet_with_the_time_beside_the_date(write):
    sheet = write("Date,Time,Gravity,Notes\n01/02/2026,8:00,1.050,pitched\n,20:00,1048,\n02/02/2026,9:30,1.040,\n")
    with pytest.raises(InputError, match="two ways"):
        ferment.read_logs(sheet)
    (log,) = ferment.read_logs(ferment.read_sheets(sheet, dates="day-first"))
    assert (log.start, log.hours.tolist(), log.sg[1]) == (datetime(2026, 2, 1, 8), [0, 12, 25.5], 1.048)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--og", "1.09"], "Pick it with --tank"),
        (["--tank", "T11"], "no tank 'T11'"),
        (["--tank", "T1", "--og", "1.040"], "OG can't be 1.040"),
        (["--tank", "T1", "--event", "crush=2026-03-21"], "Did you mean 'crash'"),
        (["--tank", "T1", "--pitched", "01/02/2026"], "two ways"),
    ],
)
def test_bad_options(cli, examples, options, message):
    said = cli("ferment", "forecast", examples / "simulated_cellar.csv", "--kind", "wine", *options, status=2).err
    assert message in " ".join(said.split())


@pytest.mark.parametrize("seed", range(40))
def test_any_readings_give_an_ordered_answer(seed):
    random = np.random.default_rng(seed)
    count = int(random.choice([1, 2, 3, 8, 60]))
    sg = np.clip(
        random.uniform(1, 1.15) + random.normal(-0.002, random.choice([0, 0.002, 0.03]), count).cumsum(), 0.98, 1.2
    )
    log = Log.of(random.exponential(random.choice([0.1, 20]), count).cumsum(), sg, random.uniform(0, 35, count))
    found = forecast_log(log, ["beer", "wine", "cider", "mead"][seed % 4])
    assert found.fg.low <= found.fg.value <= min(found.fg.high, found.sg)
    assert found.finish_hours is None or found.finish_hours.low <= found.finish_hours.value <= found.finish_hours.high
    assert found.report().to_json()


def test_a_wine_that_ferments_on_in_the_cool_is_not_crashed():
    found = forecast_log(line([(0, 1.090), (72, 1.045), (120, 1.033)], [(70, 22), (78, 11)]), "wine")
    assert (found.crashed, codes(found), found.finish_hours is None) == (False, [], False)


def test_a_log_that_starts_on_the_slope_doubts_its_og():
    falling = line([(0, 1.040), (24, 1.020)])
    assert "already fermenting" in forecast_log(falling, "beer").notes[-1]
    assert forecast_log(falling, "beer", og=1.055).notes == ()


def test_times_from_numpy_and_pandas():
    dates = pd.Series(pd.date_range("2026-01-01", periods=3, freq="12h"), index=[7, 8, 9])
    for times in (dates, dates.to_numpy(), dates.dt.tz_localize("Europe/Paris")):
        assert Log.of(times, [1.05, None, 1.04]).hours.tolist() == [0, 12, 24]
    with pytest.raises(InputError, match="time zone"):
        Log.of([datetime(2026, 1, 1), datetime(2026, 1, 2, tzinfo=UTC)], [1.05, 1.04])
