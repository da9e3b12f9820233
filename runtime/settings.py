"""Checks the shared options, loads what they name, and makes an agent from them."""

from collections.abc import Callable
from importlib.metadata import version
from inspect import signature
from pathlib import Path
from typing import Any

from ..agent.agent import Agent
from ..agent.method import choose_method
from ..errors import BadInput
from ..models.embedded.adapter import folder_of, read_card
from ..models.endpoint import output_limits, request_timeout
from ..models.load import load_model
from ..prompts import templates
from ..robot.loading import load_description
from ..robot.protocol import Robot
from ..sim.simulation import Simulation
from ..tools.library import all_tools
from .options import DECLARED, Options
from .oracle import Oracle
from .plugins import load_plugins
from .provenance import PACKAGE, files_in, hash_files, package_files, versions

REFERENCE = "reference"
"""The `--model` that replies with each task's own program."""
OnEvent = Callable[[dict[str, Any]], object]
_PASSED_TO_AGENT = DECLARED.keys() & signature(Agent).parameters.keys() - {"robot", "perception"}
"""For those two, the options are names and `Agent` takes the things themselves."""


class Settings(Options):
    def check(self) -> None:
        """Import the plugins and find what is wrong, without loading a model."""
        method = choose_method(self.agent, self.without)
        if self.model == REFERENCE and not method.goals:
            raise BadInput(f"--model {REFERENCE} replies with programs, and --agent {self.agent} uses none.")
        if self.prompts:
            templates.check(self.prompts)
        if adapter := folder_of(self.model):
            read_card(adapter)
        robot = load_description(self.robot)
        if self.practice:
            from ..skills.tuning.practice import read_log

            read_log(self.practice, robot.name)
        load_plugins(self.plugins)
        all_tools()

    def check_simulated(self) -> None:
        """For whatever sets up scenes of its own, and must never move a real arm."""
        self.check()
        if load_description(self.robot).rosbridge:
            raise BadInput(f"--robot {self.robot} connects to a real arm. Give a robot file with no `rosbridge`.")

    def check_conversational(self) -> None:
        """For whatever takes its instructions from a person, and not from tasks."""
        if self.model == REFERENCE:
            raise BadInput(f"--model {REFERENCE} is for `sayso eval`, whose tasks have reference programs.")

    def load(self) -> None:
        """Load every model, once in each process, so that no turn's time includes it."""
        self.check()
        if self.model != REFERENCE:
            load_model(self.model, self.base_url)
            if (method := choose_method(self.agent, self.without)).goals and method.check:
                from ..models.embedded.check import load_checker

                load_checker()
        if self.perception == "camera" and self.vlm != "embedded":
            load_model(self.vlm, self.base_url)
        self.load_vision()

    def load_vision(self) -> None:
        """Load the networks that camera perception runs in this process."""
        if self.perception == "camera":
            from ..perception.camera import preload

            if self.sam:
                from ..models.embedded.sam import use_checkpoint

                use_checkpoint(self.sam)
            preload()

    def make_agent(self, robot: Robot, on_event: OnEvent | None = None, **options: Any) -> Agent:
        """`options` go to `Agent`, in place of what the settings say."""
        chosen: dict[str, Any] = {name: getattr(self, name) for name in _PASSED_TO_AGENT} | {"on_event": on_event}
        if isinstance(robot, Simulation):
            chosen |= {"seed": robot.seed, "perception": Oracle(robot) if self.perception == "oracle" else None}
        elif self.perception == "oracle":
            raise BadInput("--perception oracle is simulator truth, which this robot does not give. Use camera.")
        return Agent(robot, **chosen | options)

    def config(self) -> dict[str, Any]:
        """Everything that can change a result, as JSON. The cache cannot."""
        options = {name: getattr(self, name) for name in DECLARED if name != "cache"}
        folders = [PACKAGE / "prompts", *([self.prompts] if self.prompts else [])]
        prompts = {str(path.relative_to(folder)): path for folder in folders for path in files_in(folder, "*.md")}
        weights, adapter = files_in(PACKAGE / "models" / "weights"), folder_of(self.model)
        learned = sorted(adapter.glob("*.safetensors")) if adapter else []
        learned += sorted(self.practice.glob("practice.json")) if self.practice else []
        robot = [Path(self.robot), load_description(self.robot).urdf] if Path(self.robot).is_file() else []
        limits = output_limits([self.model, self.vlm], self.base_url)
        return options | {
            "without": sorted(set(self.without)),
            **{name: str(value) for name, value in options.items() if isinstance(value, Path)},
            "plugins": list(self.plugins),
            "max_output_tokens": limits,
            "timeouts": {"request": request_timeout()} if limits else {},
            "version": version("sayso"),
            "versions": versions(),
            "hashes": {
                "prompts": hash_files(prompts.values()),
                "weights": hash_files([*weights, *learned]),
                "plugins": hash_files(load_plugins(self.plugins)),
                "sources": hash_files(path for path in package_files() if path.suffix != ".md" and path not in weights),
                "robot files": hash_files(robot),
            },
            "templates": {name: hash_files([path]) for name, path in prompts.items()},
        }
