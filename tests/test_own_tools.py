import json
from pathlib import Path

import pytest
import torch

from sayso.cli.advice import advice
from sayso.cli.main import main
from sayso.learning.shipped import language
from sayso.learning.shipped.adapter.fine_tuning import OwnLines
from sayso.learning.text.own import own_lines
from sayso.models.embedded.adapter import ADAPTER, CARD
from sayso.models.load import load_model
from sayso.prompts.docstrings import EXAMPLES
from sayso.prompts.templates import render
from sayso.runtime.settings import Settings

TOOL = str(Path(__file__).parent.parent / "examples" / "tool.py")
SCENE = "objects: [{kind: block, color: red, size: [0.04, 0.05, 0.04]}, {kind: bowl, color: blue}]"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, registries):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scene.yaml").write_text(SCENE)
    EXAMPLES.clear()
    return tmp_path


def test_the_listing_has_tools_skills_and_predicates_and_says_what_is_untaught(capsys):
    assert main(["tools", "--plugin", TOOL]) == 0
    shown = capsys.readouterr().out
    for text in ("footprint(thing: Thing)", "place(thing, spot)", "Is the thing empty", f"language --plugin {TOOL}"):
        assert text in shown


@pytest.mark.parametrize(
    ("call", "status", "text"),
    [
        ('footprint("red block")', 0, "20"),
        ('put("red block", inside("bowl"))', 0, 'place("red block", inside("blue bowl"))'),
        ('empty("bowl")', 0, "Yes"),
        ('footprint("apple")', 1, "apple"),
        ('footprint("red block", 2)', 2, "too many positional"),
        ('footprnt("red block")', 2, "Did you mean 'footprint'"),
        ("footprint(red block)", 2, "not one call"),
        ("footprint", 2, "give a whole call"),
    ],
)
def test_a_call_is_made_against_a_scene(call, status, text, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    assert main(["tools", call, "--scene", "scene.yaml", "--plugin", TOOL]) == status
    assert text in "".join(capsys.readouterr())


def test_a_lesson_draws_most_what_the_model_gets_wrong():

    lines = own_lines([("", 'zork the cup => do("zork", "cup")'), ("", 'blip the cup => do("blip", "cup")')], [])
    examples, programs = OwnLines(lines, "0"), []
    for number, (_, program) in zip(range(300), examples, strict=False):
        programs.append(program)
        examples.mark(torch.tensor([number]), torch.tensor([5.0 * ("zork" in program)]))
    wrong, right = ([program for program in programs if verb in program] for verb in ("zork", "blip"))
    assert len(wrong) > 4 * len(right) > 0
    assert len(set(wrong)) > 20
    assert len(programs) - len(wrong) - len(right) > 50


def test_one_command_makes_weights_that_know_of_the_tool(folder, monkeypatch, capsys):
    monkeypatch.setattr(language, "FINE_TUNING", language.Recipe(rows=1, rate=1e-4, held=1, frozen=26))
    assert main(["train", "language", "--plugin", TOOL, "--out", "mine", "--steps", "1"]) == 0
    assert "--model embedded:mine" in capsys.readouterr().out
    assert json.loads((folder / "mine" / CARD).read_text())["tools"] == ["footprint"]
    assert advice(Settings(model="embedded:mine", plugins=(TOOL,))) == []
    model = load_model(f"embedded:{folder / 'mine'}")
    assert model.write(render("tuned/interpret", instruction="pick up the cup")).text == 'pick("cup")'

    weights = (folder / "mine" / ADAPTER).read_bytes()
    assert main(["train", "language", "--plugin", TOOL, "--out", "mine"]) == 2
    assert (folder / "mine" / ADAPTER).read_bytes() == weights


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["train", "language", "--examples", "absent.txt"], "Cannot read examples from absent.txt"),
        (["train", "language", "--examples", "scene.yaml"], "scene.yaml:1: write a sentence"),
        (["train", "language", "--plugin", "bare.py"], "no examples to learn"),
        (["train", "language", "--plugin", TOOL, "--fresh"], "--fresh"),
        (["run", "stack the blocks", "--model", "embedded:nowhere"], "nowhere lacks language.safetensors"),
    ],
)
def test_bad_input_is_refused_before_training(words, message, folder, capsys):
    (folder / "bare.py").write_text('import sayso\n@sayso.tool\ndef one() -> int:\n    """One."""\n    return 1')
    assert main(words) == 2
    assert message in capsys.readouterr().err
