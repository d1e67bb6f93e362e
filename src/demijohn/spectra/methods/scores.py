"""The UV-Vis paper's two models on principal component scores: a regression, and a small network."""

import numpy as np

from demijohn.arrays import Floats, Mask
from demijohn.errors import InputError
from demijohn.learn.levenberg import train
from demijohn.models.forms import Network, Pipeline
from demijohn.report import counted
from demijohn.spectra.methods.choices import Choices, Curve, NetworkTrial, Result, Samples
from demijohn.spectra.methods.latent import Components
from demijohn.spectra.preprocessing import Project
from demijohn.stats import pca
from demijohn.stats.regression import least_squares

_HELD_SHARE = 0.15


def _significant(samples: Samples, components: Components) -> tuple[pca.Components, pca.ComponentTest | None, str]:
    if components == "99%":
        raise InputError("The 99% rule is for PLS. Give a number of components, or cv.", "components")
    test = None if isinstance(components, int) else pca.eastment_krzanowski(samples.x)
    count = test.count if test else int(components)
    found = pca.pca(samples.x, max(1, min(count, len(samples.y) - 3)))
    why = " (by Eastment and Krzanowski's cross-validation)" if test else ""
    size = counted(len(found.shares), "principal component")
    return found, test, f"{size}{why}, with {found.shares.sum():.1%} of the spectra's variance"


def pcr(samples: Samples, random: np.random.Generator, *, components: Components = "cv") -> Result:
    found, test, words = _significant(samples, components)
    regression = least_squares(found.scores(samples.x), samples.y)
    coefficients = found.loadings @ regression.coefficients[1:]
    choices = Choices(f"{words}.", len(found.shares), coefficients=coefficients, components=test, regression=regression)
    return samples.linear(coefficients), choices


def pca_network(
    samples: Samples, random: np.random.Generator, *, components: Components = "cv", hidden: int | None = None
) -> Result:
    """As in the paper, the size is the one with the least error over all the samples that this is given."""
    found, test, words = _significant(samples, components)
    scores = found.scores(samples.x)
    (middles, halves), (middle, half) = _middle_and_half(scores), _middle_and_half(samples.y)
    x, y = (scores - middles) / halves, (samples.y - middle) / half
    parts = training, watched, _ = _split(len(y), random)
    sizes = [hidden] if hidden else list(range(1, x.shape[1] + 2))
    trained = [train(x[training], y[training], size, random, (x[watched], y[watched])) for size in sizes]
    errors = np.sqrt([weights.error(x, y) for weights in trained]) * half
    weights, size = trained[errors.argmin()], sizes[errors.argmin()]
    network = Network(
        (weights.hidden[:-1], weights.output[:-1, None] * half),
        (weights.hidden[-1], weights.output[-1:] * half + middle),
        ("tanh", "linear"),
    )
    project = Project(found.loadings / halves, -(found.center @ found.loadings + middles) / halves)
    return Pipeline((project,), network), Choices(
        f"{counted(size, 'hidden neuron')} on {words}.",
        curve=Curve("Hidden neurons", np.array(sizes, float), errors, size, measure="Error on the samples fitted"),
        components=test,
        network=NetworkTrial(size, parts, least_squares(scores, samples.y)),
    )


def _middle_and_half(values: Floats) -> tuple[Floats, Floats]:
    """What maps each column to between -1 and 1."""
    low, high = values.min(axis=0), values.max(axis=0)
    return (low + high) / 2, np.where(high > low, (high - low) / 2, 1)


def _split(count: int, random: np.random.Generator) -> tuple[Mask, Mask, Mask]:
    """70% to train on, 15% to stop on and 15% to test on."""
    held, place = max(1, round(_HELD_SHARE * count)), random.permutation(count)
    watched = place < held
    test = ~watched & (place < min(2 * held, count - 1))
    return ~(watched | test), watched, test
