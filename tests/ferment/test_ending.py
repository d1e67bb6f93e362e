"""Ways in which a batch that is not done can look done."""

import numpy as np
import pytest

from demijohn.chemistry.scales import Scales
from demijohn.ferment import Event, Log, forecast_log


def log(points, temperatures=((0, 19),), every=1):
    hours = np.arange(0, points[-1][0] + 1, every, dtype=float)
    return Log.of(hours, *(np.interp(hours, *zip(*one, strict=True)) for one in (points, temperatures)))


def verdict(readings, kind="beer", **options):
    found = forecast_log(readings, kind, **options)
    return found.phase, [alert.code for alert in found.warnings]


def test_a_mead_that_creeps_by_a_third_of_a_point_a_day():
    creeping = [(0, 1.100), (300, 1.030), (700, 1.007), (820, 1.0054)]
    assert verdict(log(creeping), "mead")[0] == "slowing"
    assert verdict(log([*creeping, (1300, 0.999), (1700, 0.999)]), "mead") == ("finished", [])


def test_an_og_and_two_equal_readings_two_days_apart_are_enough():
    assert verdict(Log.of([0, 24 * 21, 24 * 23], [1.050, 1.011, 1.011])) == ("finished", [])


def test_an_unusually_high_plateau_takes_a_third_day_and_gets_a_note():
    assert verdict(log([(0, 1.050), (48, 1.016), (108, 1.016)]))[0] == "slowing"
    found = forecast_log(log([(0, 1.050), (48, 1.016), (124, 1.016)]), "beer")
    assert (found.phase, "above the usual 1.011" in found.notes[0]) == ("finished", True)


def test_cool_days_count_for_less():
    points = [(0, 1.050), (60, 1.011), (112, 1.011)]
    assert [verdict(log(points, [(60, 24), (64, later)]))[0] for later in (23, 14)] == ["finished", "slowing"]


def test_days_in_the_cold_prove_nothing_when_it_is_warm_again():
    rewarmed = [(48, 19), (54, 2), (200, 2), (206, 19)]
    for plateau in (1.016, 1.025):
        assert verdict(log([(0, 1.050), (48, plateau), (212, plateau)], rewarmed)) == ("slowing", [])
    assert verdict(log([(0, 1.050), (48, 1.025), (270, 1.025)], rewarmed)) == ("stuck", ["stuck"])


def test_chilled_at_the_usual_end():
    cold = [(72, 19), (78, 2)]
    still_fast = log([(0, 1.050), (72, 1.011), (200, 1.011)], cold)
    nearly_done = log([(0, 1.050), (48, 1.013), (72, 1.011), (200, 1.011)], cold)
    assert verdict(still_fast) == ("slowing", ["chilled-early"])
    assert verdict(nearly_done) == ("finished", ["chilled-early"])


@pytest.mark.parametrize(("kind", "og"), [("beer", 1.050), ("wine", 1.090)])
def test_a_low_lab_sugar_does_not_overrule_a_high_gravity(kind, og):
    found = forecast_log(log([(0, og), (48, 1.025), (200, 1.025)]), kind, lab_sugar=2)
    assert (found.phase, found.dry) == ("stuck", False)


def test_a_device_that_was_moved_into_water():
    found = forecast_log(log([(0, 1.090), (96, 1.025), (200, 1.025), (201, 0.999), (320, 0.999)]), "cider")
    assert (found.phase, found.sg) == ("stuck", pytest.approx(1.025))
    assert {reading.reason for reading in found.set_aside} == {"out of the tank, or in water"}


@pytest.mark.parametrize(("every", "until"), [(24, 312), (1, 292)])
def test_sugar_that_was_added_just_now(every, until):
    found = forecast_log(
        log([(0, 1.050), (96, 0.999), (289, 0.999), (290, 1.012), (until, 1.012)], every=every), "cider"
    )
    assert (found.phase, "The latest reading, 1.012" in found.notes[0]) == ("slowing", True)


def test_a_sweet_finish_says_that_sugar_is_left():
    found = forecast_log(log([(0, 1.050), (72, 1.010), (200, 1.010)]), "cider", expected_fg=1.010)
    assert (found.phase, "still holds sugar" in found.notes[0]) == ("finished", True)


@pytest.mark.parametrize("seed", range(30))
def test_a_plateau_above_the_expected_gravity_is_never_finished(seed):
    random = np.random.default_rng(seed)
    plateau, at = random.uniform(1.0135, 1.03), random.uniform(30, 300)
    cooled = [(at, 20), (at + 12, random.uniform(0, 20))]
    clean = log([(0, 1.060), (at, plateau), (at + 500, plateau)], cooled, int(random.choice([1, 12, 72])))
    noisy = Log.of(clean.hours, clean.sg + random.normal(0, 0.0003, len(clean.sg)), clean.temperatures)
    events = [Event(at + 100, "crash")] * (seed % 2)
    assert verdict(noisy, expected_fg=1.010, events=events, lab_sugar=1)[0] != "finished"


def test_words_and_figures_are_on_the_users_scales():
    stuck = forecast_log(log([(0, 1.060), (48, 1.040), (200, 1.040)]), "beer", scales=Scales("us", "plato"))
    page = stuck.report().to_html()
    assert "stayed at 10.0 °P" in stuck.warnings[0].text
    assert ("°F" in page, stuck.record()["sg"]) == (True, pytest.approx(1.040))
