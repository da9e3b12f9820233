"""The graph, its state and its stages."""
