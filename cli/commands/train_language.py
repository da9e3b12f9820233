"""`sayso train language`."""

import shlex
import sys
from argparse import Namespace

from ...errors import BadInput
from ...learning.text.own import own_lines
from ...learning.text.written import Written, numbered_lines
from ...models.embedded.adapter import ADAPTER, WEIGHTS
from ...prompts.docstrings import EXAMPLES
from ...runtime.settings import Settings
from ...tools.library import all_tools

MINUTES = 10
FEWEST_STEPS = 40


def train(arguments: Namespace) -> None:
    Settings(prompts=arguments.prompts, plugins=tuple(arguments.plugins)).check()
    lines = _lesson(arguments)
    from ...learning.shipped.language import train_language

    steps, minutes = arguments.steps, arguments.minutes
    if not (steps or minutes):
        steps, minutes = (max(len(lines), FEWEST_STEPS), None) if lines else (None, MINUTES)
    card = train_language(
        arguments.out,
        steps=steps,
        seconds=minutes and 60 * minutes,
        seed=arguments.seed,
        start=None if arguments.fresh else WEIGHTS,
        lines=lines,
        tools=[name for name in EXAMPLES if any(name in line.calls or line.does(name) for line in lines)],
        prompts=arguments.prompts,
        resume=arguments.resume,
        command=shlex.join(["sayso", *sys.argv[1:]]),
    )
    scores = card["scores"]
    if lines:
        print(f"Your examples, drawn afresh: {scores['lesson_exact_match']:.0%} written exactly.")
    print(f"{scores['held_examples']} held-back sentences: {scores['interpret_exact_match']:.0%} written exactly.")
    print(f"Use it with --model {shlex.quote(f'embedded:{arguments.out}')}")


def _lesson(arguments: Namespace) -> list[Written]:
    """The examples in the user's files and docstrings. With none asked for, it trains on all of Sayso's text."""
    texts = [line for path in arguments.examples or () for line in numbered_lines(path)]
    if not (arguments.examples or arguments.plugins or any(EXAMPLES.values()) and not arguments.fresh):
        return []
    lines = own_lines([*texts, *(line for examples in EXAMPLES.values() for line in examples)], all_tools())
    if not lines:
        example = 'what does the red block cost => answer(price("red block"))'
        raise BadInput(f"There are no examples to learn. Give a docstring or an --examples file lines like: {example}")
    if arguments.fresh:
        raise BadInput("Examples are taught to the shipped adapter, so --fresh does not go with them.")
    if (arguments.out / ADAPTER).exists():
        raise BadInput(f"{arguments.out} already holds an adapter. Give another --out.")
    return lines
