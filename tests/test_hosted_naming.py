import json

import numpy as np
import pytest
from standin import StandIn

from sayso.errors import Unreachable
from sayso.models.load import load_model
from sayso.models.recorded import Recorded
from sayso.perception.hosted_naming import HostedNamer
from sayso.perception.naming import Label, Region
from sayso.perception.numbering import numbered
from sayso.perception.tags import LONG_SIDE

BLOCK = {"number": 1, "kind": "block", "color": "red", "confidence": 0.9}
BOWL = {"number": 2, "kind": "Bowl", "color": "grey", "confidence": 1}
CUBE = np.array([[x, y, z] for x in (0, 0.04) for y in (0, 0.04) for z in (0, 0.04)])


def square(left, top, side=20, shape=(120, 160)):
    mask = np.zeros(shape, bool)
    mask[top : top + side, left : left + side] = True
    return mask


@pytest.fixture
def objects():
    front, top = np.full((120, 160, 3), 100, np.uint8), np.full((120, 160, 3), 150, np.uint8)
    return [
        [Region(front, square(10, 10), CUBE), Region(top, square(50, 50), CUBE)],
        [Region(front.copy(), square(90, 60), 3 * CUBE)],
    ]


@pytest.fixture
def server():
    with StandIn() as server:
        yield server


@pytest.mark.parametrize("spec", ["openai:m", "anthropic:m"])
def test_all_objects_are_named_in_one_call_with_each_picture_once(server, objects, spec):
    server.script = [f"I see two.\n```json\n{json.dumps({'objects': [BOWL, BLOCK]})}\n```"]
    namer = HostedNamer(Recorded(load_model(spec, server.url), log := []))
    assert namer.name([]) == []
    assert namer.name(objects) == [Label("block", "red", 0.9), Label("bowl", "gray", 1.0)]
    (call,) = log
    assert len(set(call["images"])) == len(call["images"]) == 2
    assert "2: 12 x 12 cm" in call["prompt"] and "banana" in call["preamble"]


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([BLOCK], "1 to 2 once"),
        ([BLOCK, BLOCK], "1 to 2 once"),
        (["block", "bowl"], "number"),
        ([BLOCK, BOWL | {"kind": "saucer"}], "'saucer'; choose from block"),
        ([BLOCK, BOWL | {"color": None}], "choose from red"),
        ([BLOCK, BOWL | {"confidence": 90}], "between 0 and 1"),
    ],
)
def test_labels_outside_the_vocabulary_go_back(server, objects, rows, complaint):
    server.write = lambda request: json.dumps({"objects": rows})
    with pytest.raises(Unreachable, match=complaint):
        HostedNamer(load_model("openai:m", server.url)).name(objects)
    assert [request.text.count("cannot be used") for request in server.requests] == [0, 1, 2]


@pytest.mark.parametrize("seed", range(3))
def test_tags_hide_no_object(seed):
    rng, shape = np.random.default_rng(seed), (600, LONG_SIDE)
    cells = rng.choice(60, 12, replace=False)
    masks = {n: square(cell % 10 * 60, cell // 10 * 60, 56, shape) for n, cell in enumerate(cells, start=1)}
    image = np.full((*shape, 3), 128, np.uint8)
    changed = (np.array(numbered(image, masks)) != image).any(axis=2)
    covered = np.any(list(masks.values()), axis=0)
    assert max(changed[mask].mean() for mask in masks.values()) < 0.35
    assert changed[~covered].sum() > 12 * np.pi * 15**2
