"""Search through Fast Downward, against an independent check of its plans."""

import random
from itertools import permutations

import pytest

from sayso.planning.pddl import domain_text, problem_text
from sayso.planning.problem import Operator, Problem
from sayso.planning.search import search

OPERATORS = {
    "pick": Operator("pick", ("x",), (("free",), ("clear", "x")), (("holding", "x"), ("moved", "x"), ("not", "free"))),
    "drop": Operator("drop", ("x",), (("holding", "x"),), (("free",), ("not", "holding", "x"))),
}


def piles(rng):
    """Three things that hinder each other at random, some of which cannot be picked."""
    names = ["a", "b", "c"]
    facts = {("hinders_clear", y, x) for y, x in permutations(names, 2) if rng.random() < 0.3}
    costs = {(name, x): rng.randint(1, 9) for name in OPERATORS for x in names if rng.random() < 0.9}
    return Problem(OPERATORS, {"clear": ("moved",)}, frozenset({("free",), *facts}), costs, ((("holding", "a"),),))


@pytest.mark.parametrize("seed", range(10))
def test_the_plan_is_the_cheapest_there_is(seed):
    problem = piles(random.Random(seed))
    plans = (plan for n in (1, 3, 5) for plan in permutations(problem.costs, n) if problem.solved_by(plan) == n)
    cheapest = min((sum(map(problem.costs.get, plan)) for plan in plans), default=None)
    plan = search(domain_text(problem), problem_text(problem))
    assert (plan and sum(map(problem.costs.get, plan))) == cheapest
    assert plan is None or problem.solved_by(plan) == len(plan)
