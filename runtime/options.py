"""The options that every command which runs the agent shares. The command line and the records are derived from these.

It imports nothing slow, since `sayso --help` reads it.
"""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from ..agent.limits import MAX_CALLS, MAX_STEPS

MODELS = "embedded (default), embedded:DIR, hf:NAME_OR_FOLDER, openai:NAME or anthropic:NAME"


def option(default: Any, metavar: str | None, help: str, kind: type = str, **more: Any) -> Any:
    """`kind` is str, int (1 or more), Path, bool, or tuple for an option that may be repeated.

    `more` may have `flag` if it is not the field's name, `choices`, and `runs_code` if its file can.
    """
    return field(default=default, metadata={"metavar": metavar, "help": help, "kind": kind} | more)


@dataclass(frozen=True)
class Options:
    """A field with the name of a parameter of `Agent` is passed to it."""

    model: str = option("embedded", "MODEL", f"the language model: {MODELS}")
    vlm: str = option("embedded", "MODEL", "the vision model, in the same forms")
    base_url: str | None = option(None, "URL", "another server for openai: and anthropic: models")
    agent: str = option("full", "NAME", "full (default), saycan, code, belief or moka")
    without: tuple[str, ...] = option((), "PART", "affordances, belief, check, marks, planner or refinement", tuple)
    perception: str = option("camera", None, "oracle is simulator truth", choices=("camera", "oracle"))
    robot: str = option("panda", "NAME_OR_FILE", "panda (default), xarm6, or a robot file")
    rough: bool = option(False, None, "simulate worse cameras, dim light and grasps that slip", bool)
    prompts: Path | None = option(None, "DIR", "templates that replace the shipped ones", Path, runs_code=True)
    plugins: tuple[str, ...] = option(
        (), "FILE_OR_MODULE", "your own tools, skills, predicates or kinds", tuple, flag="--plugin", runs_code=True
    )
    practice: Path | None = option(None, "DIR", "use what `sayso practice` has learned there", Path)
    examples: Path | None = option(None, "DIR", "keep a hosted --vlm's successful marks there, to show it later", Path)
    sam: Path | None = option(
        None, "FILE.pth", "one of Meta's checkpoints; needs the segment-anything extra", Path, runs_code=True
    )
    max_steps: int = option(MAX_STEPS, "N", "control calls in one turn", int)
    max_calls: int = option(MAX_CALLS, "N", "model calls in one turn", int)
    max_tokens: int | None = option(None, "N", "tokens in one turn", int)
    cache: Path | None = option(None, "DIR", "keep and reuse model replies, in DIR or in the user's cache folder", Path)

    @classmethod
    def of(cls, config: dict[str, Any]) -> Self:
        """From a record's `config` or the parsed command line. None stands for the default; other keys are ignored."""
        given = {name: config[name] for name in DECLARED if config.get(name) is not None}
        kinds = {name: kind for name in given if (kind := DECLARED[name]["kind"]) in (Path, tuple)}
        given.update((name, kind(given[name])) for name, kind in kinds.items())
        return cls(**given)

    def code_options(self, unless: "Options | None" = None) -> list[str]:
        """The words of a command line that give the `CODE_OPTIONS`, but for those that `unless` has."""
        words: list[str] = []
        for name in CODE_OPTIONS:
            if (value := getattr(self, name)) and not (unless and getattr(unless, name)):
                values = value if isinstance(value, tuple) else [value]
                words += [word for each in values for word in (DECLARED[name]["flag"], str(each))]
        return words


DECLARED: dict[str, dict[str, Any]] = {
    each.name: {"flag": f"--{each.name.replace('_', '-')}", "default": each.default, **each.metadata}
    for each in fields(Options)
}
CODE_OPTIONS = sorted(name for name, each in DECLARED.items() if each.get("runs_code"))
"""The fields whose files can run code. They are never taken from a record or a journal."""
