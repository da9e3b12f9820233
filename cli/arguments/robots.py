"""The options of the commands for your own robot."""

from pathlib import Path

from .common import Command, add_seed, whole
from .talk import add_confirm, add_scene


def register(command: Command) -> None:
    serve = command("serve", "robots:serve", "put a simulation behind rosbridge's protocol, to rehearse with")
    add_scene(serve)
    add_seed(serve)
    add = serve.add_argument
    add("--robot", default="panda", metavar="NAME_OR_FILE", help="panda (default), xarm6, or a robot file")
    add("--port", type=whole(0, 65535), default=0, metavar="N", help="on 127.0.0.1 (default: any that is free)")
    add("--real-time", action="store_true", help="move at a real arm's pace, and not as fast as possible")
    add("--out", type=Path, default=Path("rehearsal.yaml"), metavar="FILE", help="the robot file to write")

    check = command("check-robot", "robots:check", "check a robot against the protocol")
    check.add_argument("robot", help="panda, xarm6, a robot file, or FILE_OR_MODULE:NAME of what makes your `Robot`")
    add_confirm(check)
