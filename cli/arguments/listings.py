"""The options of the commands that list, show and try things."""

from pathlib import Path

from .common import Command, add_plugins, add_seed


def register(command: Command) -> None:
    scenes = command("scenes", "listings:scenes", "list the built-in scenes, or draw one")
    scenes.add_argument("scene", nargs="?", metavar="NAME_OR_FILE")
    scenes.add_argument("--out", type=Path, metavar="PNG", help="default: scene.png in a new folder under ./runs")
    scenes.add_argument("--view", choices=("front", "top"), default="front")
    add_seed(scenes)
    tools = command("tools", "listings:tools", "list what a program may call")
    tools.add_argument("name", nargs="?", help="show only this tool")
    add_plugins(tools.add_argument)
