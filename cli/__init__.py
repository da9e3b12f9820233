"""The commands. No logic of its own."""
