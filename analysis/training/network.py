"""Trains a small network of one hidden layer, by Adam, on top of fixed linear scores."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from timegraph.analyser.learning.rrm import Floats
from timegraph.answers.network import Network

# Given the numbers of some examples and their scores, the slope of the loss at each score.
Slope = Callable[[NDArray[np.intp], Floats], Floats]


def train_network(
    inputs: Floats,
    slope: Slope,
    outputs: int = 1,
    units: int = 32,
    members: int = 3,
    epochs: int = 12,
    decay: float = 0.3,
    dropout: float = 0.1,
) -> Network:
    """The mean of several networks, as one. The first axis of `inputs` runs over examples."""
    flat = inputs.reshape(-1, inputs.shape[-1])
    mean, spread = flat.mean(0), flat.std(0) + 0.15
    scaled = (inputs - mean) / spread
    trained = [
        _train_one(scaled, slope, (units, outputs), epochs, decay, dropout, seed)
        for seed in range(members)
    ]
    first, bias, second = (
        np.concatenate([one[part] for one in trained], axis) for part, axis in enumerate((1, 0, 0))
    )
    first /= spread[:, None]
    return Network(first, bias - mean @ first, second / members)


def _train_one(
    inputs: Floats,
    slope: Slope,
    shape: tuple[int, int],
    epochs: int,
    decay: float,
    dropout: float,
    seed: int,
) -> list[Floats]:
    random = np.random.default_rng(seed)
    width = inputs.shape[-1]
    first = random.normal(0, width**-0.5, (width, shape[0])).astype(np.float32)
    weights = [first, np.zeros(shape[0], np.float32), np.zeros(shape, np.float32)]
    means, squares = ([np.zeros_like(part) for part in weights] for _ in "ms")
    batches = [
        batch
        for _ in range(epochs)
        for batch in np.array_split(random.permutation(len(inputs)), len(inputs) // 48)
    ]
    for step, batch in enumerate(batches, 1):
        given = inputs[batch]
        # One mask for an example, so that its rows are still compared like with like.
        mask = random.random((len(batch), *[1] * (given.ndim - 2), width), np.float32) >= dropout
        rows = (given * (mask / np.float32(1 - dropout))).reshape(-1, width)
        hidden = np.maximum(rows @ weights[0] + weights[1], 0)
        scores = (hidden @ weights[2]).reshape(*given.shape[:-1], -1)
        pull = slope(batch, scores).reshape(len(rows), -1).astype(np.float32)
        back = (pull @ weights[2].T) * (hidden > 0)
        rate = 0.004 * (1 - step / len(batches))
        gradients = (rows.T @ back, back.sum(0), hidden.T @ pull)
        for part, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            size = np.sqrt(square / (1 - 0.99**step)) + 1e-8
            part -= rate * (mean / (1 - 0.9**step) / size + decay * part)
    return weights
