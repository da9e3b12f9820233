"""Kleene's three-valued logic."""

from collections.abc import Iterable
from enum import Enum


class UnknownTruth(Exception):
    """An unknown fact was used where only true or false will do."""


class Truth(Enum):
    FALSE = "false"
    UNKNOWN = "unknown"
    TRUE = "true"

    @staticmethod
    def of(value: object) -> "Truth":
        return Truth.TRUE if value else Truth.FALSE

    def __bool__(self) -> bool:
        if self is Truth.UNKNOWN:
            raise UnknownTruth("That fact is unknown, so it is neither true nor false.")
        return self is Truth.TRUE

    def __invert__(self) -> "Truth":
        return self if self is Truth.UNKNOWN else Truth.of(self is Truth.FALSE)

    def __and__(self, other: "Truth") -> "Truth":
        return all_of((self, other))

    def __or__(self, other: "Truth") -> "Truth":
        return at_least(1, (self, other))


def at_least(n: int, facts: Iterable[Truth]) -> Truth:
    """True if `n` are known true; false if fewer than `n` could be."""
    values = list(facts)
    known = values.count(Truth.TRUE)
    if known >= n:
        return Truth.TRUE
    return Truth.UNKNOWN if known + values.count(Truth.UNKNOWN) >= n else Truth.FALSE


def any_of(facts: Iterable[Truth]) -> Truth:
    return at_least(1, facts)


def all_of(facts: Iterable[Truth]) -> Truth:
    return ~any_of(~fact for fact in facts)
