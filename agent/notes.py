"""What the record and the event stream say of each look: the camera's view and the belief table."""

import hashlib
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image

from ..world.belief import Belief
from ..world.facts import Fact
from ..world.objects import Object
from ..world.relations import is_inside, support
from .context import Context
from .state import State

WIDEST = 480  # pixels


def note_look(context: Context, state: State) -> None:
    belief = state.belief
    frame = next(iter(belief.frames.values()), None)
    look = {
        "steps": len(state.steps),
        "view": frame and keep(state, frame.color),
        "things": [thing_row(belief, thing) for thing in belief.things.values()],
    }
    state.looks = [*state.looks, look]
    note_facts(context, state)


def note_facts(context: Context, state: State) -> None:
    """Add to the last look what has since been asked of its pictures."""
    look = state.looks[-1] | {"facts": [_fact_row(state, *key, fact) for key, fact in state.belief.facts.items()]}
    state.looks = [*state.looks[:-1], look]
    context.supervisor.emit({"event": "look", **look, "pictures": state.pictures})


def keep(state: State, rgb: np.ndarray) -> str:
    """Add a picture to the turn's, and return its file name."""
    name = f"{hashlib.blake2b(rgb.tobytes(), digest_size=8).hexdigest()}.jpg"
    if name not in state.pictures:
        image, file = Image.fromarray(rgb), BytesIO()
        image.thumbnail((WIDEST, WIDEST), Image.Resampling.BILINEAR)
        image.save(file, "JPEG", quality=75)
        state.pictures = state.pictures | {name: file.getvalue()}
    return name


def thing_row(belief: Belief, thing: Object) -> dict[str, Any]:
    row: dict[str, Any] = {"id": thing.id, "name": thing.name, "where": whereabouts(belief, thing), "seen": thing.seen}
    row |= {"position": np.round(thing.position, 3).tolist(), "size": np.round(thing.size, 3).tolist()}
    row["yaw"] = round(thing.yaw)
    if thing.hollow:
        row["contents"] = "unknown" if thing.id in belief.unseen else "known"
    return row | ({"grams": round(belief.weights[thing.id] * 1000)} if thing.id in belief.weights else {})


def whereabouts(belief: Belief, thing: Object) -> str:
    if thing.lost or thing.id == belief.held:
        return "lost" if thing.lost else "in the hand"
    base = support(belief, thing.id)
    return "on the table" if base is None else f"{'in' if is_inside(thing, base, belief) else 'on'} the {base.name}"


def _fact_row(state: State, predicate: str, thing: int, fact: Fact) -> dict[str, Any]:
    row = {"id": thing, "name": state.belief.things[thing].name, "predicate": predicate, "truth": fact.truth.value}
    return row | {
        "probability": None if fact.probability is None else round(fact.probability, 3),
        "age": fact.source and state.belief.looks - fact.source.look,
        "image": fact.source and keep(state, fact.source.image),
    }
