"""`sayso scenes` and `sayso tools`."""

from argparse import Namespace

from PIL import Image
from rich.padding import Padding
from rich.table import Table

from ..errors import BadInput
from ..evals.plugins import import_plugin
from ..evals.store import new_folder
from ..files import one_of
from ..sim.scene import load_scene, scene_names
from ..sim.simulation import Simulation
from ..tools.library import all_tools
from .display import plain, terminal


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


def tools(arguments: Namespace) -> int:
    for plugin in arguments.plugins:
        import_plugin(plugin)
    known, console = all_tools(), terminal()
    try:
        names = [one_of(arguments.name, known, "tool")] if arguments.name else known
    except ValueError as error:
        raise BadInput(f"{error}.") from None
    for name in names:
        console.print(plain(known[name].usage, "bold" if known[name].builtin else "bold cyan"), soft_wrap=True)
        console.print(Padding.indent(plain(known[name].doc), 4))
    return 0
