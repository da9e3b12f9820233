"""The options of `teach`."""

from pathlib import Path

from .common import Command, add_seed, real


def register(command: Command) -> None:
    teach = command("teach", "teach:teach", "learn a predicate, or a word for an object, from a few examples")
    teach.add_argument("name", metavar="WORD", help="what instructions will call it, such as ripe, duck or 'lucky cup'")
    teach.add_argument("--out", type=Path, default=Path("taught"), metavar="DIR", help="default: taught")
    add_seed(teach)
    several = {"nargs": "+", "action": "extend", "default": []}
    add = teach.add_argument_group("a predicate").add_argument
    add("--yes", **several, metavar="IMAGE", help="photographs of things that it is true of, one thing in each")
    add("--no", **several, metavar="IMAGE", help="photographs of things that it is false of")
    add("--scene", metavar="NAME_OR_FILE", help="take --yes and --no as names of this scene's objects, and render them")
    add("--view", choices=("any", "top", "inside"), help="what must be in sight to tell (default: any side)")
    add("--kinds", **several, metavar="KIND", help="the kinds that it is said of (default: all)")
    add = teach.add_argument_group("a word for an object").add_argument
    add("--images", **several, type=Path, metavar="IMAGE", help="photographs of it, from above and from the side")
    add("--mesh", type=Path, metavar="FILE", help="its OBJ, STL, GLB, glTF, PLY, DAE or URDF file")
    add("--size", nargs=3, type=real(0.005, 0.5), metavar=("X", "Y", "Z"), help="the mesh's size in metres")
    add("--scale", type=real(1e-6, 1e6), metavar="FACTOR", help="a factor on the mesh's own size, in place of --size")
    add("--up", metavar="AXIS", help="which of the mesh's axes points up, such as y or --up=-x (default: z or y)")
    add("--color", help="the colour that scenes give the mesh (default: its own, or any if it has none)")
