"""Nothing moves unless the shipped check finds an order to act now, and a program that accounts for all of it."""

import json
from itertools import islice

import pytest
import torch
from safetensors.torch import load_file
from scripted import ScriptedModel

from sayso import Agent, Simulation
from sayso.agent.prompting.directions import in_table_frame
from sayso.cli.main import main
from sayso.errors import BadInput
from sayso.evals.episode import Episode
from sayso.evals.replay import RecordedCalls
from sayso.learning.text.pairs import Pairs
from sayso.models.embedded import deberta
from sayso.models.embedded.check import Checker, load_checker
from sayso.models.embedded.verdict import LEFT_OVER
from sayso.runtime.oracle import Oracle
from sayso.runtime.settings import Settings

PUT = 'put("red block", inside("green bowl"))'
STACK = 'stack(every("block"))'
STEPS = ['pick("red block")', 'place("red block", inside("green bowl"))']


class Reader(ScriptedModel):
    """It writes what the test says, and is checked as a real reader is."""

    reads = True


@pytest.fixture
def robot():
    with Simulation("blocks", seed=0) as simulation:
        yield simulation


@pytest.fixture(scope="module")
def still():
    """For the tests in which nothing moves."""
    with Simulation("blocks", seed=0) as simulation:
        yield simulation


def agent(robot, *replies, tuned=False, **options):
    return Agent(robot, model=Reader(*replies, tuned=tuned), perception=Oracle(robot), **options)


@pytest.mark.parametrize(
    ("said", "program", "kind"),
    [
        ("yesterday I put the red block in the green bowl", PUT, "remark"),
        ("pretend the blocks are pieces of a house", STACK, "remark"),
        ("tell me how you would put the red block in the green bowl, without doing it", PUT, "plan"),
        ("what would happen if you stacked all the blocks?", STACK, "plan"),
        ("I'd hate for you to put the red block in the green bowl, so don't", PUT, "forbid"),
        ("hello", "decline()", "greeting"),
    ],
)
def test_what_is_no_order_gets_a_reply_and_moves_nothing(still, said, program, kind):
    result = agent(still, program).run(said)
    assert (result.status, result.steps, result.check["kind"]) == ("answered", [], kind)
    assert bool(result.foreseen) == (kind == "plan") == ("I would pick up" in result.reply)


@pytest.mark.parametrize(
    ("said", "program", "quoted"),
    [
        ("stack the blocks in the garden", STACK, "garden"),
        ("put a slice of the red block in the green bowl", PUT, "slice"),
        ("put the red block in the green bowl and turn the yellow block", PUT, "yellow"),
        ("put the red block in the blue bowl", PUT, "blue"),
    ],
)
def test_left_over_words_are_quoted_back(still, said, program, quoted):
    result = agent(still, program).run(said)
    assert (result.status, result.steps) == ("asked", [])
    assert any(quoted in words and f'"{words}"' in result.reply for words in result.check["left_over"])


@pytest.mark.parametrize(
    ("said", "program"),
    [
        ("would you mind chucking the red cube into the green bowl? My aunt is on her way", PUT),
        ("put the zorblat flange in the box of crackers", 'put("zorblat flange", inside("box of crackers"))'),
        ("stay 15 cm from the bottle and put the red block in the green bowl", f'{PUT}\nkeep_away("bottle", 15)'),
        ("stack the tin on the cereal box", 'put("tin", on("cereal box"))'),
    ],
)
def test_politeness_reasons_and_copied_or_reworded_words_are_not_left_over(said, program):
    (verdict,) = load_checker().judge(said, [program])
    assert verdict.kinds["order"] > 0.5 and verdict.fit > 0.5


def test_a_reader_that_sees_the_table_may_write_a_listed_name_for_its_synonym(still):
    result = agent(still, PUT).run("put the red cuboid in the green basin", dry_run=True)
    assert result.check["fit"] > 0.5 and result.foreseen == STEPS


def test_a_condition_on_the_inside_of_a_solid_is_not_taken_as_false(still):
    program = f'if not exists(every("coin", inside("red block"))):\n    {PUT}'
    result = agent(still, program).run("put the red block in the green bowl unless there is a coin in it")
    assert (result.status, result.steps) == ("refused", [])
    assert "I cannot see what is in the red block." in result.reply


@pytest.mark.parametrize(
    ("said", "go_ahead"),
    [
        ("when I say go, put the red block in the green bowl", "go"),
        ("put the red block in the green bowl with a ladle", "go ahead without that part"),
    ],
)
def test_a_go_ahead_runs_what_was_withheld_whatever_the_reader_makes_of_it(robot, said, go_ahead):
    talk = agent(robot, PUT, "decline()", "ask()")
    assert [(turn.status, turn.steps) for turn in map(talk.run, (said, "hello"))] == [("asked", []), ("answered", [])]
    result = talk.run(go_ahead)
    assert (result.status, [step["call"] for step in result.steps]) == ("done", STEPS)


