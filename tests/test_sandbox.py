import inspect
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.sim.catalogue import FORMS
from sayso.tools.sandbox import runner
from sayso.tools.sandbox.checks import ProgramError
from sayso.tools.sandbox.functions import MAX_DEPTH, complete, definition
from sayso.tools.sandbox.wire import Wire
from sayso.tools.values import Group
from sayso.world.belief import Belief
from sayso.world.objects import Object

TOOLS = {name: inspect.signature(lambda value: None) for name in ("probe", "out", "every", "the")}


def probe(value):
    return (value * 7 + 3) % 5


def in_sandbox(source):
    calls = []

    def call(name, args, kwargs):
        calls.append((name, args[0]))
        return probe(args[0]) if name == "probe" else None

    runner.run(source, TOOLS, call)
    return calls


def in_cpython(source):
    calls = []
    tools = {"probe": lambda v: calls.append(("probe", v)) or probe(v), "out": lambda v: calls.append(("out", v))}
    exec(source, tools | {"math": math})
    return calls


ITERABLES = st.recursive(
    st.lists(st.integers(-3, 6), max_size=5).map(repr),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                "(probe(x) for x in {0})",
                "(x for x in {0} if probe(x))",
                "(x + y for x in {0} if x for y in {1} if probe(y) > 1)",
                "(a * probe(b) for a, b in enumerate({0}, 1))",
                "(a - b for a, b in zip({0}, {1}))",
                "[probe(x) for x in {0}]",
                "map(probe, {0})",
                "map(lambda a, b: probe(a - b), {0}, {1})",
                "filter(probe, {0})",
                "filter(None, {0})",
                "sorted({0}, key=probe)",
                "sorted({0}, key=lambda x: -probe(x), reverse=True)",
                "[*{0}, 1]",
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=4,
)
USES = [
    "out(list({}))",
    "out(sum({}))",
    "out(any({}))",
    "out(all({}))",
    "out(next(iter({}), None))",
    "out(min({}, key=probe, default=9))",
    "out(max({}, key=probe, default=9))",
    "out(3 in {})",
    "out(3 not in {})",
    "out(len(set({})))",
    "out(','.join(str(x) for x in {}))",
    "xs = list({})\nxs.sort(key=probe, reverse=True)\nout(xs)",
    "for v in {}:\n    out(v)\n    if v == 3:\n        break",
    "g = iter({})\nout(next(g, 0))\nout([v for v in g])\nout(list(g))",
    "def f(xs):\n    return [0] + [v for v in xs]\nfirst, *rest = f({})\nout(rest)",
]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.sampled_from(USES), ITERABLES)
def test_same_calls_in_the_same_order_as_cpython(use, iterable):
    source = use.format(iterable)
    assert in_sandbox(source) == in_cpython(source)


@pytest.mark.parametrize(
    "source",
    [
        "import math\nout(math.hypot(3, 4))",
        "from math import sqrt as root\nout(root(probe(3)))",
        "a, b = map(probe, [1, 2])\nout(a - b)",
        "out(max(1, 2, key=probe))",
        "try:\n    min([])\nexcept ValueError:\n    out(1)",
        "list = [3]\nnext = 2\nout(sorted(list + [next]))",
        "for i, v in enumerate(probe(x) for x in []):\n    out(i)\nout(dict((k, probe(k)) for k in [1])[1])",
        "out(next(zip([1, 2], [3, 4]))[1])",
        "xs, ys = zip(*[(1, 2), (3, 4)])\nout(dict(zip(xs, ys, strict=True))[3])",
    ],
)
def test_habits_behave_as_in_cpython(source):
    assert in_sandbox(source) == in_cpython(source)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("import os", "only module is math"),
        ("from pathlib import Path", "only module is math"),
        ("open('notes.txt')", "open is not allowed"),
        ("eval('1')", "eval is not allowed"),
        ("().__class__", "__class__ is not allowed"),
        ("def f():\n    yield 1", "yield"),
        ("xs = [1]\ndel xs[0]", "del"),
        ("probe(1, 2)", r"probe\(value\): too many"),
        ("out(nothing)", "'nothing' is not defined"),
        ("wave()", "no function wave"),
        ("out(", "line 2"),
        ("x = 1" + " + 1" * 3000, "nested too deeply"),
        ("x = 1\n" * 5000, "longer than"),
    ],
)
def test_faults_are_found_before_any_call(source, reason):
    with pytest.raises(ProgramError, match=reason):
        runner.run("out(1)\n" + source, TOOLS, lambda *request: pytest.fail("a tool was called"))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("try:\n    while True:\n        pass\nexcept:\n    pass", "time limit"),
        ("xs = []\nwhile True:\n    xs.append([0] * 100000)", "memory limit"),
        ("while True:\n    probe(1)", "tool calls"),
        ("def f():\n    f()\nf()", "RecursionError"),
        ("out(x)\nx = 1", "x"),
    ],
)
def test_runaways_are_stopped_and_the_next_program_runs(source, reason):
    with pytest.raises(ProgramError, match=reason):
        in_sandbox(source)
    assert in_sandbox("out(1)") == [("out", 1)]


def test_a_program_cannot_catch_the_stop():
    calls = []

    def call(name, args, kwargs):
        calls.append(name)
        raise LookupError

    for _ in range(20):
        with pytest.raises(LookupError):
            runner.run("try:\n    probe(1)\nexcept:\n    out(1)\nfinally:\n    out(2)", TOOLS, call)
    assert calls == ["probe"] * 20


def test_groups_are_lists_and_positions_are_vectors():
    belief = Belief(
        {
            i: Object(i, "block", c, (i / 10, 0, 0.02), (0.04,) * 3, form=FORMS["block"])
            for i, c in enumerate(["red", "blue"])
        }
    )
    wire, seen = Wire(), []

    def call(name, args, kwargs):
        if name == "out":
            return seen.append(wire.decode(args[0], belief))
        return wire.encode(Group(ids=tuple(args[0])), belief)

    source = """
blocks, blue = every([0, 1]), the([1])
out(blocks)
out([len(blocks), bool(every([])), len(every([0])), blue in blocks, blocks[0] != blue, f"{blue}", blue.color])
out((blocks[0].position + blue.position) / 2 + [0, 1])
out(math.dist(blue.position, blocks[0].position))
blocks.sort(key=lambda b: -b.position.x)
out(blocks)
"""
    runner.run(source, TOOLS, call)
    assert seen[0] == Group(ids=(0, 1))
    assert seen[1] == [2, False, 1, True, True, "blue block", "blue"]
    assert seen[2:4] == [pytest.approx([0.05, 1, 0.02]), pytest.approx(0.1)]
    assert [thing.id for thing in seen[4]] == [1, 0]


def test_missing_functions_are_written_depth_first_and_kept():
    replies = {"twice": "def twice(x):\n    return once(x) * 2\ntwice(1)", "once": "def once(x):\n    return x"}
    program, kept = complete("out(twice(4))", TOOLS, {}, lambda name, *_: definition(replies.pop(name), name, TOOLS))
    assert in_sandbox(program) == [("out", 8)]
    program, _ = complete("out(twice(1))", TOOLS, kept, lambda *_: pytest.fail("written again"))
    assert in_sandbox(program) == [("out", 2)]


def test_writing_functions_has_a_depth_limit():
    written = []

    def write(name, call, caller):
        written.append(name)
        return f"def {name}():\n    {name}x()"

    with pytest.raises(ProgramError, match="deep"):
        complete("f()", TOOLS, {}, write)
    assert len(written) == MAX_DEPTH
