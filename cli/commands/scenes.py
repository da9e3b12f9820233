"""`sayso scenes`."""

from argparse import Namespace

from PIL import Image
from rich.table import Table

from ...errors import BadInput
from ...runtime.store import new_folder
from ...sim.scene import load_scene, scene_names
from ...sim.simulation import Simulation
from ..display import plain, terminal


def scenes(arguments: Namespace) -> int:
    table = Table.grid(padding=(0, 2))
    for name in [arguments.scene] if arguments.scene else scene_names():
        table.add_row(plain(name, "bold"), plain(", ".join(load_scene(name).named())))
    terminal().print(table)
    if arguments.scene:
        if arguments.out and (arguments.out.exists() or arguments.out.suffix.lower() != ".png"):
            raise BadInput(f"--out {arguments.out}: give a .png file that does not exist yet.")
        with Simulation(arguments.scene, arguments.seed) as simulation:
            picture = Image.fromarray(simulation.picture(arguments.view))
        picture.save(path := arguments.out or new_folder(None) / "scene.png")
        print(f"Picture: {path}")
    return 0
