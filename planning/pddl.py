"""A problem as PDDL text."""

from collections.abc import Iterable

from .problem import Literal, Operator, Problem, positive

REQUIREMENTS = ":adl :derived-predicates :action-costs"


def domain_text(problem: Problem) -> str:
    operators = list(problem.operators.values())
    used = [each for operator in operators for each in (*operator.preconditions, *operator.effects)]
    used += [*problem.facts, *(each for group in problem.goal for each in group)]
    used += [
        each
        for name, until in problem.hindered.items()
        for each in ((name, ""), (f"hinders_{name}", "", ""), (*until, ""))
    ]
    arities = {positive(each)[0]: len(positive(each)) - 1 for each in used}
    arities |= {f"can_{operator.name}": len(operator.parameters) for operator in operators}
    lines = [
        f"(define (domain sayso) (:requirements {REQUIREMENTS})",
        f"  (:predicates {' '.join(_declared(name, arities[name]) for name in sorted(arities))})",
        f"  (:functions (total-cost) {' '.join(_declared(f'cost_{o.name}', len(o.parameters)) for o in operators)})",
        *(
            f"  (:derived ({name} ?x) (forall (?y) (imply (hinders_{name} ?y ?x) {_text((*until, '?y'))})))"
            for name, until in problem.hindered.items()
        ),
        *map(_action, operators),
    ]
    return "\n".join(lines) + ")\n"


def problem_text(problem: Problem) -> str:
    named = [*problem.facts, *problem.costs, *(positive(each) for group in problem.goal for each in group)]
    facts = sorted(map(_text, problem.facts))
    for (name, *arguments), cost in problem.costs.items():
        facts.append(f"{_text((f'can_{name}', *arguments))} (= {_text((f'cost_{name}', *arguments))} {cost})")
    lines = [
        "(define (problem step) (:domain sayso)",
        f"  (:objects {' '.join(sorted({argument for each in named for argument in each[1:]}))})",
        "  (:init (= (total-cost) 0)",
        *(f"    {fact}" for fact in facts),
        "  )",
        f"  (:goal {_joined('and', (_joined('or', map(_text, group)) for group in problem.goal))})",
        "  (:metric minimize (total-cost))",
    ]
    return "\n".join(lines) + ")\n"


def _action(operator: Operator) -> str:
    variables = [f"?{name}" for name in operator.parameters]
    needed = [(f"can_{operator.name}", *variables), *operator.bound(operator.preconditions, variables)]
    cost = f"(increase (total-cost) {_text((f'cost_{operator.name}', *variables))})"
    return (
        f"  (:action {operator.name} :parameters ({' '.join(variables)})\n"
        f"    :precondition {_joined('and', map(_text, needed))}\n"
        f"    :effect {_joined('and', [*map(_text, operator.bound(operator.effects, variables)), cost])})"
    )


def _declared(name: str, arity: int) -> str:
    return _text((name, *(f"?x{k}" for k in range(arity))))


def _text(literal: Literal) -> str:
    return f"(not {_text(literal[1:])})" if literal[0] == "not" else f"({' '.join(literal)})"


def _joined(word: str, parts: Iterable[str]) -> str:
    parts = list(parts)
    return parts[0] if len(parts) == 1 else f"({word} {' '.join(parts)})"
