"""The skills, by name."""

from .drawer import CLOSE, OPEN
from .lid import LIFT
from .look import INSPECT, LOOK
from .pick import PICK
from .place import PLACE
from .push import PUSH
from .reach import MOVE_GRIPPER
from .skill import Skill
from .turn import TURN
from .use import USE
from .weigh import WEIGH

MOTIONS = {skill.name: skill for skill in (PICK, PLACE, PUSH, TURN, MOVE_GRIPPER)}
"""Those that a model's own step program calls by name."""
SKILLS = MOTIONS | {skill.name: skill for skill in (LOOK, INSPECT, OPEN, CLOSE, LIFT, WEIGH, USE)}
USERS: dict[str, Skill] = {}
"""Those among them that `sayso.skill` has added."""
