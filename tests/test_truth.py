from itertools import product

import pytest

from sayso.world.truth import Truth, UnknownTruth, all_of, any_of, at_least


def outcomes(facts):
    return product(*([False, True] if fact is Truth.UNKNOWN else [bool(fact)] for fact in facts))


def verdict(results):
    results = set(results)
    return Truth.UNKNOWN if len(results) == 2 else Truth.of(results.pop())


def test_a_formula_is_known_exactly_when_every_way_the_unknowns_could_fall_agrees():
    for facts in (facts for length in range(5) for facts in product(Truth, repeat=length)):
        assert all_of(facts) is verdict(map(all, outcomes(facts)))
        assert any_of(facts) is verdict(map(any, outcomes(facts)))
        assert at_least(2, facts) is verdict(sum(outcome) >= 2 for outcome in outcomes(facts))


def test_an_unknown_has_no_truth_value():
    with pytest.raises(UnknownTruth):
        bool(Truth.UNKNOWN & Truth.TRUE)
