"""Goals as data, and PDDL search. Nothing here sees or moves.

A `goal` may hold a `job`, and its `progress` is kept beside it. `parts` and `vocabulary` give its words a meaning.
A `problem` is written as `pddl` for the `search`.
"""
