"""`sayso tools`: list the tools, skills and predicates, or call one against a scene with no model."""

import ast
from argparse import Namespace
from dataclasses import dataclass

from rich.padding import Padding

from ...errors import BadInput
from ...evals.episode import Episode
from ...evals.tasks import Turn
from ...files import given_one_of
from ...prompts.docstrings import EXAMPLES
from ...runtime.settings import REFERENCE, Settings
from ...sim.simulation import Simulation
from ...skills.library import SKILLS
from ...tools.library import all_tools
from ...world import predicates
from ..advice import advice
from ..display import Narrator, plain, say, terminal

SCENE = "blocks"


@dataclass(frozen=True)
class Entry:
    name: str
    usage: str
    doc: str
    own: bool
    """Whether it is the user's."""


def tools(arguments: Namespace) -> int:
    settings = Settings(model=REFERENCE, perception=arguments.perception, plugins=tuple(arguments.plugins))
    settings.check()
    wanted = arguments.name
    if wanted and "(" in wanted:
        return _call(_program(wanted), settings, arguments.scene or SCENE, arguments.seed)
    if arguments.scene:
        raise BadInput("""To try something on a scene, give a whole call, such as 'count("block")'.""")
    sections, console = _sections(), terminal()
    if wanted:
        _known(wanted)
    for title, entries in sections.items():
        if shown := [entry for entry in entries if wanted in (None, entry.name)]:
            console.print(plain(title, "underline"))
        for entry in shown:
            say(entry.usage, "bold cyan" if entry.own else "bold")
            for line in (entry.doc, *(text for _, text in EXAMPLES.get(entry.name, ()))):
                console.print(Padding.indent(plain(line), 4))
    for note in advice(Settings(plugins=settings.plugins)):
        say(note, "yellow")
    return 0


def _sections() -> dict[str, list[Entry]]:
    return {
        "Tools": [Entry(name, tool.usage, tool.doc, not tool.builtin) for name, tool in all_tools().items()],
        "Skills": [
            Entry(name, f"{name}({', '.join(skill.parameters)})", skill.doc, name in EXAMPLES)
            for name, skill in SKILLS.items()
        ],
        "Predicates": [
            Entry(name, name, _meaning(each), name in predicates.ADDED)
            for name, each in predicates.adjectives().items()
            if each.question or name in predicates.ADDED
        ],
    }


def _meaning(predicate: predicates.Predicate) -> str:
    return f"{predicate.asked_of('thing')} (view: {predicate.view})" if predicate.question else "From measurements."


def _known(name: str) -> str:
    names = dict.fromkeys(entry.name for entries in _sections().values() for entry in entries)
    return given_one_of(name, names, "tool")


def _program(text: str) -> str:
    """The program that makes this one call and tells its value."""
    try:
        call = ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError):
        call = None
    if not isinstance(call, ast.Call):
        raise BadInput(f"""{text[:80]!r} is not one call, such as 'count("block")'. Mind the shell's quotes.""")
    name = _known(ast.unparse(call.func))
    given = [ast.unparse(argument) for argument in (*call.args, *call.keywords)]
    if tool := all_tools().get(name):
        acts = name == "do" or tool.signature.return_annotation is None
        return text.strip() if acts else f"answer({text.strip()})"
    if name in SKILLS:
        return f"do({', '.join([repr(name), *given])})"
    return f"answer(is_so({', '.join([*given, repr(name)])}))"


def _call(program: str, settings: Settings, scene: str, seed: int) -> int:
    narrator = Narrator()
    with Simulation(scene, seed) as simulation:
        turn = Episode(simulation, settings, narrator.event).play(Turn(instruction=program, reference=program))
    if turn["status"] == "failed" and not turn["program"]:
        raise BadInput(turn["reply"].rpartition(" tries: ")[2])
    narrator.end(turn)
    return 0 if turn["status"] in ("done", "answered") else 1
