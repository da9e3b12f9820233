"""Seeded properties, each against an answer that is worked out another way. The sandbox's are in test_sandbox.py."""

import random
from functools import reduce
from itertools import product
from operator import and_, itemgetter, or_

import cv2
import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from sayso.models.trie import Trie
from sayso.world.frame import Frame
from sayso.world.truth import Truth, at_least


@pytest.mark.parametrize("seed", range(20))
def test_any_camera_lifts_and_projects_as_opencv_does(seed):
    rng, pose = np.random.default_rng(seed), np.eye(4)
    (height, width), (fx, fy) = rng.integers(16, 60, 2), rng.uniform(30, 900, 2)
    lens = np.array([[fx, 0, rng.uniform(0, width)], [0, fy, rng.uniform(0, height)], [0, 0, 1]])
    pose[:3, :3], pose[:3, 3] = Rotation.from_quat(rng.standard_normal(4)).as_matrix(), rng.uniform(-1, 1, 3)
    frame = Frame(np.zeros((height, width, 3), np.uint8), rng.uniform(0.2, 3, (height, width)), lens, pose)
    points, back = frame.points.reshape(-1, 3).astype(float), np.linalg.inv(pose)
    grid = np.indices((height, width))[::-1].reshape(2, -1).T

    assert_allclose(cv2.projectPoints(points, back[:3, :3], back[:3, 3], lens, None)[0][:, 0], grid, atol=0.01)
    pixels, depths = frame.project(points)
    assert_allclose(pixels, grid, atol=0.01)
    assert_allclose(depths, frame.depth.ravel(), atol=1e-5)
    assert frame.sight(points)[0].tolist() == list(range(height * width))
    assert not frame.sight(2 * pose[:3, 3] - points)[2].any()  # behind the camera
    assert_allclose(frame.thinned(3).points, frame.points[::3, ::3], atol=1e-5)


def formula(rng, facts, depth):
    """Its three-valued truth, and a function that gives its plain truth. Each new fact is added to `facts`."""
    if depth == 0 or len(facts) > 5:
        facts.append(rng.choice(list(Truth)))
        return facts[-1], itemgetter(len(facts) - 1)
    truths, plain = zip(*(formula(rng, facts, depth - 1) for _ in range(rng.randint(1, 3))), strict=True)
    least = rng.randint(0, len(truths))
    return rng.choice(
        [
            (~truths[0], lambda world: not plain[0](world)),
            (reduce(and_, truths), lambda world: all(part(world) for part in plain)),
            (reduce(or_, truths), lambda world: any(part(world) for part in plain)),
            (at_least(least, truths), lambda world: sum(part(world) for part in plain) >= least),
        ]
    )


def test_a_nested_formula_is_known_exactly_when_every_possible_world_agrees():
    rng = random.Random(0)
    for _ in range(300):
        facts = []
        truth, plain = formula(rng, facts, 3)
        worlds = product(*([False, True] if fact is Truth.UNKNOWN else [bool(fact)] for fact in facts))
        results = set(map(plain, worlds))
        assert truth is (Truth.UNKNOWN if len(results) == 2 else Truth.of(results.pop()))


@pytest.mark.parametrize("seed", range(20))
def test_a_trie_scores_any_options_as_a_pass_for_each_would(seed):
    rng, generator = random.Random(seed), torch.Generator().manual_seed(seed)
    words, places, head = (torch.randn(shape, generator=generator) for shape in ((4, 8), (12, 8), (8, 4)))

    def logits(tokens, positions, mask):
        hidden = words[tokens] + places[positions]
        for _ in range(2):
            hidden = hidden + (hidden @ hidden.T / 8).masked_fill(~mask, -torch.inf).softmax(-1) @ hidden.tanh()
        return hidden @ head

    def plainly(option):
        n = len(prompt + option)
        rows = logits(torch.tensor(prompt + option), torch.arange(n), torch.ones(n, n, dtype=torch.bool).tril())
        return rows[len(prompt) - 1 : -1].log_softmax(-1)[range(len(option)), option].sum()

    prompt, *options = ([rng.randrange(4) for _ in range(rng.randint(1, 5))] for _ in range(rng.randint(2, 30)))
    trie, rest = Trie(prompt[-1], options), len(prompt) - 1
    tokens = torch.cat([torch.tensor(prompt[:-1], dtype=torch.long), trie.tokens])
    mask = torch.cat([torch.ones(rest, len(tokens), dtype=torch.bool).tril(), trie.mask(rest)])
    packed = logits(tokens, torch.cat([torch.arange(rest), rest + trie.depths]), mask)[rest:]
    torch.testing.assert_close(trie.log_likelihoods(packed), torch.stack([*map(plainly, options)]), atol=1e-3, rtol=0)
