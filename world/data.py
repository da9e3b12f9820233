"""The base of every value that is recorded or checkpointed."""

from pydantic import BaseModel, ConfigDict


class Data(BaseModel):
    """Frozen, and JSON all the way down: it takes no unknown fields and no infinite numbers."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
