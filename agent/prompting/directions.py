"""The robot's left and right as the table's. It faces the user, so its left is the right of the overhead picture."""

import re

_ROBOTS_SIDE = re.compile(
    r"""\b(?P<lead>to|towards?|on|at|in|from)\ (?:your|ur|(?:the\ )?(?:robot|arm)['’]?s)(?:\ own)?
    \ (?P<side>left|right)\b(?!\ (?:hand(?!\ side)|arm|finger|gripper))""",
    re.VERBOSE | re.IGNORECASE,
)
OPPOSITE = {"left": "right", "right": "left"}


def in_table_frame(instruction: str) -> str:
    return _ROBOTS_SIDE.sub(lambda said: f"{said['lead']} the {OPPOSITE[said['side'].lower()]}", instruction)
