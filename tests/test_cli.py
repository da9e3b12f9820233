import io
import json
import subprocess
import sys

import pytest
from PIL import Image
from standin import Http, StandIn

from sayso.cli.main import main

SCENE = "objects: [{kind: block, color: red, at: [-0.1, 0]}, {kind: bowl, color: blue, at: [0.12, 0]}]"
COMMAND = "put the red block in the blue bowl"
PLUGIN = '''
import sayso

print("noise from a plugin")


@sayso.tool
def lucky() -> int:
    """A lucky number."""
    return 41
'''


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "scene.yaml").write_text(SCENE)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def server():
    with StandIn() as server:
        server.write = lambda request: 'put("red block", inside("blue bowl"))'
        server.weight = lambda request, option: 50 if "red block" in option else 1
        yield server


def hosted(server):
    return ["--model", "openai:m", "--base-url", server.url, "--perception", "oracle", "--without", "affordances"]


def test_an_unquoted_instruction_is_told_to_be_quoted(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["run", "stack", "the", "blocks"])
    assert "the blocks. Text of several words needs quotes" in capsys.readouterr().err


def test_help_imports_nothing_heavy():
    code = "import sys; from sayso.cli.main import parser; parser().format_help(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "torch", "pybullet", "pydantic", "rich"} & set(loaded)


def test_run_shows_each_step_and_saves_the_run(server, folder, capsys):
    assert main(["run", COMMAND, "--scene", "scene.yaml", *hosted(server)]) == 0
    shown = capsys.readouterr().out
    assert all(
        part in shown for part in ('pick("red block")', "language", "affordance", "product", "(done, ", "Oracle")
    )
    (saved,) = (folder / "runs").iterdir()
    assert json.loads((saved / "record.json").read_text())["success"] is None
    with Image.open(saved / "clip.gif") as clip:
        assert clip.n_frames > 5
    assert "data:image/gif;base64," in (saved / "report.html").read_text()


def test_json_is_alone_on_stdout_beside_a_users_own_modules(server, folder):
    (folder / "tools.py").write_text(PLUGIN)
    (folder / "agent.py").write_text("raise SystemExit('the user\\'s agent.py was imported')")
    server.write = lambda request: "answer(lucky() + 1)"
    words = ["run", "what is lucky?", "--json", "--no-clip", "--plugin", "tools.py", *hosted(server)]
    ran = subprocess.run([sys.executable, "-m", "sayso.cli", *words], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    (turn,) = json.loads(ran.stdout)["turns"]
    assert turn["status"] == "answered" and "42" in turn["reply"]
    assert "noise from a plugin" in ran.stderr


def test_a_refusal_exits_1_and_an_outage_3_and_both_are_saved(server, folder):
    server.write = lambda request: "decline()"
    assert main(["run", "sing", "--no-clip", "--out", "refused", *hosted(server)]) == 1
    server.intercept = lambda request: Http(401)
    assert main(["run", COMMAND, "--no-clip", "--out", "outage", *hosted(server)]) == 3
    records = [json.loads((folder / name / "record.json").read_text()) for name in ("refused", "outage")]
    assert [record["turns"][0]["status"] for record in records] == ["refused", "error"]


def test_an_outage_in_an_evaluation_is_an_error_that_can_be_retried(server, folder):
    task = {"name": "a", "instruction": "how many?", "expect": 'mentions("4", "four")'}
    (folder / "tasks.json").write_text(json.dumps({"tasks": [task]}))
    words = ["eval", "tasks.json", "--out", "out", "--no-cache", *hosted(server)]
    server.intercept = lambda request: Http(401)
    assert main(words) == 3
    assert json.loads((folder / "out/episodes.jsonl").read_text())["success"] is None
    server.intercept, server.write = lambda request: None, lambda request: 'answer(count("block"))'
    assert main([*words, "--retry-errors"]) == 0
    assert json.loads((folder / "out/episodes.jsonl").read_text())["success"] is True


def test_chat_reads_piped_lines_as_one_conversation(server, monkeypatch, capsys):
    server.write = lambda request: "answer(color(it()))" if "its color" in request.text else 'pick("red block")'
    lines = f"pick up the red block\n\n{'x' * 3000}\ntell me its color [/b]\nquit\nnever read\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    assert main(["chat", "--json", "--no-clip", "--scene", "scene.yaml", *hosted(server)]) == 0
    out, err = capsys.readouterr()
    picked, told = json.loads(out)["turns"]
    assert picked["after"]["red block"]["held"] and "red" in told["reply"]
    assert "the limit is" in err and "[/b]" in err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["run", " "], "instruction is empty"),
        (["run", COMMAND, "--scene", "nowhere"], "blocks, bulky, cups, drawer, kitchen"),
        (["run", COMMAND, "--agent", "ful"], "Did you mean 'full'"),
        (["run", COMMAND, "--model", "gpt"], "openai:NAME"),
        (["run", COMMAND, "--out", "."], "already in use"),
        (["run", COMMAND, "--out", "scene.yaml/out"], "not a folder"),
        (["run", COMMAND, "--prompts", "nowhere"], "no such folder"),
        (["eval", "scene.yaml"], "unknown key 'objects'"),
        (["report", "."], "holds no"),
        (["tools", "--plugin", "broken.py"], "broken.py, line 2: JSONDecodeError"),
        (["tools", "--plugin", "unfinished.py"], "unfinished.py, line 1"),
        (["tools", "--plugin", "no_such_module"], "No module named"),
        (["tools", "stak"], "Did you mean 'stack'"),
        (["scenes", "blocks", "--out", "scene.yaml"], "does not exist yet"),
    ],
)
def test_bad_input_exits_2_and_saves_nothing(words, message, folder, capsys):
    (folder / "broken.py").write_text("import json\njson.loads('{')")
    (folder / "unfinished.py").write_text("def f(")
    assert main(words) == 2
    assert message in capsys.readouterr().err
    assert not (folder / "runs").exists()


def test_listings(folder, capsys):
    assert main(["scenes"]) == main(["tools"]) == main(["scenes", "scene.yaml", "--out", "scene.png"]) == 0
    shown = capsys.readouterr().out
    assert "kitchen" in shown and "stack(things" in shown
    with Image.open(folder / "scene.png") as picture:
        assert len(picture.getcolors(10**6)) > 100
