"""Which code, weights and libraries a result came from."""

import hashlib
import platform
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path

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
