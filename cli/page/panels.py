"""The HTML of the page's parts. Every text is escaped by the template."""

from base64 import b64encode
from pathlib import Path
from typing import Any

import jinja2

_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
)
_environment.filters["base64"] = lambda data: b64encode(data).decode()
_environment.filters["percent"] = lambda share: f"{100 * share:.1f}%"


def html(panel: str, *arguments: Any) -> str:
    return str(getattr(_environment.get_template("panels.html").module, panel)(*arguments)).strip()
