"""Which code, weights and libraries a result came from, and how two configurations differ."""

import hashlib
import platform
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parent.parent
LIBRARIES = (
    "numpy",
    "scipy",
    "pillow",
    "opencv-python-headless",
    "pybullet",
    "torch",
    "transformers",
    "tokenizers",
    "jinja2",
    "langgraph",
    "pydantic",
    "pydantic-monty",
    "up-fast-downward",
    "openai",
    "anthropic",
)


def versions() -> dict[str, str]:
    found = {name: each.version for name in LIBRARIES for each in distributions(name=name)}
    return {"python": platform.python_version()} | found


def differences(was: dict[str, Any], now: dict[str, Any]) -> list[str]:
    """How two configurations differ, in words."""
    changes = []
    for key in (key for key in was if key in now and was[key] != now[key]):
        old, new = was[key], now[key]
        if key == "hashes":
            changes += [f"the {name} have changed" for name in old if old[name] != new.get(name, old[name])]
        elif key == "templates":
            changes += [f"the prompt {name} differs" for name in old | new if old.get(name) != new.get(name)]
        elif key == "versions":
            changes += differences(old, new)
        elif key not in ("planned", "timeouts"):
            changes.append(f"{key} was {old}, now {new}")
    return changes


def package_files() -> list[Path]:
    """Everything that is installed: code, prompts, weights, scenes and robots."""
    folders = sorted(path.parent for path in PACKAGE.glob("*/__init__.py"))
    return [*sorted(PACKAGE.glob("*.py")), *(path for folder in folders for path in files_in(folder))]


def files_in(folder: Path, pattern: str = "*") -> list[Path]:
    return sorted(path for path in folder.rglob(pattern) if path.is_file() and "__pycache__" not in path.parts)


def hash_files(paths: Iterable[Path]) -> str:
    return digest(b"".join(hashlib.sha256(path.read_bytes()).digest() for path in paths))


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