def test_a_refusal_drops_what_was_withheld_even_if_the_reader_takes_it_for_a_yes(still):
    talk = agent(still, PUT, "confirm(True)", "confirm(True)")
    turns = [talk.run(said) for said in ("put the red block in the green bowl, but ask me first", "no, don't", "yes")]
    assert [(turn.status, turn.steps) for turn in turns] == [("asked", []), ("answered", []), ("answered", [])]


def test_a_runner_up_that_fits_replaces_a_program_that_does_not(still):
    wrong = 'put("yellow block", inside("green bowl"))'
    talk = agent(still, [(wrong, 0.9)], [(wrong, 0.9), (STACK, 0.05), (PUT, 0.03)], tuned=True)
    result = talk.run("put the red block in the green bowl", dry_run=True)
    assert (result.program, result.foreseen) == (PUT, STEPS)


def test_words_are_not_held_against_a_users_own_tool(still, registries):
    import sayso

    @sayso.tool
    def zz(word: str) -> str:
        """The user's pet name for a thing."""
        return "red block"

    program = 'put(zz("it"), inside("green bowl"))'
    assert agent(still, program).run("put my lucky charm in the green bowl", dry_run=True).foreseen == STEPS


def test_a_dry_run_moves_nothing_and_leaves_nothing_to_confirm(still):
    before, talk = (still.truth(), still.gripper_position()), agent(still, PUT, "confirm(True)")
    result = talk.run("put the red block in the green bowl", dry_run=True)
    assert (result.status, result.program, result.foreseen) == ("answered", PUT, STEPS)
    assert (still.truth(), still.gripper_position()) == before
    assert talk.run("yes").steps == []
    with pytest.raises(BadInput, match="dry run"):
        agent(still, agent="saycan").run("stack the blocks", dry_run=True)


def test_the_command_line_shows_a_dry_run(tmp_path, capsys):
    said = "put the red block in the green bowl"
    assert main(["run", said, "--dry-run", "--perception", "oracle", "--no-clip", "--out", str(tmp_path)]) == 0
    shown = capsys.readouterr().out
    assert all(text in shown for text in (PUT, *STEPS))
    (turn,) = json.loads((tmp_path / "record.json").read_text())["turns"]
    assert (turn["foreseen"], turn["steps"]) == (STEPS, [])


@pytest.mark.parametrize("without", [(), ("check",)])
def test_a_run_is_replayed_with_the_check_only_if_it_was_recorded_with_it(still, without):
    said, settings = "yesterday I put the red block in the green bowl", Settings(perception="oracle")
    first = Episode(still, settings, model=Reader(PUT), without=without)
    old = first.run(said, dry_run=True)
    models = RecordedCalls(first.record(settings.config())).models(settings)
    new = Episode(still, settings, **models).run(said, dry_run=True)
    assert new["foreseen"] == old["foreseen"] == (STEPS if without else [])


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("move it 5 cm to your left", "move it 5 cm to the right"),
        ("push it towards the robot's right", "push it towards the left"),
        ("your right, put it to my left", "your right, put it to my left"),
        ("hold it in your left hand", "hold it in your left hand"),
    ],
)
def test_the_robots_left_is_the_tables_right(said, meant):
    assert in_table_frame(said) == meant


def test_the_encoder_agrees_with_transformers():
    from transformers import DebertaV2Config
    from transformers.models.deberta_v2.modeling_deberta_v2 import DebertaV2Model

    published, tokens = load_file(deberta.base_folder() / "model.safetensors"), torch.arange(500, 530)[None]
    config = DebertaV2Config(
        **{"vocab_size": 600, "hidden_size": 384, "num_hidden_layers": 1, "num_attention_heads": 6},
        **{"intermediate_size": 1536, "relative_attention": True, "position_buckets": 256, "share_att_key": True},
        **{"norm_rel_ebd": "layer_norm", "pos_att_type": ["p2c", "c2p"], "position_biased_input": False},
    )
    theirs = DebertaV2Model(config).eval()
    theirs.load_state_dict({name: published[f"deberta.{name}"][: len(w)] for name, w in theirs.state_dict().items()})
    ours = deberta.Layer(published, 0)(deberta.embed(published, tokens), deberta.distances(published), tokens < 0)
    torch.testing.assert_close(ours, theirs(tokens).last_hidden_state, atol=1e-4, rtol=0)


def test_training_pairs_repeat_and_only_misfits_have_left_overs():
    pairs = list(islice(Pairs(0), 1500))
    assert pairs[:50] == list(islice(Pairs(0), 50))
    assert all(len(pair.labels) == len(pair.text) and not set(pair.text) & set("⟦⟧‹›{}\0") for pair in pairs)
    assert {pair.fits for pair in pairs if LEFT_OVER in pair.labels} == {False}


def test_training_writes_weights_that_load(tmp_path):
    assert main(["train", "check", "--steps", "1", "--out", str(tmp_path)]) == 0
    assert json.loads((tmp_path / "check.json").read_text())["training"]["steps"] == 1
    assert len(Checker(tmp_path).judge("İ" + " x" * 200, [PUT, ""])) == 2
