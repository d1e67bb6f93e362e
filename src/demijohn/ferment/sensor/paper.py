"""The paper's methods: a network from Xavier's start, and one whose start a genetic algorithm chooses."""

from dataclasses import dataclass, replace

import numpy as np

from demijohn.arrays import Floats
from demijohn.errors import InputError
from demijohn.ferment.sensor import rows
from demijohn.ferment.sensor.form import Floored, floors
from demijohn.ferment.sensor.rows import TankData
from demijohn.ferment.sensor.scaling import Filled, min_max
from demijohn.ferment.sensor.settings import GeneticSettings, NetworkSettings
from demijohn.learn.backpropagation import LANES, Shape, shuffles, train
from demijohn.limits import ferment as limits
from demijohn.models import Dataset, Fitted, split
from demijohn.models.forms import Network, Pipeline, Rescaled
from demijohn.runtime import parallel_map
from demijohn.search.genetic import evolve

_RANGES = {"sigmoid": (0, 1), "tanh": (-1, 1)}
# The search's genes: hidden layers, neurons in each, and the learning rate's power of ten.
_SEARCH_LOW, _SEARCH_HIGH = np.array([1, 2, -2.5]), np.array([4, 21, 0])


@dataclass(frozen=True, eq=False)
class Training:
    """`error` is on the scaled training rows, and `generations` has the least such error after each."""

    hidden: tuple[int, ...]
    activation: str
    learning_rate: float
    epochs: int
    error: float
    generations: Floats


class _Scaled:
    """The rows that have every target, scaled."""

    def __init__(self, data: Dataset, network: NetworkSettings) -> None:
        assert isinstance(data, TankData)
        complete = ~np.isnan(data.y.sum(axis=1))
        if complete.sum() < 2:
            raise InputError(
                f"{data.sources[-1]}: the network needs rows in which every target was measured.", "target"
            )
        self.filled, self.data = Filled.of(data.x), data.take(complete)
        x = self.filled.apply(data.x)
        self.inputs, self.targets = (min_max(values, network.scale_low, network.scale_high) for values in (x, data.y))
        self.x, self.y = self.inputs.apply(x[complete]), self.targets.apply(self.data.y)

    def shape(self, network: NetworkSettings) -> Shape:
        """The output has the hidden layers' activation if that can reach the scaled targets."""
        hidden = network.hidden or (self.x.shape[1] + 6,)
        low, high = _RANGES.get(network.activation, (np.inf, -np.inf))
        output = network.activation if low <= network.scale_low and network.scale_high <= high else "linear"
        return Shape((self.x.shape[1], *hidden, self.y.shape[1]), (*[network.activation] * len(hidden), output))

    def fitted(self, network: NetworkSettings, weights: Floats, generations: Floats) -> Fitted:
        shape = self.shape(network)
        error = shape.error(weights, self.x, self.y)
        if error > 10 * (network.scale_high - network.scale_low):
            raise InputError(
                f"The network blew up at learning rate {network.rate:g}. Try a lower one.", "learning_rate"
            )
        scaled = Rescaled(
            Network(*shape.layers(weights), shape.activations), 1 / self.targets.factor, self.targets.center
        )
        training = Training(shape.sizes[1:-1], network.activation, network.rate, network.epochs, error, generations)
        return Fitted(Floored(Pipeline((self.filled, self.inputs), scaled), floors(self.data.kinds)), training)


def fit_network(data: Dataset, random: np.random.Generator, network: NetworkSettings | None = None) -> Fitted:
    network = network or NetworkSettings()
    scaled = _Scaled(data, network)
    return scaled.fitted(network, _from_xavier(scaled.shape(network), scaled.x, scaled.y, network, random), np.empty(0))


def _from_xavier(shape: Shape, x: Floats, y: Floats, network: NetworkSettings, random: np.random.Generator) -> Floats:
    start = random.uniform(-shape.reach, shape.reach)
    return np.asarray(train(shape, start[None], x, y, network.rate, shuffles(len(x), random), network.epochs)[0])


def fit_network_ga(
    data: Dataset,
    random: np.random.Generator,
    network: NetworkSettings | None = None,
    genetic: GeneticSettings | None = None,
) -> Fitted:
    """An individual is a set of starting weights, and its cost is the error after a full training from them."""
    network, genetic = network or NetworkSettings(), genetic or GeneticSettings()
    scaled = _Scaled(data, network)
    if genetic.search:
        network = _search(scaled, network, genetic, random)
    shape, orders = scaled.shape(network), shuffles(len(scaled.x), random)
    if (genetic.population + LANES * genetic.breeding.generations) * len(shape.reach) > limits.BRED_WEIGHTS:
        raise InputError(
            "So many networks of this size would fill the memory. Take fewer or smaller ones.", "population"
        )
    trained: list[Floats] = []

    def errors(starts: Floats) -> Floats:
        trained.extend(train(shape, starts, scaled.x, scaled.y, network.rate, orders, network.epochs))
        return np.array([shape.error(weights, scaled.x, scaled.y) for weights in trained[-len(starts) :]])

    found = evolve(errors, -shape.reach, shape.reach, genetic.breeding, random, LANES)
    return scaled.fitted(network, trained[found.number], found.costs)


def _search(
    scaled: _Scaled, network: NetworkSettings, genetic: GeneticSettings, random: np.random.Generator
) -> NetworkSettings:
    """Choose the layers, neurons and learning rate, unless given. Training error would favor the largest network."""
    data = scaled.data
    if len(set(data.groups)) < 2:
        data = replace(data, groups=data.x[:, rows.BATCH].astype(np.int64))
    if len(set(data.groups)) < 2:
        raise InputError("To search for a network takes at least 3 batches.", "search")
    held_out = split(data, 4, random)[0]

    def settings(genes: Floats) -> NetworkSettings:
        hidden = network.hidden or (int(genes[1]),) * int(genes[0])
        return replace(network, hidden=hidden, learning_rate=network.learning_rate or float(10 ** genes[2]))

    def error(genes: Floats, random: np.random.Generator) -> float:
        shape = scaled.shape(settings(genes))
        weights = _from_xavier(shape, scaled.x[~held_out], scaled.y[~held_out], settings(genes), random)
        return shape.error(weights, scaled.x[held_out], scaled.y[held_out])

    def errors(individuals: Floats) -> Floats:
        return np.array(
            parallel_map(error, list(individuals), label="Trying networks", seed=int(random.integers(2**32)))
        )

    return settings(evolve(errors, _SEARCH_LOW, _SEARCH_HIGH, genetic.breeding, random).best)
