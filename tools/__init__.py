"""The program language: what a model's program may call, the goal that the calls state, and how far it is met.

A program goes through these stages, in order:

    run      `reading` runs it in the `sandbox/`, and `dispatch` passes its calls on within a `session`
    call     the tools of `calls/`, each declared through `registry` and listed by `library`
    resolve  `resolving/` turns their arguments into track ids and spots
    state    `goals/` and `verbs/` turn each command into clauses, which `imagine` (with `landing`) plays out at once
    assess   `progress/` (with `next_steps`) says which steps would advance the goal
    recall   `memory_update` adds the turn to the `memory`; `unfinished` is for taking up one that was stopped

They share `values` and `stops` (types), `wording` and `summary` (English for replies), and `step_text` and
`skill_calls` (steps as calls). Lengths are centimetres in a tool's arguments, and metres everywhere else.
"""
