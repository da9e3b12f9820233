"""Turns each command into clauses of the goal."""
