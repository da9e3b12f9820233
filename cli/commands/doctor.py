"""`sayso doctor`: is the install whole, and do the chosen models answer?"""

import importlib
import platform
import secrets
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from PIL import Image
from rich.console import Console
from rich.text import Text

from ...errors import BadInput, Unreachable
from ...models.endpoint import is_hosted
from ...models.images import png
from ...models.load import load_model
from ...models.protocol import Model, Prompt

LIBRARIES = ("numpy", "scipy", "cv2", "torch", "transformers", "langgraph.graph", "pydantic_monty")
CHARACTERS_PER_TOKEN = 3  # fewer than in our prompts, which leaves room for the scene and the reply


class _Unknown(Exception):
    """The check can neither pass nor fail."""


def command(arguments: Namespace) -> int:
    return doctor(arguments.model, arguments.vlm, arguments.base_url)


def doctor(model: str = "embedded", vlm: str = "embedded", base_url: str | None = None) -> int:
    """Prints a line for each check. The exit status is 0, or 2 for a bad option or install, or 3 for a model."""
    checks = _Checks()
    checks.run("install", _libraries)
    checks.run("simulator", _simulator)
    if model == "embedded":
        checks.run("embedded language model gives probabilities", lambda: _probabilities(load_model(model)))
    checks.run("the check of instructions loads", _checker)
    if vlm == "embedded":
        checks.run("embedded vision models load", _vision)
    for spec in dict.fromkeys(spec for spec in (model, vlm) if spec != "embedded"):
        if checks.run(f"{spec} is reachable", partial(_reply, spec, base_url)):
            loaded = load_model(spec, base_url)
            checks.run(f"{spec} gives probabilities", partial(_probabilities, loaded))
            checks.run(f"{spec} takes images", partial(_sight, loaded), needed=spec == vlm)
            if spec == model and is_hosted(spec):
                checks.run(f"{spec} reads a whole prompt", partial(_context, loaded))
    return checks.status


class _Checks:
    def __init__(self) -> None:
        self.status = 0
        self._console = Console(soft_wrap=True)

    def run(self, title: str, check: Callable[[], str], needed: bool = True) -> bool:
        try:
            self._show("ok", "green", f"{title}: {check()}")
        except _Unknown as why:
            self._show("?", "yellow", f"{title}: {why}")
        except (BadInput, Unreachable, ImportError) as error:
            if needed:
                self._show("FAIL", "red", f"{title}: {error}")
                self.status = self.status or (3 if isinstance(error, Unreachable) else 2)
            else:
                self._show("no", "yellow", f"{title} (only --vlm needs this): {error}")
            return False
        return True

    def _show(self, verdict: str, color: str, line: str) -> None:
        self._console.print(Text.assemble((f"{verdict:<5}", color), line))


def _libraries() -> str:
    torch = {name: importlib.import_module(name) for name in LIBRARIES}["torch"]
    device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
    return f"Python {platform.python_version()}, torch {torch.__version__} on {device}"


def _simulator() -> str:
    from ...sim.simulation import Simulation

    with Simulation("blocks") as simulation:
        height, width = simulation.picture().shape[:2]
    return f"renders {width} x {height}"


def _checker() -> str:
    from ...models.embedded.check import load_checker

    load_checker()
    return "yes"


def _vision() -> str:
    from ...perception.camera import preload

    preload()
    return "yes"


def _reply(spec: str, base_url: str | None) -> str:
    reply = load_model(spec, base_url).write(Prompt("doctor", "What is the capital of France? Answer in one word."))
    if not reply.text.strip():
        raise Unreachable("its reply was empty.")
    return f"it said {reply.text[:60]!r}"


def _probabilities(model: Model) -> str:
    scores = model.score(Prompt("doctor", "Which of these is a fruit?"), ["hammer", "apple"])
    return f"evidence is {scores.evidence}"


def _context(model: Model) -> str:
    """Some servers, such as Ollama, cut a long prompt short in silence. It shows in their count of its tokens."""
    from ...agent.prompting.prompts import program_prompt
    from ...world.belief import Belief

    longest = program_prompt(model, None, "", Belief())
    needed = len(longest.preamble + longest.text) // CHARACTERS_PER_TOKEN

    def tokens_read(words: int) -> int:
        filler = secrets.token_hex(4) + " and" * words  # a token each; a server may not count what it has cached
        return model.write(Prompt("doctor", "Ignore all that, and say OK.", filler)).usage.input_tokens

    short, long = tokens_read(0), tokens_read(needed)
    if long <= short * 2:
        raise _Unknown(f"the server does not count tokens. Make sure that its context is over {needed:,}.")
    if long < needed:
        raise Unreachable(
            f"its context is too small: it read {long:,} tokens of {needed:,}. Give it {2 ** needed.bit_length()} or "
            "more; for Ollama, start the server with OLLAMA_CONTEXT_LENGTH set to that."
        )
    return f"{long:,} tokens"


def _sight(model: Model) -> str:
    """Some servers accept an image and drop it, so the model must say what it shows."""
    picture = png(Image.new("RGB", (224, 224), (0, 170, 0)))
    said = model.write(Prompt("doctor", "What color is this picture? Answer in one word.", images=(picture,))).text
    if "green" not in said.lower():
        raise Unreachable(f"shown a green picture, it said {said[:60]!r}.")
    return "it named the colour of a test picture"
