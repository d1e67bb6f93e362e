"""Can tasters tell two samples apart, or are the two close enough? And how many tasters does it take to know?"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from demijohn.arrays import Floats, Ints
from demijohn.errors import InputError
from demijohn.flavor.tasting.ballots import Ballots
from demijohn.flavor.tasting.difference_report import plan_report, result_report
from demijohn.flavor.tasting.protocols import Protocol, protocol_named
from demijohn.limits import flavor as limits
from demijohn.report import Report, Reportable
from demijohn.stats.binomial import at_least, at_most, critical_counts, exact_interval


@dataclass(frozen=True)
class Design(Reportable):
    """`d_prime` is the difference that matters: the one to find or, with `similar`, to rule out."""

    protocol: Protocol
    two_sided: bool
    similar: bool
    d_prime: float
    risk: float
    power: float

    @property
    def share_at_limit(self) -> float:
        return self.protocol.share_correct(self.d_prime)

    def critical(self, answers: Ints) -> Ints:
        """The fewest right answers that show a difference or, with `similar`, the most that show similarity."""
        if self.similar:
            return answers - critical_counts(answers, 1 - self.share_at_limit, self.risk)
        return critical_counts(answers, self.protocol.chance, self.risk / 2 if self.two_sided else self.risk)

    def power_with(self, answers: Ints) -> Floats:
        """The chance of finding a difference of `d_prime` or, with `similar`, of passing equal samples."""
        critical, chance = self.critical(answers), self.protocol.chance
        if not self.similar:
            return at_least(critical, answers, self.share_at_limit)
        passes = at_most(critical, answers, chance)
        return np.maximum(2 * passes - 1, 0) if self.two_sided else passes

    @cached_property
    def tasters_needed(self) -> int | None:
        """Exact power rises in a sawtooth: this is the count from which it stays enough. `None` if past the limit."""
        for most in (500, int(limits.ANSWERS.high)):
            short = np.flatnonzero(self.power_with(np.arange(1, most + 1)) < self.power)
            if (needed := int(short.max(initial=-1)) + 2) < 0.8 * most:
                return needed
        return None

    def report(self, ballots: Ballots | None = None, tasters: int | None = None) -> Report:
        """The plan for a tasting with `tasters`, or with as many as it needs."""
        return plan_report(self, tasters or self.tasters_needed, ballots)


def plan_difference(
    test: str,
    *,
    similar: bool = False,
    two_sided: bool = False,
    d_prime: float = 1.0,
    risk: float = 0.05,
    power: float = 0.8,
) -> Design:
    """Plan a difference or similarity test: the tasters that it needs, and the count that decides it.

    A preference test is always two-sided. A directional one is if either sample may be the stronger.
    """
    protocol = protocol_named(test)
    limits.D_PRIME.check("d_prime", d_prime)
    limits.RISK.check("risk", risk)
    limits.POWER.check("power", power)
    if two_sided and protocol.name not in ("directional", "preference"):
        raise InputError(
            f"A {protocol.name} test has only one side: fewer right than chance means nothing.", "two_sided"
        )
    either_way = two_sided or protocol.name == "preference" or (similar and protocol.name == "directional")
    return Design(protocol, either_way, similar, d_prime, risk, power)


@dataclass(frozen=True)
class Difference(Reportable):
    """`p` tests for a difference, and `p_similar` for one that is smaller than the design's."""

    design: Design
    correct: int
    answers: int

    @property
    def _leading(self) -> int:
        return max(self.correct, self.answers - self.correct) if self.design.two_sided else self.correct

    @property
    def p(self) -> float:
        tail = float(at_least(self._leading, self.answers, self.design.protocol.chance))
        return min(1.0, 2 * tail) if self.design.two_sided else tail

    @property
    def p_similar(self) -> float:
        return float(at_most(self._leading, self.answers, self.design.share_at_limit))

    @property
    def d_prime(self) -> float:
        return self.design.protocol.d_prime(self.correct / self.answers, signed=self.design.two_sided)

    @property
    def level(self) -> float:
        """That of the interval, which leaves out exactly the values of d′ that the test rejects."""
        design = self.design
        return 1 - (design.risk if design.two_sided and not design.similar else 2 * design.risk)

    @property
    def interval(self) -> tuple[float, float]:
        low, high = exact_interval(self.correct, self.answers, self.level)
        protocol, signed = self.design.protocol, self.design.two_sided
        return protocol.d_prime(low, signed=signed), protocol.d_prime(high, signed=signed)

    @property
    def conclusion(self) -> str:
        """`different`, `similar`, `different but similar` (real, but under the limit) or `undecided`."""
        different, similar = self.p <= self.design.risk, self.design.similar and self.p_similar <= self.design.risk
        return " but ".join(["different"] * different + ["similar"] * similar) or "undecided"

    def report(self) -> Report:
        return result_report(self)


def difference(
    test: str,
    correct: int,
    of: int,
    *,
    similar: bool = False,
    two_sided: bool = False,
    d_prime: float = 1.0,
    risk: float = 0.05,
    power: float = 0.8,
) -> Difference:
    """Judge `correct` right answers `of` so many. In a preference test, count the votes for either sample."""
    limits.ANSWERS.check("of", of)
    if not 0 <= correct <= of or correct % 1 or of % 1:
        raise InputError(f"{correct:g} right answers out of {of:g} is not possible.", "correct")
    design = plan_difference(test, similar=similar, two_sided=two_sided, d_prime=d_prime, risk=risk, power=power)
    return Difference(design, int(correct), int(of))
