"""The manual's examples run as they are printed, each page in a folder of its own, and its links lead somewhere."""

import io
import pkgutil
import re
import shlex
import shutil
from pathlib import Path

import pytest

from sayso.cli.arguments import parser
from sayso.cli.main import main
from sayso.evals.judging.expect import check_form
from sayso.evals.suites.catalogue import load_suite
from sayso.sim.scene import load_scene

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# These are only parsed here. They have tests of their own, with stand-ins or at a smaller size.
SERVES_OR_TAKES_MINUTES = {"ui", "mcp", "serve", "train", "teach", "practice", "eval", "compare", "replay"}
READERS_OWN = re.compile(
    r"(openai|anthropic|embedded):|\.(jpg|pth)\b|--(depth|resume|practice)|--(scene|robot) \S+\.yaml"
)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def examples(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def run_line(line, monkeypatch):
    words = shlex.split(line, comments=True)
    if "sayso" not in words or words[0] == "conda":
        return
    before, words = words[: words.index("sayso")], words[words.index("sayso") + 1 :]
    words = words[: words.index("|")] if "|" in words else words
    parser().parse_args(words)
    if words[0] == "eval" and not words[1].endswith(".yaml"):
        assert load_suite(words[1]).tasks
    if words[0] in SERVES_OR_TAKES_MINUTES or READERS_OWN.search(" ".join(words)):
        return
    typed = before[1].replace("\\n", "\n") if before else ""
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
    assert main([*words, "--no-clip"] if words[0] in ("run", "chat") else words) == 0, line


@each_page
def test_the_examples_run(page, tmp_path, monkeypatch, registries):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    for language, text in examples(page):
        if language == "sh":
            for line in text.splitlines():
                run_line(line, monkeypatch)
        elif language == "python":
            code, names = compile(text, page.name, "exec"), {}
            if text.startswith(("import ", "from ")):
                exec(code, names)
                assert "result" not in names or names["result"].status in ("done", "answered")
            elif page.stem == "tasks":
                for line in text.splitlines():
                    check_form(line)
        elif language == "yaml" and text.startswith(("objects:", "tasks:", "- name:")):
            Path("example.yaml").write_text(f"tasks:\n{text}" if text.startswith("-") else text)
            assert (
                load_scene("example.yaml").objects if text.startswith("objects") else load_suite("example.yaml").tasks
            )


@each_page
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], name


@each_page
def test_dotted_names_can_be_imported(page):
    for name in set(re.findall(r"(?<![\w/.])sayso(?:\.\w+)+", page.read_text())) - {"sayso.plugins"}:  # an entry point
        assert pkgutil.resolve_name(name), name


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text()] == []
