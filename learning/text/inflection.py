"""Other forms of an imperative, so that training text can speak of an action without ordering it."""

import re

REGULAR = (
    "place move stack push slide turn rotate pick lift arrange line gather open close wipe press pour pull weigh sort "
    "remove clear empty use carry pack stow fetch position deposit park rest chuck toss dump stash store tuck load "
    "shift nudge pile unstack transfer switch collect group twist shove raise lower fill form create tidy clean brush "
    "exchange pass hand return relocate scoot"
)
DOUBLING = "drop grab swap pop tip plop slip drag bin"
IRREGULAR = {
    **{verb: (verb, verb) for verb in ("put", "set", "shut", "fit")},
    **{"take": ("took", "taken"), "give": ("gave", "given"), "throw": ("threw", "thrown"), "get": ("got", "got")},
    **{"make": ("made",) * 2, "bring": ("brought",) * 2, "sweep": ("swept",) * 2, "lay": ("laid",) * 2},
    **{"stick": ("stuck",) * 2, "build": ("built",) * 2, "slide": ("slid",) * 2, "spin": ("spun",) * 2},
    **{"stand": ("stood",) * 2, "hold": ("held",) * 2, "send": ("sent",) * 2},
}
_DOUBLED = {*DOUBLING.split(), "put", "set", "shut", "fit", "get", "spin", "transfer"}
_VERBS = "|".join(sorted({*REGULAR.split(), *_DOUBLED, *IRREGULAR}))
_VERB = re.compile(rf"(^|\band |\bthen )({_VERBS})\b(?= )")


def inflections(imperative: str) -> dict[str, str]:
    """By the names of the frames' slots. Empty if it does not begin with a known verb."""
    if not _VERB.match(imperative):
        return {}
    slots = ("act", "acting", "acted", "done", "acts")
    return {slot: _VERB.sub(lambda at, k=k: at[1] + _forms(at[2])[k], imperative) for k, slot in enumerate(slots)}


def _forms(verb: str) -> tuple[str, ...]:
    stem = verb + verb[-1] if verb in _DOUBLED else verb.removesuffix("e")
    softened = re.sub(r"(?<=[^aeo])y$", "i", stem)
    past = IRREGULAR.get(verb, (f"{softened}ed",) * 2)
    present = f"{softened}es" if verb.endswith(("s", "sh", "ch")) or softened != stem else f"{verb}s"
    return verb, f"{stem}ing", *past, present
