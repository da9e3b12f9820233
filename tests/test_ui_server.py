"""The page's server and what it posts, without a browser."""

import http.client
import json
import socket
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from fronts import COMMAND, PUT, pictures, rig, serve  # noqa: F401
from standin import StandIn
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from sayso import Simulation
from sayso.cli.main import main
from sayso.cli.page.panels import html
from sayso.cli.page.picture import COLUMNS, labels, thing_at
from sayso.cli.page.server import MAX_AUDIO_BYTES
from sayso.models import speech
from sayso.runtime.oracle import Oracle
from sayso.sim.scene import Scene
from sayso.world.belief import Belief

# ruff: noqa: F811

UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}


def request(server, path="/", body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    found = response.status, response.read()
    connection.close()
    return found


def tab(server):
    return connect(f"ws://127.0.0.1:{server.port}/socket", origin=server.address, proxy=None)


def test_only_its_own_names_and_origin_are_served(serve):
    front, server = serve()
    rebound = f"rebound.invalid:{server.port}"

    def status(*arguments, **headers):
        return request(server, *arguments, **headers)[0]

    assert status() == status(Host=f"localhost:{server.port}") == 200 and status(Host=rebound) == 403
    assert status("/socket", **UPGRADE, Origin=server.address) == 101
    for foreign in ({}, {"Origin": "null"}, {"Origin": f"http://{rebound}", "Host": rebound}):
        assert {status(path, **UPGRADE, **foreign) for path in ("/socket", "/view")} == {403}
        assert {status(path, b"", **foreign) for path in ("/stop", "/speech")} == {403}
    assert status(f"/view?websocket=ws://127.0.0.1:{server.port}") == 307
    with pytest.raises(InvalidStatus):
        connect(f"ws://127.0.0.1:{front.viewer.get_port()}", origin=server.address, proxy=None)
    assert not front.live.halted
    assert status("/stop", b"", Origin=server.address) == 204 and front.live.halted


def test_a_bad_message_is_refused_and_the_tab_can_still_stop_the_arm(serve):
    _, server = serve()
    bad = ["{", b"\xff", '{"do": "point in picture", "x": 2, "y": 0}', '{"do": "open", "scene": "scene.yaml"}']
    bad += [json.dumps({"do": "say", "text": text}) for text in (" ", "x" * 3000)]

    with tab(server) as connection:
        told = map(json.loads, connection)
        for message in bad:
            connection.send(message)
            assert next(each["refusal"] for each in told if "refusal" in each)
        connection.send('{"do": "stop"}')
        assert any(each["parts"].get("state", {}).get("halted") for each in told)


def test_audio_is_limited_and_silence_has_no_words(serve):
    _, server = serve()

    def hear(body):
        status, reply = request(server, "/speech", body, Origin=server.address)
        return status, json.loads(reply)

    assert hear(bytes(MAX_AUDIO_BYTES)) == hear(b"x") == (200, {"words": "", "stopped": False})
    status, reply = hear(bytes(MAX_AUDIO_BYTES + 4))
    assert status == 413 and f"{speech.MAX_SECONDS} seconds" in reply["refusal"]
    assert hear(np.full(9, np.nan, "<f4").tobytes())[0] == 400


def test_with_no_tab_open_a_robot_that_asks_does_not_move(rig, serve):
    rig.asks, rig.model.replies = True, [PUT]
    front, _ = serve()

    assert front.live.command(COMMAND).result().status == "stopped" and rig.robot.seconds < 0.5


def test_the_simulation_is_held_to_the_clock_and_drawn(rig, serve, monkeypatch):
    clock = [0.0]
    fake = type("Time", (), {"monotonic": lambda: clock[0], "sleep": lambda s: clock.append(clock.pop() + s)})
    monkeypatch.setattr("sayso.cli.page.page.time", fake)
    front, _ = serve(speed=2)
    rig.model.replies = ['pick("red block")']

    front.live.command("pick up the red block").result()
    block, seconds = rig.robot.world.bodies["red block"].id, rig.robot.seconds
    serve.end()

    nodes = front.viewer.scene._handle_from_node_name
    drawn = next(node for name, node in nodes.items() if name.endswith(f"/body {block} link -1"))
    assert clock[0] == pytest.approx(seconds / 2, abs=0.1) and np.asarray(drawn.position)[2] > 0.1


def test_marks_take_the_cameras_place_and_facts_join_their_things(serve):
    front, server = serve()
    thing = {"id": 3, "name": "white plate", "where": "on the table", "seen": True}
    facts = [
        {"id": 3, "predicate": p, "truth": t, "probability": None} for p, t in (("dirty", "false"), ("wet", "unknown"))
    ]
    files, step = {"v": b"view", "m": b"marks"}, {"call": "wipe()", "language": 0.5, "affordance": 0.5, "options": []}

    def shown_after(event):
        front.on_event(event | {"pictures": files}, Belief())
        with tab(server) as connection:
            return json.loads(connection.recv())["parts"]

    assert "dmlldw==" in shown_after({"event": "look", "view": "v", "things": [thing], "facts": facts})["camera"]
    parts = shown_after({"event": "choice", **step, "marks": "m"})

    assert "bWFya3M=" in parts["camera"] and "0.25" in parts["options"]
    assert ">not dirty<" in parts["beliefs"] and ">wet?<" in parts["beliefs"]


def test_a_vessel_with_something_in_it_does_not_ask_for_its_contents():
    cup = {"id": 3, "name": "blue cup", "where": "on the table", "seen": True, "contents": "unknown"}

    assert "contents?" in html("beliefs", [cup], [], set()) and "may hold more" in html("beliefs", [cup], [], {3})


def test_in_a_crowded_picture_no_number_covers_another_and_a_click_finds_each_thing(pictures):
    objects = [{"kind": "bowl", "color": "blue", "at": (0, -0.1)}]
    objects += [{"kind": "ball", "color": "red", "inside": "blue bowl"}]
    objects += [{"kind": "block", "at": (x, y)} for x in np.linspace(-0.2, 0.2, 7) for y in (0.05, 0.12, 0.19)]
    with Simulation(Scene(objects=objects)) as simulation:
        belief = Oracle(simulation).look(Belief())

    placed = labels(belief)

    assert len(placed) == len(objects)
    assert min(np.abs(np.subtract(a.centre, b.centre)).max() for a, b in combinations(placed, 2)) > 0.99 / COLUMNS
    assert [thing_at(belief, *label.anchor) for label in placed] == [label.thing.id for label in placed]
    assert thing_at(belief, 0.02, 0.98) is None


def test_a_taken_port_is_bad_input(rig, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["ui", "--port", str(taken.getsockname()[1])]) == 2
    assert "Give another --port" in capsys.readouterr().err


def test_the_command_prints_its_address_and_ends_on_a_signal(tmp_path):
    options = "--port 0 --perception oracle --robot xarm6 --model openai:m --base-url"
    command = [sys.executable, "-m", "sayso.cli", "ui", *options.split()]
    with (
        StandIn() as model,
        subprocess.Popen([*command, model.url], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process,
    ):
        try:
            first = process.stdout.readline()
        finally:
            process.terminate()
    assert first.startswith("Sayso is at http://127.0.0.1:") and process.returncode == 0
