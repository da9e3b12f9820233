"""Press a button with the finger tips or a tool. The motion fails unless it feels the force and the travel."""

from ..resolving.things import find, singled_out
from ..session import Session
from ..values import Group
from .verb import Verb


class Press(Verb):
    tool_comes_second = in_place = touches_top = True

    def implied(self, session: Session) -> Group:
        return singled_out(session, find(session, "button", "the"))


PRESS = Press("press")
