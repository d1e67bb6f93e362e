"""From raw readings to one falling curve, with an account of all that was set aside on the way."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from demijohn.arrays import Floats, Ints, Mask
from demijohn.errors import InputError
from demijohn.ferment.forecasting.log import Event, Log
from demijohn.ferment.forecasting.sifting import RISE, Hourly, believable, out_of_the_tank
from demijohn.ferment.simulation.coleman import PER_DEGREE
from demijohn.limits import ferment as limits
from demijohn.stats.isotonic import never_rising

STRAY, IMPOSSIBLE, EARLIER = "far from the readings around it", "not a possible gravity", "from an earlier batch"

_SETTLING_HOURS = 2  # after something went into the tank
_BEFORE_PITCH_HOURS = 24
_LIFT = 0.0015
_USUAL_SWING = 3  # °C under the working temperature that slow the yeast too little to count


@dataclass(frozen=True)
class SetAside:
    """`index` is the reading's place in the log as it was given."""

    index: int
    hours: float
    sg: float
    reason: str


@dataclass(frozen=True, eq=False)
class Curve:
    """The latest batch of a log. `sg` never rises: readings before a step up are raised by it.

    `steps` are (hours, rise). `cold` marks the cold crashes, and `chilled` is when one began that still lasts.
    `disturbed` is the last time that something went in. `unconfirmed` is the latest reading, if it was set aside
    only because no later one bears it out.
    """

    hours: Floats
    sg: Floats
    temperatures: Floats
    noise: float
    steps: tuple[tuple[float, float], ...]
    cold: Mask
    chilled: float | None
    disturbed: float
    unconfirmed: float | None
    set_aside: tuple[SetAside, ...]

    @property
    def added(self) -> float:
        return sum(rise for _, rise in self.steps)

    @property
    def as_read(self) -> Floats:
        return np.asarray(self.sg - sum(rise * (self.hours < hours) for hours, rise in self.steps))

    @cached_property
    def ages(self) -> Floats:
        """The hours that it would have taken at 20 °C."""
        return _running(self.hours, np.exp(PER_DEGREE * np.nan_to_num(self.temperatures - 20)))

    def reaches(self, sg: Floats | float, times: Floats) -> Floats:
        """When the curve got down to each gravity, on the clock `times`."""
        return np.asarray(np.interp(-np.asarray(sg), 1e-12 * np.arange(len(self.sg)) - self.sg, times))

    def steady_hours(self, until: float = np.inf, *, warm: bool = False) -> float:
        """How long gravity has not moved. A fall of one point may be rounding, but takes a day longer to believe.

        If `warm`, hours count only as far as the yeast could have worked in them.
        """
        last = max(0, int(np.searchsorted(self.hours, until, side="right")) - 1)
        flat, nearly = (self.hours[np.argmax(self.sg <= self.sg[last] + within)] for within in (0.0008, 0.00101))
        since, clock = max(min(flat, nearly + 24), self.disturbed), self._warm_hours if warm else self.hours
        return round(float(clock[last] - np.interp(since, self.hours, clock)), 6)

    @cached_property
    def _warm_hours(self) -> Floats:
        cooler = np.nan_to_num(_working_temperature(self.sg, self.temperatures) - _USUAL_SWING - self.temperatures)
        return _running(self.hours, np.exp(-PER_DEGREE * np.maximum(cooler, 0)) * ~self.cold)

    @cached_property
    def plateau_chilled(self) -> float | None:
        """When the last cold crash began, if gravity has not moved since that ended."""
        if self.chilled is not None or not self.cold[self.hours >= self.hours[-1] - self.steady_hours()].any():
            return self.chilled
        return _last_start(self.hours, self.cold)


def _running(hours: Floats, pace: Floats) -> Floats:
    return np.concatenate([[0.0], np.cumsum(np.diff(hours) * (pace[1:] + pace[:-1]) / 2)])


