"""The Gaussian process, and RReliefF's choice of wavelengths before it or before PLS."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from demijohn.learn.gaussian_process import Process, fit_processes
from demijohn.learn.relief import rrelieff, strongest
from demijohn.models.forms import KernelExpansion, Pipeline
from demijohn.models.steps import Scale, Select
from demijohn.report import counted
from demijohn.spectra.methods.choices import Choices, Curve, Result, Samples
from demijohn.spectra.methods.latent import Components, pls

_SHARPNESS = tuple(np.logspace(-4, 1, 11))


def expansion(process: Process) -> KernelExpansion:
    return KernelExpansion(process.centers, process.gamma, process.weights[:, None], np.array([process.intercept]))


def gaussian_process(samples: Samples, random: np.random.Generator) -> Result:
    centering = Scale(samples.x.mean(axis=0), np.ones(len(samples.axis)))
    tried = fit_processes(centering.apply(samples.x), samples.y, _SHARPNESS)
    best = int(np.argmin([process.fit.cost for process in tried]))
    lengths = np.array([(2 * process.gamma) ** -0.5 for process in tried])
    errors = np.array([np.sqrt(np.mean(process.fit.residuals**2)) for process in tried])
    curve = Curve("Length scale", lengths, errors, lengths[best], log=True, measure="Leave-one-out error")
    summary = f"A length scale of {lengths[best]:.3g}, which makes the reference values most likely."
    return Pipeline((centering,), expansion(tried[best])), Choices(summary, curve=curve)


def relief_pls(
    samples: Samples,
    random: np.random.Generator,
    *,
    components: Components = "99%",
    neighbors: int = 5,
    keep: float = 10,
) -> Result:
    return _after_relief(partial(pls, components=components), samples, random, neighbors, keep)


def relief_process(samples: Samples, random: np.random.Generator, *, neighbors: int = 5, keep: float = 10) -> Result:
    return _after_relief(gaussian_process, samples, random, neighbors, keep)


def _after_relief(
    method: Callable[[Samples, np.random.Generator], Result],
    samples: Samples,
    random: np.random.Generator,
    neighbors: int,
    percent: float,
) -> Result:
    weights = rrelieff(samples.x, samples.y, neighbors)
    columns = strongest(weights, percent)
    form, choices = method(replace(samples, x=samples.x[:, columns], axis=samples.axis[columns]), random)
    shown, coefficients = np.zeros((2, len(weights)))
    shown[columns], coefficients[columns] = (
        weights[columns],
        0 if choices.coefficients is None else choices.coefficients,
    )
    return Pipeline((Select(columns),), form), replace(
        choices,
        summary=f"The {counted(len(columns), 'wavelength')} that RReliefF ranks highest. {choices.summary}",
        coefficients=None if choices.coefficients is None else coefficients,
        weights=shown,
        weights_are="RReliefF weight",
    )
