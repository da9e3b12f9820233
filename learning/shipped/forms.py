"""Trains the networks that tell an object's form from its points, and its colours from its pixels."""

from collections.abc import Sequence
from colorsys import hsv_to_rgb
from pathlib import Path

import numpy as np
from torch.nn.functional import cross_entropy

from ...perception.chroma import chroma_of
from ...perception.heads import logits
from ...perception.recognition.colors import histograms
from ...perception.recognition.forms import FORMS
from ...planning.vocabulary import COLORS
from ...sim.kinds import RGB
from .data.object_samples import ObjectSample, held_out, object_samples
from .network import fit_network, save

SHADES = {
    "red": ((-12, 10), (0.65, 1), (0.4, 1)),
    "orange": ((15, 36), (0.7, 1), (0.65, 1)),
    "brown": ((15, 40), (0.35, 0.85), (0.22, 0.58)),
    "yellow": ((44, 62), (0.5, 1), (0.55, 1)),
    "green": ((68, 168), (0.35, 1), (0.25, 0.9)),
    "cyan": ((174, 190), (0.4, 1), (0.6, 1)),
    "blue": ((197, 245), (0.4, 1), (0.28, 1)),
    "purple": ((260, 335), (0.4, 0.95), (0.22, 0.72)),
    "pink": ((315, 358), (0.22, 0.6), (0.72, 1)),
    "white": ((0, 360), (0, 0.1), (0.68, 1)),
    "gray": ((0, 360), (0, 0.12), (0.3, 0.6)),
    "black": ((0, 360), (0, 0.25), (0.03, 0.2)),
}
"""The hues in degrees, saturations and values of the paints that each word covers. They are model-written."""


def train_forms(out: Path, scenes: int = 1400, seed: int = 0) -> None:
    fit_forms(object_samples(scenes, seed), out, scenes, seed)


def fit_forms(found: Sequence[ObjectSample], out: Path, scenes: int, seed: int) -> None:
    about = {"seed": seed, "command": f"sayso train forms --scenes {scenes} --seed {seed}"}
    held, drawn = held_out(found), np.array([each.truth.kind is not None for each in found])

    features, labels = np.array([s.measurements for s in found]), np.array([FORMS.index(s.truth.form) for s in found])
    weights = fit_network(
        features[~held], labels[~held], (256, 128, len(FORMS)), cross_entropy, 10 * scenes, seed, 0.25
    )
    guesses, hollow = logits(weights, features).argmax(axis=1), np.array([form.hollow for form in FORMS])
    scores = {
        "fresh objects": int(held.sum()),
        "built-in ones right": _share((guesses == labels)[held & drawn]),
        "made-up ones right": _share((guesses == labels)[held & ~drawn]),
        "vessel or not": _share((hollow[guesses] == hollow[labels])[held]),
    }
    data = f"{(~held).sum()} objects on {scenes} tables, labelled by the simulator"
    save(weights, {"data": data, **about, "scores": scores}, out, "forms")

    plain = [each for each in found if each.truth.color]
    held, rng = held[drawn], np.random.default_rng(seed)
    learned = [each for each, apart in zip(plain, held, strict=True) if not apart]
    features, shares = map(np.array, zip(*(_mixture(learned, rng) for _ in range(5 * len(learned))), strict=True))
    weights = fit_network(features, shares, (96, 64, len(COLORS)), cross_entropy, 5 * scenes, seed, 0.05)
    guesses = logits(weights, np.array([histograms(each.chromas) for each in plain])).argmax(axis=1)
    right = guesses == [COLORS.index(str(each.truth.color)) for each in plain]
    data = f"{len(learned)} objects of one colour, labelled by the simulator, and mixtures of their pixels"
    save(
        weights,
        {"data": data, **about, "scores": {"fresh objects": int(held.sum()), "right": _share(right[held])}},
        out,
        "colors",
    )


def _mixture(plain: Sequence[ObjectSample], rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The pixels of one object or of several, many of them repainted; and each colour's share."""
    chosen = [plain[i] for i in rng.integers(len(plain), size=rng.choice([1, 1, 1, 2, 3]))]
    shares, pixels, colors = rng.dirichlet(np.ones(len(chosen))), [], []
    for each, share in zip(chosen, shares, strict=True):
        chromas, color = each.chromas[rng.integers(len(each.chromas), size=int(600 * share) + 1)], str(each.truth.color)
        if rng.random() < 0.6:
            shading = (np.exp(chromas[:, 2:]) - 30) / (255 * sum(RGB[color]))
            color = str(rng.choice(COLORS))
            hue, saturation, value = (rng.uniform(*span) for span in SHADES[color])
            mottle = rng.normal(1, rng.uniform(0, 0.08), chromas.shape)
            chromas = chroma_of(
                (255 * shading.clip(0.2, 1.1) * mottle * hsv_to_rgb(hue / 360 % 1, saturation, value)).clip(0, 255)
            )
        pixels.append(chromas)
        colors.append(COLORS.index(color))
    return histograms(np.vstack(pixels)), np.bincount(colors, shares, len(COLORS)).astype(np.float32)


def _share(right: np.ndarray) -> float:
    return round(float(right.mean()), 4)
