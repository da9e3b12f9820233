"""Installed away from the checkout, Sayso runs in a folder whose own modules share its folders' names."""

import json
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run(*command, cwd):
    return subprocess.run([str(part) for part in command], cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_beside_a_users_tools_and_agent(source, tmp_path):
    home, work = tmp_path / "venv", tmp_path / "work"
    venv.create(home)
    python, package = home / "bin" / "python", f"git+{ROOT.as_uri()}"
    # The dependencies are borrowed; a path added so does not bring the editable install with it.
    (next(home.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    (home / "bin" / "monty").symlink_to(Path(sysconfig.get_path("scripts")) / "monty")
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", package, cwd=tmp_path)
        package = next(tmp_path.glob("sayso-*.whl"))
    run(
        python, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--ignore-installed", package, cwd=tmp_path
    )
    work.mkdir()
    for name in ("tools", "agent"):
        (work / f"{name}.py").write_text("raise SystemExit('the wrong module was imported')")

    assert run(python, "-c", "import sayso; print(sayso.__file__)", cwd=work).startswith(str(home))
    printed = run(home / "bin" / "sayso", "run", "put the red block in the blue bowl", "--json", "--no-clip", cwd=work)
    (turn,) = json.loads(printed)["turns"]
    assert turn["status"] == "done"
    assert "blue bowl" in turn["after"]["red block"]["touching"]
