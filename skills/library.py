"""The registry of skills. The planner's domain, the prompts, the sandbox and the MCP tools are made from it."""

from importlib import import_module

from .skill import Skill

_FILES = (
    "pick",
    "place",
    "push",
    "turn",
    "reach",
    "look",
    "drawer",
    "lid",
    "weigh",
    "use",
)
"""The files of this folder that declare the built-in skills, in the order in which prompts list them."""

SKILLS: dict[str, Skill] = {
    value.name: value
    for file in _FILES
    for value in vars(import_module(f".{file}", __package__)).values()
    if isinstance(value, Skill)
}
USERS: dict[str, Skill] = {}
"""Those among them that `sayso.skill` has added."""
PARAMETER_SPACES = {subject: space for skill in SKILLS.values() for subject, space in skill.tunable.items()}
"""What practice can tune, by the name of a skill or a job's verb."""


def step_skills() -> dict[str, Skill]:
    """Those that a model's own step program may call: the ones that rearrange the table, and the user's."""
    return {name: skill for name, skill in SKILLS.items() if skill.rearranges} | USERS