def _working_temperature(sg: Floats, celsius: Floats) -> float:
    """The mean over the fall in gravity."""
    falls = -np.diff(np.minimum.accumulate(sg), prepend=sg[0]) + 1e-9
    return float(falls @ celsius / falls.sum())


def _last_start(hours: Floats, cold: Mask) -> float:
    return float(hours[np.flatnonzero(cold & ~np.r_[False, cold[:-1]])[-1]])


def trace(log: Log, events: Sequence[Event] = (), pitched: float | None = None) -> Curve:
    dated = sorted((log.hours_at(event.when), event.what) for event in events)
    changes = np.array([hours for hours, what in dated if what in ("addition", "press")])
    reasons = _ruled_out(log, dated, pitched)
    used = np.flatnonzero((reasons == "") & ~np.isnan(log.sg))
    if not len(used):
        why = next((reason for reason in reasons if reason), "missing")
        raise InputError(f"{log.name or 'The log'}: no gravity reading can be used ({why}).", "log")
    used = used[np.argsort(log.hours[used], kind="stable")]
    hourly = Hourly.of(log.hours[used], log.sg[used], log.temperatures[used])
    if hourly.hours[-1] - hourly.hours[0] > limits.LOG_HOURS:
        raise InputError(f"{log.name or 'The log'}: it spans over five years. Is one of its dates mistyped?", "log")
    verdicts = np.where(believable(hourly, changes), "", STRAY).astype(object)
    verdicts[out_of_the_tank(hourly, np.flatnonzero(verdicts == ""))] = "out of the tank, or in water"
    verdicts[: _latest_batch(hourly, np.flatnonzero(verdicts == ""), changes)] = EARLIER
    kept = np.flatnonzero(verdicts == "")
    hours, sg, celsius = hourly.hours[kept], hourly.sg[kept], hourly.temperatures[kept]

    cold, chilled = _cold_spells(hours, sg, celsius, [hours for hours, what in dated if what == "crash"])
    before_the_cold = sg[np.maximum.accumulate(np.where(cold, 0, np.arange(len(sg))))]
    lifted = cold & (sg > before_the_cold + _LIFT)
    verdicts[kept[lifted]] = "lifted by the cold"
    sg = np.where(lifted, before_the_cold, sg)
    steps = _steps(hours, sg, cold, changes)
    sg = sg + sum(rise * (hours < at) for at, rise in steps)

    reasons[used] = verdicts[hourly.of_reading]
    reasons[used[hourly.strays(log.sg[used]) & (reasons[used] == "")]] = STRAY
    smooth = never_rising(sg, np.minimum(hourly.counts[kept], 4.0))
    return Curve(
        hours=hours,
        sg=smooth,
        temperatures=celsius,
        noise=max(0.0005, float(np.std(sg - smooth))),
        steps=steps,
        cold=cold,
        chilled=chilled,
        unconfirmed=None if cold[-1] else _unconfirmed(hourly, verdicts, kept[-1]),
        disturbed=max([-np.inf, *(at for at, _ in steps), *changes, *(at for at, what in dated if what == "dry-hop")]),
        set_aside=tuple(
            SetAside(index, float(log.hours[index]), float(log.sg[index]), reasons[index])
            for index in np.flatnonzero(reasons != "").tolist()
        ),
    )


def _unconfirmed(hourly: Hourly, verdicts: np.ndarray, last_kept: int) -> float | None:
    """A device that is taken out reads anything, so of a device only a level rise counts, as sugar would give."""
    later = hourly.sg[last_kept + 1 :][verdicts[last_kept + 1 :] == STRAY]
    if not len(later) or (hourly.from_a_device and (len(later) < 2 or np.ptp(later) > RISE)):
        return None
    return float(later[-1]) if not hourly.from_a_device or later[-1] > hourly.sg[last_kept] else None


