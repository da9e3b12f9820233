"""The graph's nodes, a file for each. `survey` is part of `verify`, and `resume` of `begin`, `verify` and `remember`."""
