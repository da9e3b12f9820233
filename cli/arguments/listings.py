"""The options of the commands that list, show and try things."""

from pathlib import Path

from .common import Command, add_options, add_seed


def register(command: Command) -> None:
    scenes = command("scenes", "scenes:scenes", "list the built-in scenes, or draw one")
    scenes.add_argument("scene", nargs="?", metavar="NAME_OR_FILE")
    scenes.add_argument("--out", type=Path, metavar="PNG", help="default: scene.png in a new folder under ./runs")
    scenes.add_argument("--view", choices=("front", "top"), default="front")
    add_seed(scenes)

    tools = command("tools", "tools:tools", "list the tools, skills and predicates, or call one")
    add = tools.add_argument
    add("name", nargs="?", metavar="NAME_OR_CALL", help="""show only this, or make a call such as 'count("block")'""")
    add("--scene", metavar="NAME_OR_FILE", help="where the call is made (default: blocks)")
    add("--perception", choices=("oracle", "camera"), default="oracle", help="default: oracle, which loads no model")
    add_seed(tools)
    add_options(add, "plugins")

    prompts = command("prompts", "prompts:prompts", "list, export or render the prompts")
    add = prompts.add_argument
    add("name", nargs="?", help="show this template or, with --scene or --instruction, what it sends")
    add("--export", type=Path, metavar="DIR", help="copy the templates there, to edit")
    add("--scene", metavar="NAME_OR_FILE", help="default: blocks")
    add("--instruction", metavar="TEXT", help="default: one that suits the prompt")
    add("--prompts", type=Path, metavar="DIR", help="templates that replace the shipped ones")
    add_seed(prompts)
    add_options(add, "plugins")
