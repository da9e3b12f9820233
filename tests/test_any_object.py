"""Objects that the simulator does not draw itself: segmented, matched to words, looked at closely and fetched."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
import torch
from tabletalk import Talk, table
from test_grasps import made

import sayso
from sayso.learning.shipped.data.tables import tables
from sayso.learning.shipped.merging import case, score
from sayso.models.embedded import siglip
from sayso.models.hub import fetch
from sayso.perception.camera import CameraPerception
from sayso.perception.grouping.handfuls import gather_handfuls
from sayso.perception.heads import shipped
from sayso.perception.occupancy import within
from sayso.perception.recognition import words
from sayso.perception.recognition.embedding import embed, unit
from sayso.perception.recognition.naming import Sighting
from sayso.perception.recognition.nouns import nouns
from sayso.perception.segmentation.blobs import Blob
from sayso.perception.segmentation.graph import build_graph
from sayso.perception.segmentation.patches import oversegment
from sayso.perception.tracking.completion import extended_to_support
from sayso.runtime.oracle import Oracle
from sayso.sim.scene import Scene
from sayso.skills.arm import Arm
from sayso.skills.library import SKILLS
from sayso.skills.look import INSPECT
from sayso.tools.resolving.descriptions import parse
from sayso.tools.wording import counted
from sayso.world.belief import Belief
from sayso.world.objects import UNRECOGNISED, Form
from sayso.world.relations import support
from sayso.world.spot import Spot
from sayso.world.truth import Truth


@pytest.fixture(scope="module")
def made_up():
    return list(islice(tables(7), 5))[2:]


def test_printed_and_composite_objects_are_each_one_object(made_up):
    found, objects, spurious = np.sum([score(case(each, True), shipped("merging")) for each in made_up], axis=0)
    assert objects > 15 and found >= 0.85 * objects and spurious <= 0.15 * objects


def test_merging_regions_gives_the_graph_of_their_union(made_up):
    patches = [patch for frame, mask in made_up[0].masks.items() for patch in oversegment(frame, mask)]
    pixels = np.concatenate([p + 10**6 * list(made_up[0].masks).index(f) for b in patches for f, p in b.pixels.items()])
    assert len(set(pixels)) == len(pixels) > 0.95 * sum(mask.sum() for mask in made_up[0].masks.values())
    labels = np.random.default_rng(0).permutation(len(patches)) % 9
    merged = build_graph(patches).merged(labels)
    direct = build_graph(
        [patches[0].union([p for p, own in zip(patches, labels, strict=True) if own == k]) for k in range(9)]
    )
    assert merged.pixels.sum(axis=1) == pytest.approx(direct.pixels.sum(axis=1))
    assert merged.reach == pytest.approx(direct.reach, abs=0.01)
    assert np.array_equal(merged.ends, direct.ends)


def test_a_mesh_is_fetched_by_name_and_an_absent_thing_is_refused():
    with sayso.Simulation("toys") as robot:
        agent = sayso.Agent(robot)
        assert "5 things" in agent.run("how many things are on the table?").reply
        absent = agent.run("put the screwdriver in the bin")
        assert (absent.status, absent.reply[:27]) == ("refused", "I do not see a screwdriver.")
        assert agent.run("put the duck in the bin").status == "done"
        assert [name for name, state in robot.truth().items() if state["touched"]] == ["duck"]
        assert "blue bin" in robot.truth()["duck"]["touching"]


def test_a_closer_look_adds_to_the_embedding_and_loses_nothing():
    with sayso.Simulation(Scene(objects=[{"kind": "bottle"}, {"kind": "ball"}]), 1) as robot:
        arm, eyes = Arm(robot), CameraPerception(robot)
        belief = first = eyes.look(Belief())
        for index in first.things:
            belief = eyes.look(INSPECT.run(arm, belief, INSPECT.best(arm, belief, index), index))
        assert not any(state["touched"] for state in robot.truth().values())
    for old, new in zip(first.things.values(), belief.things.values(), strict=True):
        assert new.close_views and new.kind == old.kind and 0.8 < old.embedding @ new.embedding < 0.999


def looking_like(thing, **weights):
    """The thing with an embedding between those of some nouns."""
    vectors = shipped("words")["nouns"]
    embedding = unit(sum(weight * vectors[nouns().names.index(noun)] for noun, weight in weights.items()))
    return replace(thing, kind=UNRECOGNISED, embedding=embedding)


def doubtful_talk():
    """A ball that might be a plum, with a chance between the two bounds."""
    talk = Talk(table(("purple ball", 0, 0, 1.8), ("blue bowl", 0.2, 0)))
    blends = (looking_like(talk.belief.things[0], plum=share, ball=1 - share) for share in np.arange(0.3, 0.6, 0.001))
    talk.belief = talk.belief.with_thing(min(blends, key=lambda thing: abs(words.chance("plum", thing) - 0.45)))
    return talk


@pytest.mark.parametrize(("yes", "status"), [(True, "done"), (False, "refused")])
def test_a_doubtful_thing_is_inspected_and_then_asked_about(yes, status):
    talk = doubtful_talk()
    assert [(need.thing, need.about) for need in talk.read('put("plum", inside("bowl"))').needs] == [(0, "name")]
    talk.belief = talk.belief.with_thing(replace(talk.belief.things[0], inspected=True))
    assert talk('put("plum", inside("bowl"))') == "asked"
    assert talk.reply == "Is the purple thing in the middle of the table a plum?"
    assert talk(f"confirm({yes})") == status


@pytest.mark.parametrize(
    ("resemblance", "from_rest", "from_close_by"), [(0.9, Truth.UNKNOWN, Truth.TRUE), (0.99, Truth.FALSE, Truth.FALSE)]
)
def test_a_closer_look_overrules_a_partial_resemblance_to_a_plain_model(resemblance, from_rest, from_close_by):
    thing = looking_like(table(("red ball", 0, 0, 1.8)).things[0], plum=0.5, apple=0.5)
    thing = replace(thing, resemblance={"apple": resemblance})
    assert words.matches("plum", thing) is from_rest
    assert words.matches("plum", replace(thing, inspected=True)) is from_close_by


def test_a_partial_resemblance_to_a_plain_model_does_not_settle_a_name():
    thing = looking_like(table(("red ball", 0, 0, 1.8)).things[0], plum=0.8, apple=0.2)
    assert words.matches("apple", replace(thing, resemblance={"apple": 0.95})) is not Truth.TRUE


def test_a_second_close_look_is_from_another_side_and_is_the_last():
    with sayso.Simulation(Scene(objects=[{"kind": "sponge", "at": (0, 0)}])) as robot:
        arm, eyes = Arm(robot), CameraPerception(robot)
        looks = [eyes.look(Belief())]
        for _ in range(2):
            looks.append(eyes.look(INSPECT.run(arm, looks[-1], INSPECT.best(arm, looks[-1], 0), 0)))
    assert [belief.things[0].inspected for belief in looks] == [False, False, True]
    assert [tilt for _, tilt in looks[-1].things[0].close_views] == [15, 45]


def test_a_covered_thing_is_uncovered_before_it_is_ruled_out():
    talk = doubtful_talk()
    blends = (looking_like(talk.belief.things[0], plum=share, ball=1 - share) for share in np.arange(0, 0.5, 0.002))
    unlikely = min(blends, key=lambda thing: abs(words.chance("plum", thing) - 0.01))
    talk.belief = talk.belief.with_thing(replace(unlikely, occluded=True))
    assert [(need.thing, need.about) for need in talk.read('put("plum", inside("bowl"))').needs] == [(0, "name")]
    talk.belief = talk.belief.with_thing(unlikely)
    assert talk('put("plum", inside("bowl"))') == "refused"


def test_a_thing_is_measured_and_named_again_once_it_is_uncovered(tmp_path):
    lower = made(tmp_path, "hammer", (0, 0), 0)
    with sayso.Simulation(Scene(objects=[lower, {"kind": "block", "color": "red", "on_top_of": "hammer"}])) as robot:
        arm, eyes = Arm(robot), CameraPerception(robot)
        belief = eyes.look(Belief())
        block, hammer = sorted(belief.things.values(), key=lambda thing: thing.size[0])
        assert hammer.occluded and support(belief, block.id) == hammer
        for skill, *more in ((SKILLS["pick"],), (SKILLS["place"], Spot(relation="at", point=(0, -0.15)))):
            belief = eyes.look(skill.run(arm, belief, skill.best(arm, belief, block.id, *more), block.id, *more))
    clear = belief.things[hammer.id]
    assert not clear.occluded and not np.array_equal(clear.embedding, hammer.embedding)
    assert np.linalg.norm(clear.points[:, :2] - block.xy, axis=1).min() < 0.008


def test_a_vessel_on_a_solid_stands_on_it():
    objects = [{"kind": "block", "size": (0.11, 0.1, 0.04), "name": "base"}, {"kind": "cup", "on_top_of": "base"}]
    with sayso.Simulation(Scene(objects=objects)) as robot:
        belief = CameraPerception(robot).look(Belief())
    base, cup = sorted(belief.things.values(), key=lambda thing: thing.top)
    assert support(belief, cup.id) == base and cup.bottom == pytest.approx(0.04, abs=0.003)


def test_one_small_piece_is_a_solid_and_several_are_a_handful():
    objects = [{"kind": "block", "color": "white", "size": (0.013,) * 3, "at": (-0.2, 0)}]
    with sayso.Simulation(Scene(objects=[*objects, {"kind": "marbles", "color": "red", "at": (0.2, 0)}])) as robot:
        things = CameraPerception(robot).look(Belief()).things.values()
    assert [thing.form.loose for thing in things] == [False, True]


def test_a_piece_that_strays_from_a_moved_handful_is_part_of_it():
    with sayso.Simulation(Scene(objects=[{"kind": "marbles", "color": "red", "at": (0.2, 0)}])) as robot:
        (handful,) = CameraPerception(robot).look(Belief()).things.values()
        frame = robot.capture("wrist")
    pixels = np.flatnonzero(
        within(handful, frame.points.reshape(-1, 3), 0.004) & (frame.points[..., 2].ravel() > 0.003)
    )
    heap = Sighting(Blob({frame: pixels}), Form(loose=True))
    xy = frame.points.reshape(-1, 3)[pixels, :2]
    piece = Sighting(Blob({frame: pixels[np.linalg.norm(xy - xy[len(xy) // 2], axis=1) < 0.011]}), Form(round=True))
    assert [each.form.loose for each in gather_handfuls([heap, piece], [], [handful])] == [True]
    assert [each.form.loose for each in gather_handfuls([heap, piece], [handful], [])] == [False, True]


def test_a_vessel_does_not_stand_on_what_lies_in_it():
    objects = [{"kind": "cup", "color": "blue"}, {"kind": "block", "size": (0.03, 0.03, 0.013), "inside": "blue cup"}]
    with sayso.Simulation(Scene(objects=objects)) as robot:
        block, cup = sorted(Oracle(robot).look(Belief()).things.values(), key=lambda thing: thing.top)
    foot_unseen = replace(cup, position=(*cup.xy, (cup.top + 0.009) / 2), size=(*cup.size[:2], cup.top - 0.009))
    assert extended_to_support(foot_unseen, [block], None).bottom == pytest.approx(0, abs=1e-6)


def test_an_unrecognised_thing_is_counted_and_moved():
    talk = Talk(table(("red block", 0, 0), ("blue bowl", 0.2, 0)))
    talk.change("red block", kind=UNRECOGNISED)
    assert talk('answer(every("thing"))') == "answered" and "an unrecognised red thing" in talk.reply
    assert talk('put(every("thing"), inside("bowl"))') == "done"
    assert talk.base("unrecognised red thing") == "blue bowl"


def test_everything_takes_in_a_vessel_only_if_it_fits():
    talk = Talk(
        table(("red block", 0, 0), ("red bowl", -0.2, 0, 0.6), ("green bowl", 0, 0.2, 1.5), ("blue bowl", 0.2, 0, 1.5))
    )
    assert talk.read('put(every("thing"), inside("blue bowl"))').acts[0].things.ids[:2] == (0, 1)
    assert talk('put(every("thing"), inside("blue bowl"))') == "done" and talk.moved() == {"red block", "red bowl"}


def test_stripes_are_seen_and_their_absence_is_not_taken_for_them():
    rows, columns = np.mgrid[:60, :60]
    ball, ball_thing = np.hypot(rows - 30, columns - 30) < 25, table(("red ball", 0, 0)).things[0]
    light = (1 - np.hypot(columns - 24, rows - 22) / 110)[..., None]
    pictures = [
        (np.where(p[..., None], 230, (190, 40, 40)) * light).astype(np.uint8) for p in (columns // 5 % 2, 0 * rows)
    ]
    things = [replace(ball_thing, id=k, embedding=e) for k, e in enumerate(embed([(each, ball) for each in pictures]))]
    assert [[t.id for t in parse(text, things).candidates(things)] for text in ("striped one", "striped ball")] == [
        [0]
    ] * 2
    assert parse("striped ball", things[1:]).states == ("striped",)


@pytest.mark.parametrize(
    ("text", "noun", "colors", "states"),
    [
        ("the big red soup cans", "soup can", ("red",), ()),
        ("mug with blue handle", "mug with blue handle", (), ()),
        ("empty blue and purple cup", "cup", ("blue", "purple"), ("empty",)),
        ("orange", "orange", (), ()),
        ("orange block", "block", ("orange",), ()),
        ("yellow quacker", "quacker", ("yellow",), ()),
        ("red", "one", ("red",), ()),
    ],
)
def test_a_description_keeps_the_users_noun(text, noun, colors, states):
    found = parse(text, [])
    assert (found.noun, found.colors, found.states) == (noun, colors, states)


@pytest.mark.parametrize(
    ("text", "noun", "states"),
    [("picnic basket", "picnic basket", ()), ("curry sauce", "curry sauce", ()), ("damp basket", "basket", ("damp",))],
)
def test_a_noun_before_another_is_part_of_its_name_and_an_adjective_is_a_fact(text, noun, states):
    found = parse(text, [looking_like(table(("red ball", 0, 0)).things[0], ball=1)])
    assert (found.noun, found.states) == (noun, states)


def test_a_name_implies_its_categories_and_not_its_sorts():
    thing = table(("red block", 0, 0)).things[0]
    fitting = {
        w
        for w in ("can", "soup can", "tuna can", "food", "drink", "tool")
        if words.matches(w, replace(thing, kind="soup can")) is Truth.TRUE
    }
    assert fitting == {"can", "soup can", "food"}
    assert words.matches("soup can", replace(thing, kind="can")) is Truth.FALSE
    assert [counted(2, noun) for noun in ("knife", "box of sugar", "scissors", "marbles")] == [
        "2 knives",
        "2 boxes of sugar",
        "2 pairs of scissors",
        "2 handfuls of marbles",
    ]


def test_siglip_and_the_shipped_vocabulary_agree_with_the_reference_implementation():
    from tokenizers import Tokenizer
    from transformers import SiglipModel

    folder = fetch(siglip.REPO, siglip.REVISION, ["config.json", "model.safetensors", "tokenizer.json"])
    reference, names, vectors = SiglipModel.from_pretrained(folder), nouns().names, shipped("words")["nouns"]
    with sayso.Simulation("toys") as robot:
        crop = robot.picture()[None, 130:354, 200:424]
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_padding(length=64, pad_id=1)
    with torch.inference_mode():
        ids = torch.tensor([tokenizer.encode(words.prompt(names[-1])).ids])
        theirs = reference(input_ids=ids, pixel_values=torch.tensor(crop).permute(0, 3, 1, 2) / 127.5 - 1)
    assert siglip.load_image_encoder().embed(crop)[0] @ theirs.image_embeds[0].numpy() > 0.995
    assert len(vectors) == len(names) and vectors[-1] @ theirs.text_embeds[0].numpy() > 0.995
    assert pytest.approx(reference.logit_scale.exp().item(), rel=0.01) == words.LOGIT_SCALE
