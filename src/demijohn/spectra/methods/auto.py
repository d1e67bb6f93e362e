"""The default calibration: search widely, then average the best instead of trusting the one that won."""

from collections import defaultdict

import numpy as np

from demijohn.arrays import Floats, Mask
from demijohn.models import codes
from demijohn.models.forms import Blend, Form, Linear, Pipeline
from demijohn.models.steps import Step
from demijohn.spectra.files.samples import averaged
from demijohn.spectra.methods.choices import Choices, Member, Result, Samples
from demijohn.spectra.methods.search import Candidate, Key, search
from demijohn.spectra.methods.selected import expansion
from demijohn.spectra.methods.treatments import Treater
from demijohn.spectra.preprocessing import Bin, Scatter
from demijohn.spectra.suspects import GROSS, far_out

_MOST_POINTS = 1200
_POOL, _BAGS, _BAG_SHARE, _PICKS = 300, 200, 0.3, 10
_TEMPERING = 3  # the marginal likelihood is overconfident, since no candidate is the truth
_PLAIN_SHARE, _RIVAL = 1 / 2, 20
_LEAST_SHARE = 0.002


def auto(samples: Samples, random: np.random.Generator) -> Result:
    binning = Bin(-(-len(samples.axis) // _MOST_POINTS))
    x, axis = binning.apply(samples.x), binning.apply(samples.axis[None])[0]
    # A spectrum that stood twice would vouch for itself when left out once.
    twin = codes(row.tobytes() for row in x)
    x, y = averaged(x, twin), averaged(samples.y[:, None], twin)[:, 0]
    kept = np.ones(len(y), bool)
    treat, candidates, shares = _weighed(x, y, axis, random)
    if (gross := _gross_errors(candidates, shares)).any():
        kept = ~gross
        treat, candidates, shares = _weighed(x[kept], y[kept], axis, random)
    chosen = [(candidates[index], float(shares[index])) for index in np.argsort(-shares)[: np.count_nonzero(shares)]]
    form = _blend(chosen, treat, float(y[kept].mean()))
    members = _members(chosen, axis)
    usage = np.sum([one.share * ((samples.axis >= one.low) & (samples.axis <= one.high)) for one in members], axis=0)
    curved = sum(one.share for one in members if one.curved)
    return Pipeline((binning,), form) if binning.size > 1 else form, Choices(
        f"An average of {len(chosen)} models out of {len(candidates)} tried; curved ones have {curved:.0%} of the say.",
        weights=usage,
        weights_are="Share of models using it",
        members=members,
        ignored=tuple(np.flatnonzero(~kept[twin]).tolist()),
    )


def _weighed(
    x: Floats, y: Floats, axis: Floats, random: np.random.Generator
) -> tuple[Treater, list[Candidate], Floats]:
    """The candidates and their shares, which come from two judges that err in different ways, and a fallback."""
    treat = Treater(x, axis)
    candidates = search(x, y, axis, treat, random)
    residuals, costs = (
        np.array([one.fit.residuals for one in candidates]),
        np.array([one.fit.cost for one in candidates]),
    )
    likely = np.exp((costs.min() - costs) / 2 / _TEMPERING)
    shares = (_stacked(residuals, random) + likely / likely.sum()) / 2
    # Where the search barely beats plain ridge, its lead may be luck.
    squares = (residuals**2).sum(axis=1) + 1e-300
    plain = _PLAIN_SHARE * min(1, np.sort(squares)[: min(_RIVAL, len(squares) // 10) + 1][-1] / squares[0]) ** 2
    shares *= 1 - plain
    shares[0] += plain
    shares[shares < min(_LEAST_SHARE, shares.max())] = 0
    return treat, candidates, shares / shares.sum()


def _stacked(residuals: Floats, random: np.random.Generator) -> Floats:
    """Greedy ensemble selection (Caruana and others 2004), bagged over both candidates and samples."""
    pool = np.argsort((residuals**2).sum(axis=1))[:_POOL]
    errors, weights = residuals[pool], random.exponential(size=(_BAGS, residuals.shape[1]))
    in_bag = random.random((_BAGS, len(pool))).argsort(axis=1) < max(1, _BAG_SHARE * len(pool))
    squares = np.where(in_bag, weights @ (errors**2).T, np.inf)
    totals, picks = np.zeros_like(weights), np.zeros(len(residuals))
    for _ in range(_PICKS):
        best = (squares + 2 * (totals * weights) @ errors.T).argmin(axis=1)
        totals += errors[best]
        np.add.at(picks, pool[best], 1)
    return np.asarray(picks / picks.sum())


def _gross_errors(candidates: list[Candidate], shares: Floats) -> Mask:
    """The few samples, such as a mistyped value or a swapped scan, that would bend every model."""
    residuals = shares @ np.array([one.fit.residuals for one in candidates])
    among_worst = np.argsort(np.argsort(-np.abs(residuals))) < (len(residuals) + 5) // 20
    return far_out(residuals, GROSS) & among_worst


def _blend(chosen: list[tuple[Candidate, float]], treat: Treater, mean: float) -> Form:
    """Linear members that share a scatter correction add up to one vector of coefficients."""
    forms: list[Form] = []
    weights: list[float] = []
    linear: dict[Scatter | None, list[Floats]] = defaultdict(list)
    kernel_steps: dict[Key, tuple[Step, ...]] = {}  # kernels that differ only in width share their arrays
    for candidate, share in chosen:
        treated = treat(*candidate.key)
        if candidate.process is None or candidate.directions is None:
            step = treated.folded((candidate.fit.weights @ treated.values)[:, None])
            linear[treated.scatter].append(share * np.r_[step.matrix[:, 0], step.offset + mean])
        else:
            steps = (*_steps(treated.scatter), treated.folded(candidate.directions))
            forms.append(Pipeline(kernel_steps.setdefault(candidate.key, steps), expansion(candidate.process)))
            weights.append(share)
    for scatter, parts in linear.items():
        total = np.sum(parts, axis=0)
        forms.append(Pipeline(_steps(scatter), Linear(total[:-1, None], total[-1:])))
        weights.append(1)
    return Blend(tuple(forms), np.array(weights, float)[:, None])


def _steps(scatter: Scatter | None) -> tuple[Step, ...]:
    return (scatter,) if scatter else ()


def _members(chosen: list[tuple[Candidate, float]], axis: Floats) -> tuple[Member, ...]:
    shares: dict[tuple[float, float, str, bool], float] = defaultdict(float)
    for candidate, share in chosen:
        (start, stop), treatment = candidate.key
        shares[float(axis[start]), float(axis[stop - 1]), str(treatment), candidate.process is not None] += share
    return tuple(sorted((Member(share, *key) for key, share in shares.items()), key=lambda member: -member.share))
