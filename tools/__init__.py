"""The program language: what a model's program may call, the goal that the calls state, and how far it is met.

A program goes through these stages, in order:

    run      `reading` runs it in the `sandbox` (with `sandbox_*`), and a `session` takes its calls
    call     the tools, each declared through `registry` and listed by `library`: `things`, `weighing`, `places`,
             `commands`, `constraints`, `actions`, `questions`, `follow_ups`, `dialogue`, `earlier_turns`
    resolve  `resolve_things` and `resolve_places` turn their arguments into track ids and spots, by way of
             `descriptions`, `filters`, `states` and `hidden`; `corrections` alters an earlier command
    state    `goals` (with `goals_*`) turns each command into clauses, which `imagine` plays out at once
    assess   `progress` (with `progress_*`, `situation`, `disturbance`, `newcomers`) says which steps are wanted
    recall   `memory_update` adds the turn to the `memory`; `unfinished` is for taking up one that was stopped

They share `values` and `stops` (types), `room` and `shapes` (geometry), `wording` (English for replies) and
`step_text` (steps written as calls). Lengths are centimetres in a tool's arguments, and metres everywhere else.
"""
