"""The graph, its state and its stages.

The graph    `agent` is the public class. `graph` wires the nodes of `stages/`, which read a `state` and a `context`.
Running it   `runner` takes a `request` through the graph. `supervisor` makes each node stoppable (`interruption`),
             and `checkpoints/` keeps it for after a crash. `method` and `limits` say how much of it runs.
For stages   `cameras`, `knowledge` (what is left to find out), `prompting/`, `script` (a suspended program),
             `options`, `sampling` and `chances` (candidate steps), and `refinement/` (task and motion planning).
Replies      `conclusion` of a goal that is met, `foresight` for a plan in words, `phrases`, and `claims`.
Records      `events`, `notes`, `result`.
No robot     `photos/`.
"""
