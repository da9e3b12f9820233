"""The built-in skills, by name."""

from .pick import PICK
from .place import PLACE
from .push import PUSH
from .reach import MOVE_GRIPPER
from .turn import TURN

SKILLS = {skill.name: skill for skill in (PICK, PLACE, PUSH, TURN, MOVE_GRIPPER)}
