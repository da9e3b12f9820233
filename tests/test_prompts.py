import json
import shlex
from pathlib import Path

import pytest

from sayso.cli.advice import advice
from sayso.cli.main import main
from sayso.errors import BadInput
from sayso.prompts import templates
from sayso.runtime.settings import Settings

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "mine"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def test_an_export_passes_the_check_and_changes_nothing(folder, capsys):
    assert main(["prompts", "--export", "mine"]) == 0
    assert sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.md")) == templates.files()
    assert main(["prompts", "--prompts", "mine"]) == 0
    assert "(yours)" not in capsys.readouterr().out
    assert not any("wording" in note or "read only" in note for note in advice(Settings(prompts=folder)))


def test_an_export_overwrites_nothing(folder):
    write(folder, {"parts/scene.md": "edited"})
    assert main(["prompts", "interpret", "--export", "mine"]) == 2
    assert [path.read_text() for path in folder.rglob("*.md")] == ["edited"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"interpet.md": ""}, "Did you mean 'interpret.md'"),
        ({"interpret.txt": ""}, "Did you mean 'interpret.md'"),
        ({"tuned/step.md": ""}, "unknown template 'tuned/step.md'"),
        ({"weigh.md": "\n{% if false %}{{ histroy }}{% endif %}"}, "weigh.md, line 2: .*Did you mean 'history'"),
        ({"parts/frame.md": "{{ summary }}"}, "frame.md, line 1: unknown variable 'summary'"),
        ({"tuned/interpret.md": "{{ things }}"}, "Choose from: instruction"),
        ({"step.md": "\n\n{% if %}"}, "step.md, line 3"),
        ({"step.md": "{{ obstacle | shout }}"}, "shout"),
        ({"step.md": '{% include "parts/scenes.md" %}'}, "includes parts/scenes.md, which is not there"),
        ({"step.md": '{% include "step.md" %}'}, "includes itself"),
        ({"step.md": b"\xff\xfe"}, "not UTF-8"),
    ],
)
def test_a_mistake_is_found_before_anything_runs(folder, files, message):
    with pytest.raises(BadInput, match=message):
        templates.check(write(folder, files))


def test_a_template_may_have_parts_and_variables_of_its_own(folder):
    own = '{% set tone = "Kindly" %}{% include "parts/own.md" %}'
    templates.check(write(folder, {"interpret.md": own, "parts/own.md": "{{ tone }} {{ instruction }}", ".keep": ""}))
    assert templates.render("interpret", folder, instruction="wait").text == "Kindly wait"


@pytest.mark.parametrize("name", templates.names())
def test_every_prompt_is_rendered_for_a_scene_with_the_users_wording(name, folder, capsys):
    write(folder, {f"{name}.md": templates.sources(f"{name}.md")[f"{name}.md"] + "\nMy own words."})
    assert main(["prompts", name, "--scene", "blocks", "--prompts", "mine"]) == 0
    shown = capsys.readouterr().out
    assert "My own words." in shown
    assert "{{" not in shown


def test_a_rendered_prompt_has_the_scene_and_the_instruction(capsys):
    assert main(["prompts", "interpret", "--scene", "kitchen", "--instruction", "tidy <b>up</b>"]) == 0
    scene = capsys.readouterr().out.partition("On the table:")[2]
    assert "apple" in scene
    assert "The user says: tidy <b>up</b>" in scene


def test_changing_a_prompt_says_what_the_embedded_model_makes_of_it(folder):
    write(folder, {"tuned/interpret.md": "Do: {{ instruction }}", "parts/frame.md": "A robot."})
    notes = " ".join(advice(Settings(prompts=folder)))
    assert "trained on another wording of tuned/interpret," in notes
    assert f"sayso train language --prompts {folder}" in notes
    assert "and not function, interpret," in notes
    assert advice(Settings(prompts=folder, model="openai:any")) == []


def test_the_example_compares_two_wordings(capsys):
    script = (EXAMPLES / "prompts" / "compare.sh").read_text().replace("$here", str(EXAMPLES / "prompts"))
    commands = [shlex.split(line)[1:] for line in script.splitlines() if line.startswith("sayso ")]
    assert [main(command) for command in commands] == [0, 0, 0]
    shipped, reworded = (
        [json.loads(line) for line in Path(name, "episodes.jsonl").read_text().splitlines()]
        for name in ("shipped", "reworded")
    )
    assert all(record["success"] for record in shipped)
    assert all("step by step" in record["turns"][0]["calls"][0]["prompt"] for record in reworded)
    assert "trained on another wording" in capsys.readouterr().err
