"""Turns a template file into a prompt. A forgotten variable raises."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from ..errors import BadInput
from ..models.protocol import Prompt

FOLDER = Path(__file__).parent


def render(name: str, folder: Path | None = None, /, **variables: Any) -> Prompt:
    """Fill in `NAME.md`, taken from the user's `folder` if it is there.

    A template may begin with `{% set preamble %}...{% endset %}`: the part that is the same from call to call.
    """
    try:
        module = _environment(folder).get_template(f"{name}.md").make_module(variables)
    except jinja2.TemplateError as error:
        if folder is None:
            raise
        raise BadInput(f"{folder / name}.md: {error}. Its variables are: {', '.join(variables)}.") from None
    return Prompt(name, str(module).lstrip("\n"), getattr(module, "preamble", "").strip())


@cache
def _environment(folder: Path | None) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader([FOLDER] if folder is None else [folder, FOLDER]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
