"""Imports the user's own file or module, so that its tools, skills and predicates register."""

import importlib
import importlib.util
import sys
import traceback
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from ..errors import BadInput
from ..perception.plugins import load_taught

GROUP = "sayso.plugins"


@cache
def load_plugins(plugins: tuple[str, ...]) -> list[Path]:
    """Load those that installed packages offer as entry points, then these. Returns their files."""
    installed = sorted({entry.module for entry in entry_points(group=GROUP)})
    return [Path(file) for plugin in (*installed, *plugins) if (file := _load(plugin))]


def _load(plugin: str) -> str | None:
    if plugin.endswith(".safetensors"):
        load_taught(Path(plugin))
        return plugin
    return import_plugin(plugin).__file__


@cache
def import_plugin(plugin: str) -> ModuleType:
    """Its folder, or for a module the current one, joins the end of the import path and so shadows nothing."""
    path = Path(plugin).resolve()
    is_file = plugin.endswith(".py") or not all(part.isidentifier() for part in plugin.split("."))
    if is_file and not (path.suffix == ".py" and path.is_file()):
        raise BadInput(f"--plugin {plugin}: there is no such Python file.")
    sys.path.append(str(path.parent if is_file else Path.cwd()))
    try:
        return _run_file(path) if is_file else importlib.import_module(plugin)
    except SyntaxError as error:
        raise BadInput(f"--plugin: {error.filename}, line {error.lineno}: {error.msg}.") from None
    except (Exception, SystemExit) as error:
        raise BadInput(f"--plugin: {_place(error) or plugin}: {type(error).__name__}: {error}") from None


def _run_file(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"sayso_plugin_{path.stem}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _place(error: BaseException) -> str | None:
    """The line of the plugin's own file at which it failed."""
    frames = traceback.extract_tb(error.__traceback__)
    plugin = next((frame.filename for frame in frames if frame.name == "<module>"), None)
    return next((f"{plugin}, line {frame.lineno}" for frame in reversed(frames) if frame.filename == plugin), None)
