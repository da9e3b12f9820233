"""The prompts: short ones for a tuned model, and for any other the reference, the belief and the story so far."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ...models.images import png
from ...models.protocol import Model, Prompt
from ...perception.marks.masks import mask_of
from ...perception.numbering import numbered
from ...perception.recognition.nouns import examples
from ...perception.recognition.taught_words import TAUGHT_KINDS
from ...planning.vocabulary import COLORS
from ...prompts.templates import render
from ...skills.library import SKILLS, step_skills
from ...tools.library import added_reference, all_tools, readers, reference
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import AJAR, is_shut
from ..context import Context
from ..notes import whereabouts
from ..state import State
from . import tuned

MAX_CONDITIONS = 12
MAX_STEPS = 10


def interpret_prompt(context: Context, state: State) -> Prompt:
    model, belief, functions = context.model, state.belief, list(state.functions.values())
    picture = None if model.tuned else _picture(belief)
    instruction = state.instruction
    if not model.tuned:
        pointed = (belief.things[i].name for i in state.memory.pointed if i in belief.things)
        instruction += "".join(f" (The user points at the {name}, which is it().)" for name in pointed)
    return program_prompt(model, context.prompts, instruction, belief, state.earlier, functions, picture)


def program_prompt(
    model: Model,
    prompts: Path | None,
    instruction: str,
    belief: Belief,
    earlier: Sequence[Any] = (),
    functions: Sequence[str] = (),
    picture: bytes | None = None,
) -> Prompt:
    """`picture` numbers the things from 1, in the belief's order. Only a model that takes images is shown it."""
    if model.tuned:
        return tuned.interpret_prompt(instruction, prompts)
    story, scene = {"earlier": earlier, "functions": functions}, _scene(belief)
    if picture:
        scene["things"] = [f"[{number}] {line}" for number, line in enumerate(scene["things"], start=1)]
    prompt = render("interpret", prompts, instruction=instruction, **story, **_language(), **scene)
    return replace(prompt, images=(picture,), needs_images=False) if picture else prompt


def function_prompt(context: Context, name: str, call: str, caller: str) -> Prompt:
    return render("function", context.prompts, name=name, call=call, caller=caller, **_language())


def weigh_prompt(context: Context, state: State) -> Prompt:
    belief, folder, instruction = state.belief, context.prompts, _instruction(state)
    if not context.method.goals and context.model.tuned:
        return tuned.saycan_prompt(instruction, belief, state.pairs, folder)
    if not context.method.goals:
        return render("saycan", folder, instruction=instruction, history=state.pairs, **_scene(state.belief))
    if context.model.tuned:
        history = [(step["call"], step["outcome"]) for step in state.steps]
        return tuned.weigh_prompt(
            instruction, belief, tuned.conditions(belief, state.agenda, state.needs), history, folder
        )
    return render("weigh", folder, skills=SKILLS.values(), **_situation(context, state))


def step_prompt(context: Context, state: State) -> Prompt:
    variables = _language() | {"reference": reference(readers().values())} | _situation(context, state)
    return render("step", context.prompts, skills=step_skills().values(), obstacle=state.obstacle, **variables)


def _instruction(state: State) -> str:
    """After an answer to a question, the instruction that raised the question."""
    return state.reading.instruction if state.reading else state.instruction


def _picture(belief: Belief) -> bytes | None:
    """The last look, from the camera that shows the most things. None if there is no such picture."""
    shown = {n: thing.id for n, thing in enumerate(belief.things.values(), start=1) if thing.seen and not thing.lost}
    views = [(f.color, {n: mask_of(belief, i, f) for n, i in shown.items()}) for f in belief.frames.values()]
    best = max(views, key=lambda view: sum(np.log1p(mask.sum()) for mask in view[1].values()), default=None)
    return png(numbered(*best)) if best and shown else None


def _language() -> dict[str, Any]:
    kinds, categories = examples()
    words = {"kinds": [*kinds, *TAUGHT_KINDS], "categories": categories, "colors": COLORS}
    return words | {"reference": "\n".join([reference(all_tools().values()), *added_reference()])}


def _situation(context: Context, state: State) -> dict[str, Any]:
    return _scene(state.belief) | {
        "instruction": _instruction(state),
        "summary": state.reading.summary if state.reading else "",
        "conditions": tuned.conditions(state.belief, state.agenda, state.needs)[:MAX_CONDITIONS],
        "history": [(step["call"], step["outcome"]) for step in state.steps[-MAX_STEPS:]],
    }


def _scene(belief: Belief) -> dict[str, Any]:
    held = None if belief.held is None else belief.things[belief.held].name
    return {"things": [_line(belief, thing) for thing in belief.things.values()], "held": held}


def _openness(thing: Object) -> str:
    return "partly open" if thing.opening > AJAR else "shut"


def _line(belief: Belief, thing: Object) -> str:
    if thing.lost:
        return f"{thing.name}: no longer where it was, and not found"
    size = " x ".join(f"{100 * extent:.1f}" for extent in thing.size)
    at = "" if thing.id == belief.held else f"at ({thing.position[0]:.2f}, {thing.position[1]:.2f}), "
    more = [_openness(thing)] * is_shut(belief, thing.id) + ["not yet seen into"] * (thing.id in belief.unseen)
    return ", ".join([f"{thing.name}: {size} cm, {at}{whereabouts(belief, thing)}", *more])
