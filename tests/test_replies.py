import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.models.protocol import Prompt, Reply
from sayso.models.replies import InvalidReply, NoValidReply, read_code, read_json, retry_until_valid

PROGRAM = 'for cup in every("cup"):\n    put(cup, on=the("tray"))'


@pytest.mark.parametrize(
    "form",
    [
        "{}",
        "```python\n{}\n```",
        "```\n{}\n```\nThat should do it.",
        "Sure! Here it is:\n\n```py\n{}\n```\n\nIt prints:\n```text\ndone()\n```",
        "```python\n{0}\n```\nOnce more:\n```python\n{0}\n```",
        "<thinking>```python\nwrong()\n```</thinking>\n{}",
        "```python\n{}\n```\n<Reasoning>or <think>else</think> ```python\nwrong()\n```</Reasoning>",
        "[THINK]wrong()[/THINK]{}",
        "```python\nwrong()\n```</think>{}",
        "```python\n{}",
        "Here's the program:\n{}\nIt moves each cup (all of them).",
        "<think>maybe ```x()```</think>\n{}",
    ],
)
def test_code_is_found(form):
    assert read_code(form.format(PROGRAM)) == PROGRAM


@pytest.mark.parametrize(
    "text",
    [
        "```python\ndraft()\n```\nNo, rather:\n```python\nfinal()\n```",
        "```python\nfinal()\n```\nTo take that back:\n```\nundo()\n```",
        "```python\nfinal(\n```\nOr:\n```python\nother()\n```",
        "<think>Perhaps ```python\ndraft()\n```",
        "<thinking>```python\ndraft()\n```</thinking>",
        " \n",
    ],
)
def test_no_program_is_guessed_at(text):
    with pytest.raises(InvalidReply):
        read_code(text)


@pytest.mark.parametrize("text", ['`pick("a")`', 'I would call `pick("a")` now.', '```pick("a")```'])
def test_inline_code_is_found(text):
    assert read_code(text) == 'pick("a")'


@pytest.mark.parametrize(
    "text", ["if full(cup)\n    pour(cup)", 'avoid(the("cup")\npick("a")', 'pick("a")\nplace("a",']
)
def test_a_broken_program_is_not_trimmed_into_another(text):
    assert read_code(text) == text


@pytest.mark.parametrize(
    "form", ["{}", "```json\n{}\n```\nor {{}}", "Looking at [1] and {{it}}: {} (see [2]).", '{{"a": 0}}, no: {}']
)
def test_json_is_found(form):
    assert read_json(form.format('{"a": [{"b": "}"}]}')) == {"a": [{"b": "}"}]}


@pytest.mark.parametrize("text", ["none", '{"a": [{"b": 1}, ', "[" * 5000, "x" * 60_000, "```[1]``` or ```[2]```"])
def test_broken_json_is_invalid(text):
    with pytest.raises(InvalidReply):
        read_json(text)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["```", "\n", "{", "}", "[", '"', "f(", ")", "yes", " ", "\0"]) | st.text(max_size=3)))
def test_any_text_is_read_or_invalid(pieces):
    text = "".join(pieces)
    with contextlib.suppress(InvalidReply):
        assert len(read_code(text)) <= len(text)
        assert isinstance(read_json(text), dict | list)


def test_an_invalid_reply_goes_back_twice_at_most():
    seen = []

    def write(prompt):
        seen.append(prompt)
        return Reply("Perhaps.")

    with pytest.raises(NoValidReply, match="JSON"):
        retry_until_valid("m", write, Prompt("test", "Is it?", "Same."), lambda reply: read_json(reply.text))
    assert [prompt.text.count("Perhaps.") for prompt in seen] == [0, 1, 2]
    assert "JSON" in seen[1].text and seen[2].preamble == "Same."
