"""The options of `ui` and `mcp`."""

from argparse import ArgumentParser
from pathlib import Path

from .common import Command, add_agent, add_seed, real, whole
from .talk import add_confirm, add_scene


def register(command: Command) -> None:
    ui = command("ui", "ui:serve", "hold a conversation in a browser, with the scene in 3D")
    add = ui.add_argument
    add("--port", type=whole(0, 65535), default=8080, metavar="N", help="on 127.0.0.1 (default: 8080; 0: any free one)")
    add(
        "--speed", type=real(0.1, 100), default=1.0, metavar="X", help="of a simulation, against the clock (default: 1)"
    )
    add("--no-clip", dest="clip", action="store_false", help="save no clip, which is quicker")
    _live(ui, "default: a new folder under ./runs")
    _live(command("mcp", "mcp_server:serve", "serve the robot to an assistant, by MCP on stdio"), "default: nowhere")


def _live(command: ArgumentParser, saved: str) -> None:
    add_scene(command)
    add_seed(command)
    command.add_argument("--out", type=Path, metavar="DIR", help=f"where to save the run ({saved})")
    add_confirm(command)
    add_agent(command, cached=False)
