"""Reading replies as models really write them, and asking again when one cannot be used."""

import ast
import json
import re
import textwrap
import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from ..errors import Unreachable
from .protocol import Model, Prompt, Reply, Vocabulary

T = TypeVar("T")
RETRIES = 2
MAX_CHARACTERS = 50_000
_MAX_LINES_OF_PROSE = 20
_FENCE = re.compile(r"```(?:([\w+-]*)[ \t]*\r?\n)?(.*?)(?:```|\Z)", re.DOTALL)
_REASONING = re.compile(
    r"</?(?:\w+:)?(?i:think|thinking|thoughts?|reasoning|reflection|scratchpad|analysis)>|\[/?THINK\]"
)


class InvalidReply(ValueError):
    """What is wrong with a reply, in words that let the model correct it."""


class NoValidReply(Unreachable):
    """The model answered every time, but never usably."""


def ask(model: Model, prompt: Prompt, read: Callable[[Reply], T], vocabulary: Vocabulary | None = None) -> T:
    """The model's reply, parsed by `read`.

    If that raises `InvalidReply`, the model is shown the error and tries again.
    """
    return retry_until_valid(model.name, lambda asked: model.write(asked, vocabulary), prompt, read)


def retry_until_valid(name: str, write: Callable[[Prompt], Reply], prompt: Prompt, read: Callable[[Reply], T]) -> T:
    """As `ask`, with `write` in place of a model. `name` is the model's, for the error message."""
    fault = ""
    for _ in range(1 + RETRIES):
        reply = write(prompt)
        try:
            return read(reply)
        except InvalidReply as error:
            fault = str(error)
        complaint = (
            f"You replied:\n{reply.text}\n\nThat cannot be used: {fault}\nReply again, in full, with this mended."
        )
        prompt = replace(prompt, text=f"{prompt.text}\n\n{complaint}")
    raise NoValidReply(f"{name} gave no usable reply in {1 + RETRIES} tries: {fault}")


def read_code(text: str) -> str:
    """The Python in a reply: its fenced block, or else the longest run of lines that is a program.

    When there is neither, the text comes back whole, so that whoever compiles it can name the syntax error. Of several
    programs none is taken, since any may be a draft, an alternative or a part.
    """
    text = _answer(text)
    fenced = [code for tag, code in _FENCE.findall(text) if tag.lower() in ("", "py", "python", "python3")]
    if blocks := [textwrap.dedent(code).strip() for code in fenced if code.strip()]:
        programs = {block for block in blocks if re.search(r"\w *\(", block)}
        if len(programs) > 1:
            raise InvalidReply(f"it holds {len(programs)} code blocks. Give the whole program in one.")
        return programs.pop() if programs else blocks[-1]
    lines = text.strip("\n").splitlines()
    starts = range(1 + _prose_lines(lines))
    ends = range(len(lines), len(lines) - _prose_lines(lines[::-1]) - 1, -1)
    runs = [textwrap.dedent("\n".join(lines[start:end])).strip().strip("`") for start in starts for end in ends]
    inline = re.findall(r"`([^`\n]+)`", text)
    candidates = sorted(runs, key=len, reverse=True) + (inline if len(inline) == 1 else [])
    return next((code for code in candidates if _has_call(code)), text.strip())


def read_json(text: str) -> Any:
    """The last JSON object or array in a reply's one fenced block, or else in its prose. Objects come before arrays."""
    text = _answer(text)
    blocks = [values for _, code in _FENCE.findall(text) if (values := _json_values(code))]
    if any(block != blocks[0] for block in blocks):
        raise InvalidReply(f"it holds {len(blocks)} blocks of JSON. Give one.")
    if values := blocks[0] if blocks else _json_values(text):
        return next((value for value in reversed(values) if isinstance(value, dict)), values[-1])
    raise InvalidReply("it holds no valid JSON object or array.")


def _answer(text: str) -> str:
    """Without the reasoning that some models write between tags. A chat template may have written the first tag."""
    kept, start, depth = "", 0, 0
    for tag in _REASONING.finditer(text):
        closing = "/" in tag[0]
        if depth == 0:
            kept = "" if closing else kept + text[start : tag.start()]
        start, depth = tag.end(), max(depth - 1, 0) if closing else depth + 1
    if depth:
        raise InvalidReply("its reasoning is never closed, so it holds no answer.")
    text = kept + text[start:]
    if not text.strip():
        raise InvalidReply("it is empty.")
    if len(text) > MAX_CHARACTERS:
        raise InvalidReply(f"it is longer than {MAX_CHARACTERS} characters.")
    return text


def _prose_lines(lines: list[str]) -> int:
    """How many leading lines may be dropped. One that looks like code never is: half a program is another program."""
    looks_like_code = re.compile(r"\w\(|=|^\s+\S|^(if|elif|else|for|while|def|with|try|import|from|return)\b|^[)\]}]")
    head = lines[:_MAX_LINES_OF_PROSE]
    return next((i for i, line in enumerate(head) if looks_like_code.search(line)), len(head))


def _has_call(code: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            return any(isinstance(node, ast.Call) for node in ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False


def _json_values(text: str) -> list[Any]:
    values, decoder, done = [], json.JSONDecoder(), 0
    for opening in re.finditer(r"[{\[]", text):
        if opening.start() >= done:
            try:
                value, done = decoder.raw_decode(text, opening.start())
                values.append(value)
            except json.JSONDecodeError as error:
                done = error.pos
            except (RecursionError, ValueError):
                break
    return values
