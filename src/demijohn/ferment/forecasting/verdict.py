"""The phase of a fermentation, and what to warn of."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from demijohn.ferment.forecasting.curve import Curve
from demijohn.ferment.forecasting.kinds import FINISH_WITHIN, Kind
from demijohn.ferment.forecasting.pace import TABLED, Belief, law
from demijohn.ferment.simulation.coleman import DRY_SUGAR

Phase: TypeAlias = Literal["lag", "active", "slowing", "stuck", "finished"]
Code: TypeAlias = Literal["stuck", "stalling", "sluggish", "slow-start", "sugar-left", "chilled-early", "bad-readings"]

STEADY_HOURS = 48
_STARTED = 0.003
_SLUGGISH_SHARE = 0.3  # of the pace that the tank's own good days, or what is usual, leads one to expect


@dataclass(frozen=True)
class Alert:
    code: Code
    text: str


@dataclass(frozen=True, eq=False)
class Tank:
    """All that is known. `og` includes any sugar added, and `pitched` is in the log's hours."""

    curve: Curve
    kind: Kind
    og: float
    belief: Belief
    expected_fg: float | None
    pitched: float
    lab_sugar: float | None

    @property
    def sg(self) -> float:
        return float(self.curve.sg[-1])

    @property
    def left(self) -> float:
        """The share of the expected fall that is still to come."""
        return float(np.clip((self.sg - self.belief.fg) / max(self.og - self.belief.fg, 0.001), 0, 1))

    @property
    def started(self) -> bool:
        """An OG from another instrument may be a few points above the log's with nothing having happened."""
        return bool(self.curve.sg[0] - self.sg > _STARTED + 1e-6 or self.og - self.sg > 0.008)

    @property
    def dry(self) -> bool:
        return self.lab_sugar is not None and self.lab_sugar <= DRY_SUGAR

    @property
    def sugar_left(self) -> bool:
        """Whether the lab finds sugar in a drink that is meant to have none."""
        meant_dry = self.kind.name != "beer" and (self.expected_fg or 0) < 1
        return meant_dry and self.lab_sugar is not None and not self.dry

    @property
    def chilled_while_falling(self) -> bool:
        return self.curve.chilled is not None and self.curve.steady_hours(self.curve.chilled) < STEADY_HOURS

    @property
    def low_enough(self) -> bool:
        """Whether a plateau here can be the end. Cold stops any fermentation, so then it must be clearly so."""
        if self.expected_fg is None and self.dry:
            return True
        strict = self.expected_fg is not None or self.chilled_while_falling
        return (
            self.sg <= self.belief.fg + (FINISH_WITHIN if strict else max(0.003, 2 * self.belief.fg_deviation)) + 1e-6
        )


def phase_of(tank: Tank) -> Phase:
    if not tank.started:
        return "lag"
    steady = tank.curve.steady_hours() >= STEADY_HOURS
    if steady and tank.low_enough:
        return "slowing" if tank.sugar_left else "finished"
    if tank.curve.chilled is not None:
        return "slowing"
    if steady:
        return "stuck"
    recent, best = _paces(tank.curve)
    return "slowing" if tank.left < 0.25 or recent < 0.5 * best else "active"


def _paces(curve: Curve) -> tuple[float, float]:
    """Points a day at 20 °C: the most that the last day can have had, given the noise, and a good day's."""
    earlier = np.maximum(np.searchsorted(curve.hours, curve.hours - 24, side="right") - 1, 0)
    days, falls = (curve.ages - curve.ages[earlier]) / 24, 1000 * (curve.sg[earlier] - curve.sg)
    whole = curve.hours - curve.hours[earlier] >= 24
    if not whole[-1]:
        return np.inf, 0.0
    return float((falls[-1] + 2000 * curve.noise) / days[-1]), float(np.quantile(falls[whole] / days[whole], 0.9))


def alerts(tank: Tank, phase: Phase) -> list[Alert]:
    curve, expected = tank.curve, f"about {tank.belief.fg:.3f} was expected"
    if curve.chilled is not None:
        text = (
            f"It was chilled at {tank.sg:.3f}, where {expected}. It may start again when it is warm, also in bottles."
        )
        return [Alert("chilled-early", text)] if phase != "lag" and not tank.low_enough else []
    if phase == "lag":
        return _slow_start(tank)
    steady = curve.steady_hours()
    if phase == "stuck":
        text = (
            f"Stuck: gravity has stayed at {tank.sg:.3f} for {steady / 24:.1f} days, and {expected}. Do not bottle it. "
            "Check the reading by hand, then warm it and rouse the yeast. If it is meant to end here, give that FG."
        )
        return [Alert("stuck", text)]
    if tank.low_enough:
        text = f"Gravity looks final, but the lab finds {tank.lab_sugar or 0:g} g/L of sugar. It is not finished."
        return [Alert("sugar-left", text)] if tank.sugar_left and steady >= STEADY_HOURS else []
    if steady >= STEADY_HOURS / 2 and tank.left > 0.12:
        text = f"It may be sticking: gravity has stayed at {tank.sg:.3f} for {steady:.0f} hours, and {expected}."
        return [Alert("stalling", text)]
    return _sluggish(tank)


def _slow_start(tank: Tank) -> list[Alert]:
    """The wait may be longer in the cold, but never shorter than is usual at 20 °C."""
    curve = tank.curve
    waited = float(curve.hours[-1]) - tank.pitched
    slower = min(1.0, float(curve.ages[-1] + 1) / float(curve.hours[-1] - curve.hours[0] + 1))
    if waited * max(slower, 0.6) < tank.kind.lag_hours:
        return []
    return [
        Alert(
            "slow-start",
            f"Slow start: gravity has hardly moved in {waited:.0f} hours. Check the temperature and the yeast.",
        )
    ]


def _sluggish(tank: Tank) -> list[Alert]:
    recent, best = _paces(tank.curve)
    if not 0.12 < tank.left < 0.85 or tank.curve.hours[-1] - tank.curve.disturbed < 24:
        return []
    usual = 24 / float(np.exp(tank.belief.departures[TABLED > 0.5][-1]))
    expected = max(best, 0.6 * usual) * min(1.0, float(np.exp(-law(np.array(tank.left)))))
    if recent >= _SLUGGISH_SHARE * expected:
        return []
    text = (
        f"Sluggish: in the last day it fell at under {recent / expected:.0%} of the pace to be expected at "
        f"{tank.sg:.3f} and this temperature. Check the temperature and the nutrients."
    )
    return [Alert("sluggish", text)]
