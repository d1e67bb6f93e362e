import numpy as np
import pytest

from demijohn.learn.backpropagation import Shape, shuffles, train
from demijohn.runtime import cores

SHAPES = [
    Shape((3, 5, 2), ("sigmoid", "sigmoid")),
    Shape((3, 4, 3, 2), ("tanh", "tanh", "tanh")),
    Shape((3, 6, 4, 2), ("relu", "relu", "linear")),
    Shape((3, 5, 2), ("leaky-relu", "linear")),
    Shape((3, 4, 3, 2), ("softmax", "softmax", "linear")),
]
RANDOM = np.random.default_rng(0)
X, Y = RANDOM.random((12, 3)), RANDOM.random((12, 2))


def starts(shape, count):
    return np.random.default_rng(1).uniform(-shape.reach, shape.reach, (count, len(shape.reach)))


@pytest.mark.parametrize("shape", SHAPES)
def test_one_step_follows_the_numerical_gradient(shape):
    network = starts(shape, 1)[0]

    def loss(weights):
        return 0.5 * np.sum((shape.predict(weights, X[:1]) - Y[:1]) ** 2)

    gradient = [(loss(network + step) - loss(network - step)) / 2e-6 for step in 1e-6 * np.eye(len(network))]
    after = train(shape, network[None], X[:1], Y[:1], 1.0, np.zeros((1, 1), int), 1)[0]
    assert np.abs(gradient).max() > 0.01
    np.testing.assert_allclose(network - after, gradient, atol=2e-6)


def plain_training(shape, network, rate, orders, epochs):
    """The textbook's loop, in double precision."""
    functions = {"sigmoid": lambda z: 1 / (1 + np.exp(-z)), "tanh": np.tanh}
    slopes = {"sigmoid": lambda a: a * (1 - a), "tanh": lambda a: 1 - a**2}
    name, (matrices, biases) = shape.activations[0], map(list, shape.layers(network))
    for row in np.concatenate([orders[epoch % len(orders)] for epoch in range(epochs)]):
        values = [X[row]]
        for matrix, bias in zip(matrices, biases, strict=True):
            values.append(functions[name](values[-1] @ matrix + bias))
        error = Y[row] - values[-1]
        for layer in reversed(range(len(matrices))):
            delta = error * slopes[name](values[layer + 1])
            error = matrices[layer] @ delta
            matrices[layer] = matrices[layer] + rate * np.outer(values[layer], delta)
            biases[layer] = biases[layer] + rate * delta
    return matrices


@pytest.mark.parametrize("shape", SHAPES[:2])
def test_forty_epochs_agree_with_a_plain_reference(shape):
    networks, orders, rates = starts(shape, 2), shuffles(len(X), np.random.default_rng(2)), [0.3, 0.05]
    trained = train(shape, networks, X, Y, rates, orders, 40)
    for start, found, rate in zip(networks, trained, rates, strict=True):
        for ours, plain in zip(shape.layers(found)[0], plain_training(shape, start, rate, orders, 40), strict=True):
            np.testing.assert_allclose(ours, plain, atol=1e-4)


def test_a_network_trains_the_same_in_any_lane_and_on_any_cores():
    shape, orders = SHAPES[0], shuffles(len(X), np.random.default_rng(2))
    networks = starts(shape, 19)
    together = train(shape, networks, X, Y, 0.7, orders, 20)
    with cores(1):
        np.testing.assert_array_equal(train(shape, networks[13:], X, Y, 0.7, orders, 20), together[13:])


def test_xavier_bounds_are_the_papers():
    assert Shape((4, 8, 2), ("sigmoid",) * 2).reach[[0, -1]] == pytest.approx([(6 / 12) ** 0.5, (6 / 10) ** 0.5])
