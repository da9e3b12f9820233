"""The three kinds of prompt that the embedded model is trained on, worded by the agent's own templates."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from ....agent.prompting import tuned
from ....models.embedded.language import prompt_text
from ....prompts.templates import render
from ....skills.call import SkillCall
from ....tools.step_text import describe, place_name
from ....world.belief import Belief
from ...text.examples import Split, examples
from .batches import Example
from .episodes import goal_of, play_out, table_for
from .steps import needs_more_than_moves, next_steps

SHARES = {"interpret": 0.76, "weigh": 0.1, "saycan": 0.14}
"""Of the text trained on."""
REUSE, POOL = 2, 200
"""Playing out an episode is slower than learning from it, so each of its steps is used more than once, shuffled."""

_CALL = re.compile(r"(\w+)\(")
_NOT_PLAIN = re.compile(r"\b(for|if|while) |\)[.\[]| = ")
_MOVES = {"put", "pick", "move", "push", "turn", "stack", "unstack", "swap", "gather", "arrange", "move_gripper"}
_FOLLOW_UPS = {"again", "instead", "more", "less", "reshape", "undo", "it", "there"}
_PAIRS = {"put", "stack", "leave", "the", "a", "every", "others", "inside", "on", "at", "corners", "sides"}
_GUESSES = {"closest", "farthest", "nth", "left_of", "right_of", "behind", "in_front_of"}


def interpret_example(instruction: str, program: str, prompts: Path | None = None) -> Example:
    return prompt_text(render("tuned/interpret", prompts, instruction=instruction)), program


def interpret_examples(seed: int, split: Split, prompts: Path | None = None) -> Iterator[Example]:
    for instruction, program in examples(seed, split):
        yield interpret_example(instruction, program, prompts)


def step_examples(instruction: str, program: str, rng: Random, prompts: Path | None = None) -> list[Example]:
    """The steps of a command that needs more than moves."""
    return [
        (prompt_text(tuned.weigh_prompt(instruction, belief, conditions, history, prompts)), step)
        for belief, conditions, history, step in next_steps(program, rng)
    ]


def weigh_examples(seed: int, split: Split, prompts: Path | None = None) -> Iterator[Example]:
    """The next step, given the open conditions. A follow-up such as "undo that" borrows another command's episode."""
    rng, follow_up = Random(seed), ""
    for instruction, program in examples(seed, split):
        calls = set(_CALL.findall(program))
        if calls & _FOLLOW_UPS:
            follow_up = instruction
            continue
        if needs_more_than_moves(program):
            yield from step_examples(instruction, program, rng, prompts)
            continue
        if not calls & _MOVES or _NOT_PLAIN.search(program):
            continue
        belief = table_for(program, rng, piles=rng.random() < 0.6)
        if belief.things and rng.random() < 0.08:
            belief = replace(belief, held=rng.choice(list(belief.things)))
        if follow_up and rng.random() < 0.1:
            instruction = follow_up
        goal = goal_of(program, belief)
        for moment in play_out(goal, belief, rng, failures=0.15) if goal else ():
            if moment.step or rng.random() < 0.3:
                history = [(describe(belief, step), outcome) for step, outcome in moment.history]
                conditions = tuned.conditions(belief, moment.goal_steps)
                prompt = tuned.weigh_prompt(instruction, moment.belief, conditions, history, prompts)
                yield prompt_text(prompt), describe(belief, moment.step) if moment.step else tuned.DONE


def saycan_examples(seed: int, split: Split, prompts: Path | None = None) -> Iterator[Example]:
    """The next pick-and-place pair, given only the objects and the pairs so far, for commands that pairs can meet."""
    rng = Random(seed)
    for instruction, program in examples(seed, split):
        calls = set(_CALL.findall(program))
        allowed = _PAIRS | _GUESSES if rng.random() < 0.3 else _PAIRS
        if not calls & _MOVES or not calls <= allowed or _NOT_PLAIN.search(program) or needs_more_than_moves(program):
            continue
        belief = table_for(program, rng, piles=False)
        goal = goal_of(program, belief)
        moments = list(play_out(goal, belief, rng, failures=0)) if goal else []
        if not moments or moments[-1].step:
            continue
        steps = [step for step, _ in moments[-1].history if step.definition.sets_down]
        pairs = [pair for step in steps if (pair := _pair(belief, step))]
        if pairs and len(pairs) == len(steps):
            for index, pair in enumerate([*pairs, tuned.DONE]):
                yield prompt_text(tuned.saycan_prompt(instruction, belief, pairs[:index], prompts)), pair


def _pair(belief: Belief, step: SkillCall) -> str | None:
    """The step as one of SayCan's options, if it is one."""
    spot = step.spot
    assert spot and step.thing is not None
    if spot.anchor is not None and spot.relation in ("inside", "on"):
        spot = spot.model_copy(update={"relation": "inside" if belief.things[spot.anchor].hollow else "on"})
    elif not (spot.point and place_name(spot.point)):
        return None
    return tuned.saycan_text(belief, step.thing, spot)


def _reused(source: Iterable[Example], rng: Random) -> Iterator[Example]:
    pool: list[Example] = []
    for example in source:
        pool += [example] * REUSE
        while len(pool) > POOL:
            yield pool.pop(rng.randrange(len(pool)))


def mixture(seed: str, prompts: Path | None = None) -> Iterator[Example]:
    """Endless training examples of all three kinds, in their shares."""
    rng = Random(seed)
    sources = {
        "interpret": interpret_examples(rng.getrandbits(64), "train", prompts),
        "weigh": _reused(weigh_examples(rng.getrandbits(64), "train", prompts), rng),
        "saycan": _reused(saycan_examples(rng.getrandbits(64), "train", prompts), rng),
    }
    owed = dict.fromkeys(SHARES, 0.0)
    while True:
        kind = max(owed, key=owed.__getitem__)
        prompt, reply = next(sources[kind])
        owed[kind] -= len(prompt + reply) / SHARES[kind]
        yield prompt, reply
