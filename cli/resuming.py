"""Keeps a run's settings beside its journal, for `sayso run --resume`."""

import shlex
from dataclasses import asdict, replace
from pathlib import Path

from pydantic import TypeAdapter

from ..errors import BadInput
from ..runtime.settings import Settings
from ..runtime.store import new_folder, write_json

JOURNAL, SETTINGS = "journal", "settings.json"


def resumable_folder(out: Path | None, chosen: Settings) -> Path:
    """A new run's folder. Its settings hold absolute paths, so that it can be resumed from any directory."""

    def absolute(name: str) -> str:
        return str(Path(name).resolve()) if Path(name).is_file() else name

    kept = {name: str(value.resolve()) if isinstance(value, Path) else value for name, value in asdict(chosen).items()}
    kept |= {"robot": absolute(chosen.robot), "plugins": [absolute(plugin) for plugin in chosen.plugins]}
    folder = new_folder(out)
    (folder / JOURNAL).mkdir()
    write_json(folder / JOURNAL / SETTINGS, kept)
    return folder


def resuming_command(folder: Path, chosen: Settings) -> str:
    return shlex.join(["sayso", "run", "--resume", str(folder), *chosen.code_options()])


def saved_settings(folder: Path, given: Settings) -> Settings:
    """The run's settings, but for those in which `given` differs from the defaults. Only `given` may name code."""
    path = folder / JOURNAL / SETTINGS
    if not path.is_file():
        raise BadInput(
            f"{folder} holds no journal. Only `sayso run` on a robot outside the process keeps one (a real arm, or "
            "`sayso serve`): a local simulation ends with its process, so give the command again."
        )
    try:
        saved = TypeAdapter(Settings).validate_json(path.read_bytes())
    except ValueError:
        raise BadInput(f"{path} is damaged.") from None
    if saved.code_options(unless=given):
        command = resuming_command(folder, saved)
        raise BadInput(f"That run used code which only the command line may name. If you trust it, give: {command}")
    defaults = asdict(Settings())
    return replace(saved, **{name: value for name, value in asdict(given).items() if value != defaults[name]})
