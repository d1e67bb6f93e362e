import pytest

from demijohn.chemistry import gravity


def test_baume_and_oechsle():
    assert gravity.sg_from_baume(12.0) == pytest.approx(145 / 133)
    assert gravity.sg_from_oechsle(85.0) == pytest.approx(1.085)


def test_a_warm_sample_reads_low():
    # Water weighs 998.21 g/L at 20 °C and 995.65 at 30 °C.
    assert gravity.corrected_for_temperature(1.050, 30.0) == pytest.approx(1.050 * 998.21 / 995.65, abs=2e-5)


def test_a_refractometer_reads_high_once_there_is_alcohol():
    by_hand = 1.001843 - 0.027822 - 0.001120 - 0.000059 + 0.034440 + 0.001204 + 0.000019
    assert gravity.sg_from_refractometer(6.0, 12.0) == pytest.approx(by_hand, abs=1e-5)
