"""Runs the small trained networks that ship in `models/weights/`. `sayso train` makes their weights."""

from functools import cache

import numpy as np
from safetensors.numpy import load_file

from ..models.embedded.adapter import WEIGHTS

Weights = dict[str, np.ndarray]
CLIP = 6  # standard deviations, to which a standardised feature is limited


@cache
def shipped(name: str) -> Weights:
    """The weights of that name in the package. Those stored in half precision are widened."""
    stored = load_file(WEIGHTS / f"{name}.safetensors")
    return {key: value.astype(np.float32) if value.dtype == np.float16 else value for key, value in stored.items()}


def logits(weights: Weights, features: np.ndarray) -> np.ndarray:
    """The outputs (n, k) for raw features (n, m), which are standardised first."""
    return perceptron(weights, np.clip((features - weights["mean"]) / weights["scale"], -CLIP, CLIP))


def perceptron(weights: Weights, inputs: np.ndarray) -> np.ndarray:
    """Two hidden ReLU layers and a linear one."""
    for layer in range(2):
        inputs = np.maximum(inputs @ weights[f"w{layer}"] + weights[f"b{layer}"], 0)
    return inputs @ weights["w2"] + weights["b2"]
