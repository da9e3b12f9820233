"""A conversation on a made-up table, in which every step goes perfectly."""

from dataclasses import replace

import numpy as np

from sayso.sim.catalogue import FORMS
from sayso.tools.imagine import play
from sayso.tools.library import all_tools
from sayso.tools.memory import Memory
from sayso.tools.memory_update import remember
from sayso.tools.reading import Reading, interpret
from sayso.tools.sandbox import runner
from sayso.world.belief import Belief
from sayso.world.objects import Object
from sayso.world.relations import support
from sayso.world.truth import Truth

SIZES = {"block": (0.04,) * 3, "ball": (0.03,) * 3, "bowl": (0.14, 0.14, 0.04), "sponge": (0.09, 0.06, 0.03)}
SIZES |= {"crumbs": (0.055, 0.055, 0.012), "brush": (0.16, 0.08, 0.03), "drawer": (0.19, 0.23, 0.073)}


def table(*specs):
    """Each is (name, x, y), (name, x, y, scale), or (name, index of what it stands on or in)."""
    things = {}
    for i, (name, *where) in enumerate(specs):
        color, kind = name.split()
        size = tuple(side * (where[2] if len(where) == 3 else 1) for side in SIZES[kind])
        if len(where) == 1:
            base = things[where[0]]
            position = (*base.position[:2], (base.bottom + 0.004 if base.hollow else base.top) + size[2] / 2)
        else:
            position = (*where[:2], size[2] / 2)
        things[i] = Object(i, kind, color, position, size, form=FORMS[kind])
    return Belief(things)


def run(program, call):
    runner.run(program, {name: tool.signature for name, tool in all_tools().items()}, call)


class Talk:
    def __init__(self, belief):
        self.start = self.belief = belief
        self.memory = Memory()

    def read(self, program):
        return interpret("an instruction", program, self.belief, self.memory, run)

    def __call__(self, *programs):
        for program in programs:
            status = self.carry_out(self.read(program))
        return status

    def carry_out(self, reading):
        assert Reading.model_validate_json(reading.model_dump_json()) == reading
        before, status, self.reply = self.belief, reading.status, reading.reply
        if status == "goal":
            self.belief, assessment = play(reading.goal, before)
            status = "failed" if assessment.truth is not Truth.TRUE else "done" if reading.goal.clauses else "answered"
        memory = remember(self.memory, reading, before, self.belief, status, reading.reply)
        self.memory = Memory.model_validate_json(memory.model_dump_json())
        return status

    def thing(self, name):
        return next(thing for thing in self.belief.things.values() if thing.name == name)

    def xy(self, name):
        return self.thing(name).xy

    def base(self, name):
        found = support(self.belief, self.thing(name).id)
        return found and found.name

    def moved(self):
        start = self.start.things
        things = self.belief.things.values()
        return {t.name for t in things if np.linalg.norm(np.subtract(t.position, start[t.id].position)) > 0.016}

    def change(self, name, **fields):
        self.belief = self.belief.with_thing(replace(self.thing(name), **fields))


def blocks():
    return Talk(
        table(
            ("red block", -0.2, -0.1),
            ("green block", -0.05, -0.12),
            ("yellow block", 0.1, -0.15),
            ("blue block", 0.22, -0.05),
            ("blue bowl", -0.12, 0.1),
            ("green bowl", 0.12, 0.1),
        )
    )
