"""Motions, with their operators and affordances."""
