"""The two faults that are not the agent's: each has an exit status and a message fit to show."""


class BadInput(ValueError):
    """Something the user gave cannot be used. Exit status 2."""


class Unreachable(RuntimeError):
    """A model or robot could not be reached or gave no usable reply. Exit status 3."""