def _ruled_out(log: Log, events: Sequence[tuple[float, str]], pitched: float | None) -> np.ndarray:
    reasons = np.full(len(log.hours), "", object)
    for hours, what in events:
        if what == "package":
            reasons[log.hours > hours] = "after packaging"
        elif what != "crash" and hours > 0:
            reasons[(log.hours >= hours) & (log.hours < hours + _SETTLING_HOURS)] = f"just after the {what}"
    if pitched is not None and (log.hours >= pitched - _BEFORE_PITCH_HOURS).any():
        reasons[log.hours < pitched - _BEFORE_PITCH_HOURS] = "long before the pitch"
    reasons[(log.sg < limits.GRAVITY.low) | (log.sg > limits.GRAVITY.high)] = IMPOSSIBLE
    reasons[np.isnan(log.sg)] = ""
    return reasons


def _latest_batch(hourly: Hourly, kept: Ints, changes: Floats) -> int:
    """Where it starts: at a large rise that undoes most of the fall, or that comes after days of silence."""
    hours, sg, first = hourly.hours[kept], hourly.sg[kept], 0
    for after in (np.flatnonzero(np.diff(sg) > 0.015) + 1).tolist():
        before = after - 1
        explained = ((changes > hours[before] - _SETTLING_HOURS) & (changes <= hours[after])).any()
        silence = hours[after] - hours[before] > (24 if hourly.from_a_device else 14 * 24)
        rise = sg[after] - sg[before]
        if not explained and (rise > 0.7 * (sg[first:after].max() - sg[before]) or (silence and rise > 0.025)):
            first = after
    return int(kept[first]) if first else 0


def _cold_spells(hours: Floats, sg: Floats, celsius: Floats, crashes: Sequence[float]) -> tuple[Mask, float | None]:
    """The hours of any cold crash, from when the cooling began; and that time, if it is still cold."""
    cold = np.zeros(len(hours), bool)
    warm = cold.copy()
    if not np.isnan(celsius[0]):
        working = _working_temperature(sg, celsius)
        # Well under the temperature that the yeast worked at, and too cold for it to do much.
        too_cold = celsius <= np.clip(min(working - 5, max(working - 8, 8)), 5, 12)
        too_cold &= (celsius <= 7) | (np.interp(hours - 24, hours, sg) - sg < 0.003)  # unless it goes on anyway
        warm = (celsius >= working - 2) & ~too_cold
        spells = np.cumsum(warm)
        # Cold at the start of a log is a cold soak, unless the log shows no fermentation after it.
        cold = ~warm & np.isin(spells, spells[too_cold]) & ((spells > 0) | (np.ptp(sg) < RISE) | ~warm.any())
    for crash in crashes:
        warmed_again = np.cumsum(warm & (hours > crash + 48) & (np.cumsum(~warm & (hours > crash)) > 0)) > 0
        cold |= (hours >= crash) & ~warmed_again
    if not cold[-1]:
        return cold, max(crashes) if crashes and max(crashes) > hours[-1] else None
    return cold, _last_start(hours, cold)


def _steps(hours: Floats, sg: Floats, cold: Mask, changes: Floats) -> tuple[tuple[float, float], ...]:
    """Rises that lasted. Each is larger than it looks, by what fermented between the two readings."""
    moves, gaps = np.diff(sg), np.diff(hours)
    announced = np.diff(np.searchsorted(changes, hours, side="right")) > 0
    steps = []
    for before in np.flatnonzero(~cold[1:] & ((moves > RISE) | announced)):
        earlier = max(0, int(np.searchsorted(hours, hours[before] - 6, side="right")) - 1)
        pace = max(sg[earlier] - sg[before], 0) / max(hours[before] - hours[earlier], 1)
        rise = moves[before] + pace * min(gaps[before], 24)
        # Foam lifts a floating hydrometer as the yeast starts, and no one adds so little sugar unannounced.
        if moves[before] > (_LIFT if announced[before] else 0.005) or (announced[before] and rise > 0.005):
            steps.append((float(hours[before + 1]), float(rise)))
    return tuple(steps)
