"""The scenes and commands that the speed benchmarks share. A seed chooses the colours as well as the layout."""

from random import Random

from sayso.planning.vocabulary import COLORS
from sayso.sim.scene import Scene

SIZES = (3, 10, 30)


def table(count: int, seed: int) -> tuple[Scene, str, str]:
    """`count` objects, among them a button; and the names of a block and a bowl that have no look-alike."""
    own, bowl, *others = Random(seed).sample(COLORS, len(COLORS))
    objects = [("block", own), ("bowl", bowl), ("button", others[-1])]
    objects += [(("block", "ball")[(i + i // len(others)) % 2], others[i % len(others)]) for i in range(count - 3)]
    scene = Scene.model_validate({"objects": [{"kind": kind, "color": color} for kind, color in objects]})
    return scene, f"{own} block", f"{bowl} bowl"
