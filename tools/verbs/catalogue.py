"""The list of verbs."""

from .by_part import PICK_BY_PART, PUT_ON_PART
from .close import CLOSE
from .pour import POUR
from .press import PRESS
from .pull import PULL
from .sweep import SWEEP
from .verb import Verb
from .wipe import WIPE

VERBS: dict[str, Verb] = {
    verb.name: verb for verb in (PUT_ON_PART, PICK_BY_PART, SWEEP, WIPE, PRESS, PULL, POUR, CLOSE)
}
"""Where several could replace a `put`, the first does."""
JOBS = tuple(name for name, verb in VERBS.items() if not verb.carries)
"""The verbs that `do` takes."""


def verb_named(name: str) -> Verb:
    """The declared verb or, for one that a program has made up, the default."""
    return VERBS.get(name) or Verb(name)
