"""What a tab may ask for."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

Share = Annotated[float, Field(ge=0, le=1)]


class Say(BaseModel):
    do: Literal["say"]
    text: str


class Stop(BaseModel):
    do: Literal["stop"]
    only_if_busy: bool = False
    """For an Esc that also closes a list, or cancels a recording."""


class Resume(BaseModel):
    do: Literal["resume"]


class Answer(BaseModel):
    do: Literal["answer"]
    question: str
    """Its id, so that a late or double click cannot allow the next step."""
    allowed: bool


class Point(BaseModel):
    do: Literal["point"]
    thing: int | None


class PointInPicture(BaseModel):
    do: Literal["point in picture"]
    x: Share
    y: Share


class OpenScene(BaseModel):
    do: Literal["open"]
    scene: str


Message = Say | Stop | Resume | Answer | Point | PointInPicture | OpenScene
read_message = TypeAdapter[Message](Annotated[Message, Field(discriminator="do")]).validate_json
