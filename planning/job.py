"""A job for the general motion, as data."""

from pydantic import BaseModel, ConfigDict

from .spot import Spot


class Job(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    verb: str
    thing: int | None = None
    """What is acted on."""
    tool: int | None = None
    """What is held to do it. None is the bare hand."""
    spot: Spot | None = None
    part: str = ""
    """The part that matters, in the user's words."""
