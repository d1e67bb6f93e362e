import numpy as np
import pytest
from scipy.integrate import solve_ivp

from demijohn import ferment
from demijohn.errors import InputError
from demijohn.ferment.simulation import coleman


def published(celsius, nitrogen=330):
    return coleman.ferment(265, nitrogen, np.full(500, float(celsius)), coleman.Variants.published())


@pytest.mark.parametrize(("celsius", "hours"), [(11, 284), (20, 134), (30, 70)])
def test_the_known_times_to_dryness(celsius, hours):
    assert published(celsius).hours_to()[0] == pytest.approx(hours, rel=0.02)


def test_the_steps_agree_with_an_ode_solver():
    def slopes(_, state, celsius=28, initial=100):
        active, nitrogen, ethanol, sugar = state
        growth = np.exp(-3.92 + 0.0782 * celsius) * nitrogen / (np.exp(-4.73) + nitrogen)
        made = np.exp(-2.30 + 0.0771 * celsius) * sugar / (np.exp(2.33) + sugar) * active
        death = np.exp(-9.81 - 0.108 * celsius + 0.00478 * celsius**2) * ethanol
        return [
            (growth - death) * active,
            -growth * active / np.exp(3.5 - 0.00361 * initial),
            made,
            -made / np.exp(-0.598),
        ]

    exact = solve_ivp(slopes, (0, 500), [0.25, 0.1, 0, 265], "LSODA", np.arange(501), rtol=1e-7, atol=1e-9).y[3]
    np.testing.assert_allclose(published(28, 100).sugar[:, 0], exact, atol=1)


def test_nitrogen_and_cooling_rescue_a_hot_hungry_must():
    must = {"sugar": 265, "nitrogen": 90, "temperature": 32}
    as_it_is, planned = ferment.simulate(**must, schedule=[(12, 20)], additions=[(12, 150)]).scenarios
    assert as_it_is.risk > 0.6
    assert planned.risk < 0.05
    assert np.isinf(as_it_is.dry_hours[0])


def test_readings_pull_the_model_to_a_slow_tank():
    slow = coleman.Variants(*np.array([[0.8], [0.7], [1], [0.9], [1]]))
    true = coleman.ferment(220, 180, np.full(900, 18.0), slow)
    hours = np.arange(0, 200, 12)
    log = ferment.Log.of(hours, 0.992 + 0.1 * true.sugar[hours, 0] / 220, np.full(len(hours), 18))
    blind = ferment.simulate(sugar=220, nitrogen=180, temperature=18).scenarios[0].dry_hours
    found = ferment.simulate(sugar=220, nitrogen=180, log=log)
    assert found.scenarios[0].dry_hours[0] == pytest.approx(true.hours_to()[0], rel=0.08)
    assert blind[0] < 0.75 * true.hours_to()[0]
    with pytest.raises(InputError, match="hour 24 is settled"):
        ferment.simulate(log=log, schedule=[(24, 22)])


def test_the_command_takes_units(cli):
    found = cli("ferment", "simulate", "--sugar", 230, "--temperature", "59F", "--schedule", "2d=72F", "--json").json
    as_it_is, planned = (one["dry_hours"]["value"] for one in found["scenarios"])
    assert 48 < planned < as_it_is
    assert "nitrogen was taken to be 200" in found["warnings"][0]
