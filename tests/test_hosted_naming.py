import json

import numpy as np
import pytest
from standin import StandIn

from sayso.agent.prompting.prompts import program_prompt
from sayso.errors import Unreachable
from sayso.models.load import load_model
from sayso.models.recorded import Recorded
from sayso.perception.numbering import numbered
from sayso.perception.photos.levelling import looking_down
from sayso.perception.recognition.hosted import HostedNamer
from sayso.perception.recognition.naming import Sighting
from sayso.perception.recognition.words import chance
from sayso.perception.segmentation.blobs import Blob
from sayso.perception.tags import LONG_SIDE
from sayso.prompts import templates
from sayso.world.belief import Belief
from sayso.world.frame import Frame
from sayso.world.objects import BOX

BLOCK = {"number": 1, "kind": "block", "color": "red"}
WHISK = {"number": 2, "kind": "A Bamboo Whisk", "color": "grey", "also": ["chasen", "Utensil"]}


def square(left, top, side=20, shape=(120, 160)):
    mask = np.zeros(shape, bool)
    mask[top : top + side, left : left + side] = True
    return mask


@pytest.fixture
def objects():
    lens, depth = np.array([[160, 0, 80], [0, 160, 60], [0, 0, 1]]), np.ones((120, 160))
    front, top = (Frame(np.full((120, 160, 3), gray, np.uint8), depth, lens, looking_down(1.04)) for gray in (99, 150))
    views = [{front: square(10, 10), top: square(10, 10)}, {front: square(90, 60)}]
    return [Sighting(Blob({frame: np.flatnonzero(mask) for frame, mask in each.items()}), BOX) for each in views]


@pytest.fixture
def server():
    with StandIn() as server:
        yield server


@pytest.mark.parametrize("spec", ["openai:m", "anthropic:m"])
def test_all_objects_are_named_in_one_call_with_each_picture_once(server, objects, spec):
    server.script = [f"I see two.\n```json\n{json.dumps({'objects': [WHISK, BLOCK]})}\n```"]
    namer = HostedNamer(Recorded(load_model(spec, server.url), log := []))
    assert namer.name([]) == []
    block, whisk = (label.given_to(each.thing) for label, each in zip(namer.name(objects), objects, strict=True))
    assert (block.name, whisk.name) == ("red block", "gray bamboo whisk")
    assert [chance(words, whisk) for words in ("bamboo whisk", "whisk", "chasen", "utensil", "block")] == [
        1,
        1,
        1,
        1,
        0,
    ]
    (call,) = log
    assert len(set(call["images"])) == len(call["images"]) == 2 and "2: 12 x 12 cm" in call["prompt"]


def test_it_may_say_that_it_does_not_recognise_a_thing(server, objects):
    server.script = [json.dumps({"objects": [BLOCK, {"number": 2, "kind": None, "color": "blue"}]})]
    label = HostedNamer(load_model("openai:m", server.url)).name(objects)[1]
    assert label.given_to(objects[1].thing).name == "unrecognised blue thing"


def test_a_template_that_lists_kinds_and_asks_for_a_confidence_still_works(server, objects, tmp_path):
    (tmp_path / "name.md").write_text("{{ kinds | join(', ') }}; {{ colors | join(', ') }}; {{ sizes | length }}")
    (tmp_path / "interpret.md").write_text("{{ kinds[0] }} {{ colors[0] }} {{ categories['fruit'] | sort }}")
    templates.check(tmp_path)
    server.script = [json.dumps({"objects": [BLOCK | {"number": n, "confidence": 0.9, "count": 1} for n in (1, 2)]})]
    model = load_model("openai:m", server.url)
    assert [label.kind for label in HostedNamer(model, tmp_path).name(objects)] == ["block", "block"]
    assert "block, ball" in server.requests[0].text
    assert program_prompt(model, tmp_path, "wait", Belief()).text == "block red ['apple', 'banana', 'lemon']"


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([BLOCK], "1 to 2 once"),
        ([BLOCK, BLOCK], "1 to 2 once"),
        (["block", "bowl"], "number"),
        ([BLOCK, WHISK | {"kind": 3}], "a name of a few words"),
        ([BLOCK, WHISK | {"color": None}], "choose from red"),
        ([BLOCK, WHISK | {"also": "tool"}], "list of short names"),
    ],
)
def test_unusable_labels_go_back(server, objects, rows, complaint):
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
