"""The graph's nodes, a file for each. `survey` and `resume` are not nodes, but serve `verify` and others."""
