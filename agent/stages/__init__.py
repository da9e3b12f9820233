"""The graph's nodes, a file for each."""
