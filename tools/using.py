"""`use`: the general motion, for a job that has no name in the language."""

from .enact import enact
from .finding import definite, group, present
from .jobs import JOBS
from .registry import builtin
from .session import Session
from .spots import as_places
from .stops import ToolError
from .values import Act, Things, Where

MAX_WORDS = 300


@builtin
def use(session: Session, verb: str, thing: Things, tool: Things = None, to: Where = None, how: str = "") -> None:
    """One contact motion that no other call makes, such as to nudge, drag, tap or rub: a vision model picks the points.
    With no tool the closed finger tips do it; `to` is where the thing should end, and `how` says more in words."""
    if not verb.strip() or len(verb) + len(how) > MAX_WORDS or verb in ("pick", "put"):
        raise ToolError(f"use() takes a verb other than pick or put, and at most {MAX_WORDS} characters in all.")
    other = None if tool is None else definite(session, group(session, tool))
    places = () if to is None else as_places(session, to)
    things = present(group(session, thing))
    enact(
        session, Act(verb="use", skill=verb, things=things, other=other, places=places, part=how * (verb not in JOBS))
    )
