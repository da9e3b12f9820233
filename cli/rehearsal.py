"""Runs the agent's own code as far as a prompt, so that what `sayso prompts` shows is what would be sent."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ..agent.prompting.tuned import interpret_prompt
from ..errors import BadInput, Unreachable
from ..models.load import load_model
from ..models.protocol import Prompt, Reply, Scores, Vocabulary
from ..perception.marks.choice import Subtask, Unsure
from ..perception.marks.hosted import HostedChooser
from ..perception.marks.masks import mask_of
from ..perception.marks.points import mark
from ..perception.predicates.evaluator import PredicateEvaluator
from ..prompts import templates
from ..runtime.oracle import Oracle
from ..runtime.settings import Settings
from ..sim.simulation import Simulation
from ..world.belief import Belief

INSTRUCTION, PROGRAM = "pick something up", 'pick(a("thing"))'
UNDEFINED = 'carry_out(every("thing"))'
"""A program that calls a function which the model must then write."""


class _Listener:
    """Stands in for the model until the wanted prompt comes, and then ends the turn."""

    name = "listener"
    reads = False

    def __init__(self, wanted: str, instruction: str, program: str | None) -> None:
        self._wanted, self._instruction, self._program = wanted, instruction, program
        self.tuned = wanted.startswith(templates.TUNED)
        self.heard: Prompt | None = None

    def write(self, prompt: Prompt, vocabulary: Vocabulary | None = None) -> Reply:
        self._listen(prompt)
        if self._program:
            return Reply(self._program)
        return load_model("embedded").write(interpret_prompt(self._instruction), vocabulary)

    def score(self, prompt: Prompt, options: Sequence[str]) -> Scores:
        self._listen(prompt)
        return Scores((1 / len(options),) * len(options), "stated")

    def _listen(self, prompt: Prompt) -> None:
        if prompt.name == self._wanted:
            self.heard = self.heard or prompt
            raise Unreachable("The prompt has been heard.")


class _Slippery(Simulation):
    """Its hand does not close, so that a step fails."""

    def grip(self, opening: float) -> None:
        super().grip(max(opening, self.state().opening))


def rehearse(name: str, settings: Settings, scene: str, seed: int, instruction: str | None) -> Prompt:
    """Where a prompt follows from a goal, the embedded model reads the user's instruction."""
    program = UNDEFINED if name == "function" else None if instruction else PROGRAM
    instruction = instruction or INSTRUCTION
    listener = _Listener(name, instruction, program)
    with (_Slippery if name == "step" else Simulation)(scene, seed) as table:
        if name in ("predicate", "subtask", "marks"):
            with suppress(Unreachable, Unsure):
                _show_things(name, listener, settings, table, instruction)
            why = "Nothing is in view."
        else:
            method = "saycan" if name.endswith("saycan") else "full"
            settings = replace(settings, agent=method, perception="camera" if name == "name" else "oracle")
            vision = {"vlm": listener} if name == "name" else {}
            why = settings.make_agent(table, None, model=listener, **vision).run(instruction).reply
    if listener.heard is None:
        raise BadInput(f"The prompt {name} was not needed. {why} Try another scene or instruction.")
    return listener.heard


def _show_things(name: str, listener: _Listener, settings: Settings, table: Simulation, instruction: str) -> None:
    """Asks the vision model about the things in the fixed camera's view, or the first of them."""
    camera = next(iter(table.description.cameras))
    frame = table.capture(camera)
    belief = replace(Oracle(table).look(Belief()), frames={camera: frame})
    masks = {i: mask for i in belief.things if (mask := mask_of(belief, i, frame)).any()}
    chooser, evaluator = HostedChooser(listener, settings.prompts), PredicateEvaluator(listener, settings.prompts)
    for i, mask in masks.items():
        if name == "subtask":
            chooser.assign_regions(instruction, frame.color, dict(enumerate(masks.values(), 1)))
        elif name == "marks":
            chooser.choose(Subtask("lift", instruction, grasped=belief.things[i].name), mark(frame, mask, None))
        else:
            evaluator.fill(evaluator.note(belief), [("dirty", i)])
