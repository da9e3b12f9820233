"""The options that every command which runs the agent shares, and the making of an agent from them."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..agent.agent import MAX_CALLS, MAX_STEPS, Agent
from ..agent.method import choose_method
from ..errors import BadInput
from ..models.load import load_model
from ..robot.protocol import Robot
from ..sim.simulation import Simulation
from ..tools.library import all_tools
from .oracle import Oracle
from .plugins import import_plugin

REFERENCE = "reference"
PACKAGE = Path(__file__).parent.parent
OnEvent = Callable[[dict[str, Any]], object]
_AGENTS = ("model", "vlm", "base_url", "agent", "without", "prompts", "max_steps", "max_calls", "max_tokens", "cache")


@dataclass(frozen=True)
class Settings:
    model: str = "embedded"
    vlm: str = "embedded"
    base_url: str | None = None
    agent: str = "full"
    without: tuple[str, ...] = ()
    perception: str = "camera"
    robot: str = "panda"
    prompts: Path | None = None
    plugins: tuple[str, ...] = ()
    max_steps: int = MAX_STEPS
    max_calls: int = MAX_CALLS
    max_tokens: int | None = None
    cache: Path | None = None

    def check(self) -> None:
        """Import the plugins and find what is wrong, without loading a model."""
        method = choose_method(self.agent, self.without)
        if self.model == REFERENCE and not method.goals:
            raise BadInput(f"--model {REFERENCE} replies with programs, and --agent {self.agent} uses none.")
        if self.prompts and not self.prompts.is_dir():
            raise BadInput(f"{self.prompts}: there is no such folder of prompts.")
        for plugin in self.plugins:
            import_plugin(plugin)
        all_tools()

    def load(self) -> None:
        """Load every model, once in each process, so that no turn's time includes it."""
        self.check()
        if self.model != REFERENCE:
            load_model(self.model, self.base_url)
        if self.perception == "camera":
            from ..perception.camera import preload

            if self.vlm != "embedded":
                load_model(self.vlm, self.base_url)
            preload()

    def make_agent(self, robot: Robot, on_event: OnEvent | None = None, **options: Any) -> Agent:
        """`options` go to `Agent`, in place of what the settings say."""
        chosen = {name: getattr(self, name) for name in _AGENTS} | {"on_event": on_event}
        if isinstance(robot, Simulation):
            chosen |= {"seed": robot.seed, "perception": Oracle(robot) if self.perception == "oracle" else None}
        elif self.perception == "oracle":
            raise BadInput("--perception oracle is simulator truth, which this robot does not give. Use camera.")
        return Agent(robot, **chosen | options)

    def config(self) -> dict[str, Any]:
        """Everything that can change a result, as JSON. The cache cannot."""
        options = {name: value for name, value in asdict(self).items() if name != "cache"}
        folders = [PACKAGE / "prompts", *([self.prompts] if self.prompts else [])]
        sources = [file for plugin in self.plugins if (file := import_plugin(plugin).__file__)]
        return options | {
            "without": sorted(set(self.without)),
            "prompts": self.prompts and str(self.prompts),
            "plugins": list(self.plugins),
            "version": version("sayso"),
            "hashes": {
                "prompts": _hash(path for folder in folders for path in sorted(folder.rglob("*.md"))),
                "weights": _hash(sorted((PACKAGE / "models" / "weights").glob("*.safetensors"))),
                "plugins": _hash(map(Path, sources)),
            },
        }


def _hash(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(path.read_bytes()).digest() for path in paths)).hexdigest()[:12]
