"""Turns a template file into a prompt, and checks a user's folder of them. A forgotten variable raises."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import meta, nodes

from ..errors import BadInput
from ..files import one_of
from ..models.protocol import Prompt

FOLDER = Path(__file__).parent
PARTS, TUNED = "parts/", "tuned/"


def render(name: str, folder: Path | None = None, /, **variables: Any) -> Prompt:
    """Fill in `NAME.md`, taken from the user's `folder` if it is there.

    A template may begin with `{% set preamble %}...{% endset %}`: the part that is the same from call to call.
    """
    try:
        module = _environment(folder).get_template(f"{name}.md").make_module(variables)
    except (jinja2.TemplateError, TypeError, ArithmeticError) as error:
        if folder is None:
            raise
        raise BadInput(f"{folder / name}.md: {error}. Its variables are: {', '.join(variables)}.") from None
    return Prompt(name, str(module).lstrip("\n"), getattr(module, "preamble", "").strip())


def files() -> list[str]:
    """Every shipped template, parts included."""
    return _environment(None).list_templates(["md"])


def names() -> list[str]:
    """The prompts: the templates that are not parts of others."""
    return [file.removesuffix(".md") for file in files() if not file.startswith(PARTS)]


def sources(file: str, folder: Path | None = None) -> dict[str, str]:
    """The text of a template and of all that it includes."""
    found: dict[str, str] = {}

    def visit(file: str, above: tuple[str, ...]) -> None:
        if file in above:
            raise BadInput(f"{_path(file, folder)} includes itself.")
        if not (path := _path(file, folder)).is_file() or ".." in Path(file).parts or Path(file).is_absolute():
            parts = ", ".join(each for each in files() if each.startswith(PARTS))
            raise BadInput(f"{_path(above[-1], folder)} includes {file}, which is not there. Sayso's are {parts}.")
        try:
            found[file] = path.read_text(encoding="utf-8-sig")
            _undeclared(found[file])
        except UnicodeDecodeError:
            raise BadInput(f"{path}: not UTF-8 text.") from None
        except jinja2.TemplateSyntaxError as error:
            raise BadInput(f"{path}, line {error.lineno}: {error.message}") from None
        for included in filter(None, meta.find_referenced_templates(_parsed(found[file]))):
            visit(included, (*above, file))

    visit(file, ())
    return found


def variables(name: str) -> list[str]:
    """What a template of that name may use."""
    return sorted(set().union(*map(_undeclared, sources(f"{name}.md").values())))


def fingerprint(name: str, folder: Path | None = None) -> str:
    """Changes when the prompt's wording does."""
    return hashlib.sha256("\0".join(sources(f"{name}.md", folder).values()).encode()).hexdigest()[:12]


def check(folder: Path) -> None:
    """Raises `BadInput` with every misspelt variable, or a file that replaces nothing, or a fault of syntax."""
    if not folder.is_dir():
        raise BadInput(f"{folder}: there is no such folder of prompts.")
    used, faults = set(), []
    for name in names():
        texts = sources(f"{name}.md", folder)
        used |= texts.keys()
        faults += _misspelt(texts, variables(name), folder)
    for path in folder.rglob("*"):
        file = path.relative_to(folder)
        ignored = any(part.startswith(".") for part in file.parts) or path.name.endswith("~") or path.is_dir()
        if not ignored and file.as_posix() not in used and (fault := _unknown(file.as_posix(), files(), "template")):
            faults.append(f"{folder}: {fault}")
            break
    if faults:
        raise BadInput("\n".join(dict.fromkeys(faults)))


def _misspelt(texts: dict[str, str], given: list[str], folder: Path) -> list[str]:
    words = {file: list(_parsed(text).find_all(nodes.Name)) for file, text in texts.items()}
    faults = []
    for file, text in texts.items():
        # A part sees what the template that includes it has set.
        set_elsewhere = {word.name for other in texts.keys() - {file} for word in words[other] if word.ctx != "load"}
        strange = _undeclared(text) - set_elsewhere
        for word in words[file]:
            if word.name in strange and (fault := _unknown(word.name, given, "variable")):
                faults.append(f"{_path(file, folder)}, line {word.lineno}: {fault}")
    return faults


def _unknown(word: str, choices: list[str], what: str) -> str:
    try:
        one_of(word, choices, what)
    except ValueError as error:
        return f"{error}."
    return ""


def _path(file: str, folder: Path | None) -> Path:
    return folder / file if folder and (folder / file).is_file() else FOLDER / file


@cache
def _parsed(text: str) -> nodes.Template:
    return _environment(None).parse(text)


@cache
def _undeclared(text: str) -> frozenset[str]:
    return frozenset(meta.find_undeclared_variables(_parsed(text)))


@cache
def _environment(folder: Path | None) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader([FOLDER] if folder is None else [folder, FOLDER], encoding="utf-8-sig"),
        undefined=jinja2.StrictUndefined,
        cache_size=-1 if folder is None else 0,  # A kept template would hide a file that the user has since added.
        trim_blocks=True,
        lstrip_blocks=True,
    )
