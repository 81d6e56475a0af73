#!/usr/bin/env python3
"""Writes the tensors of the bundles in manifests/golden, or of the same bundles in the folder given. It needs NumPy.

Each function here is named for a bundle. Its inputs are exact in float32, and it computes in float64.
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Tensor = NDArray[np.float64]
Tensors = dict[str, Tensor]

# Unlike NumPy's newer generators, this one gives the same numbers in every release.
generator = np.random.RandomState()


def random(*shape: int) -> Tensor:
    return np.asarray(generator.randint(-256, 257, shape) / 256)


def matmul() -> Tensors:
    a, b = random(33, 17), random(17, 21)
    return {"a": a, "b": b, "product": a @ b}


def batch_norm() -> Tensors:
    x, scale, bias = random(16, 70), random(70), random(70)
    y = (x - x.mean(axis=0)) / np.sqrt(x.var(axis=0) + 1e-5) * scale + bias
    return {"x": x, "scale": scale, "bias": bias, "y": y}


def training_step() -> Tensors:
    weights = random(8, 3)
    tensors = {"weights0": weights}
    for step in (1, 2, 3):
        x, target = random(12, 8), random(12, 3)
        weights = weights - 0.05 * x.T @ (x @ weights - target)
        tensors |= {f"x{step}": x, f"target{step}": target, f"weights{step}": weights}
    return tensors


def two_layers() -> Tensors:
    x, first, second = random(9, 14), random(14, 20), random(20, 5)
    return {"x": x, "first": first, "second": second, "y": np.maximum(x @ first, 0) @ second}


def residual_block() -> Tensors:
    x, weights = random(10, 12), random(12, 12)
    return {"x": x, "weights": weights, "y": x + np.maximum(x @ weights, 0)}


def workspace() -> Tensors:
    a, b, c = random(7, 11), random(11, 13), random(13, 4)
    return {"a": a, "b": b, "c": c, "product": a @ b @ c}


def learning_rates() -> Tensors:
    weights, gradient = random(100), random(100)
    totals = np.cumsum([0, 0.5, 0.25, 0.125])
    return {"gradient": gradient} | {f"weights{step}": weights - total * gradient for step, total in enumerate(totals)}


def optional_activation() -> Tensors:
    x, weights = random(6, 10), random(10, 15)
    return {"x": x, "weights": weights, "linear": x @ weights, "activated": np.maximum(x @ weights, 0)}


def own_kernel() -> Tensors:
    x = 4 * random(24, 10)
    return {"x": x, "y": np.exp(x) / np.exp(x).sum(axis=1, keepdims=True)}


BUNDLES = (
    matmul,
    batch_norm,
    training_step,
    two_layers,
    residual_block,
    workspace,
    learning_rates,
    optional_activation,
    own_kernel,
)


def main() -> None:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "manifests/golden"
    for bundle in BUNDLES:
        generator.seed(list(bundle.__name__.encode()))
        folder = root / bundle.__name__
        folder.mkdir(parents=True, exist_ok=True)
        for name, tensor in bundle().items():
            np.save(folder / f"{name}.npy", tensor.astype(np.float32))


if __name__ == "__main__":
    main()
