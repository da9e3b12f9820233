import http.client
import json
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
import viser
from fronts import COMMAND, PUT, rig, until  # noqa: F401
from playwright.sync_api import expect
from standin import StandIn

from sayso.cli.main import main
from sayso.cli.page.page import Page
from sayso.cli.page.server import Server
from sayso.evals.live import Options
from sayso.world.belief import Belief

# ruff: noqa: F811

MARKUP = '<img src=x onerror="window.ran=1"> {1+1} **bold**'
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}
CONNECT = """([url, protocol]) => new Promise((done) => {
    const socket = new WebSocket(url, [protocol]);
    socket.onopen = () => done("open");
    socket.onerror = () => done("refused");
})"""
expect.set_options(timeout=60_000)


@pytest.fixture
def server():
    server = Server(0)
    yield server
    server.stop()


def status(server, path="/", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.get_port(), timeout=30)
    connection.request("GET", path, headers=headers)
    found = connection.getresponse().status
    connection.close()
    return found


def test_a_conversation_in_the_browser(rig, server, page, tmp_path):
    def say(text):
        page.get_by_role("textbox").first.press_sequentially(text)
        page.keyboard.press("Enter")

    def click(name):
        page.get_by_role("button", name=name, exact=True).dispatch_event("click")

    rig.asks, rig.model.replies = True, [PUT, PUT, f"answer({MARKUP!r})"]
    front, fetched = Page(server, rig.settings, Options(rig.scene, out=tmp_path / "out"), speed=100), []
    front.live.open().result()
    server.scene.set_global_visibility(False)  # drawing without a GPU would be most of the cost
    moving, replies, state = threading.Event(), page.locator(".reply"), page.locator("#state")
    rig.robot.watchers.append((60, lambda: moving.is_set() or (moving.set(), until(lambda: front.live.halted))))
    page.on("request", lambda request: fetched.append(request.url))
    page.set_viewport_size({"width": 800, "height": 480})
    page.goto(server.address)
    expect(page.locator("#beliefs")).to_contain_text("red block")

    say(COMMAND)
    expect(page.locator("#question")).to_contain_text('pick("red block")')
    assert not moving.is_set()
    click("Move")
    until(moving.is_set)
    click("Stop")
    expect(replies.first).to_contain_text("stopped")
    expect(state).to_contain_text("Halted")
    click("Resume")
    expect(state).to_contain_text("Ready")

    say(COMMAND)
    until(lambda: front.live.question and front.live.question.answer(True) or not rig.model.replies[1:])
    until(lambda: front.live.question and front.live.question.answer(True) or not front.live.busy)
    expect(replies.first).to_contain_text("done")
    expect(page.locator("#beliefs")).to_contain_text("in the blue bowl")
    expect(page.locator("#options .chosen")).to_contain_text("place(")

    say(MARKUP)
    expect(replies.first).to_contain_text(MARKUP)
    expect(page.locator(".said").first).to_have_text(MARKUP)
    front.live.close()

    assert page.evaluate("window.ran") is None
    assert {url for url in fetched if url.startswith("http")} == {f"{server.address}/"}
    turns = json.loads((tmp_path / "out" / "record.json").read_text())["turns"]
    assert [(t["instruction"], t["status"]) for t in turns] == [
        (COMMAND, "stopped"),
        (COMMAND, "done"),
        (MARKUP, "answered"),
    ]


def test_esc_and_a_typed_stop_halt_the_arm_wherever_the_focus_is(rig, server, page):
    rig.model.replies = [PUT]
    live = Page(server, rig.settings, Options(rig.scene, save=False), speed=100).live
    live.open().result()
    server.scene.set_global_visibility(False)
    rig.robot.watchers.append((60, lambda: until(lambda: live.halted)))
    page.set_viewport_size({"width": 800, "height": 480})
    page.goto(server.address)
    box = page.get_by_role("textbox").first

    turn = live.command(COMMAND)
    box.fill("No, stop!")
    box.press("Enter")
    assert turn.result(30).status == "stopped"

    live.resume().result()
    box.press("Escape")
    until(lambda: live.halted)

    live.resume().result()
    page.locator('[data-dock-region-collapse="left"]').dispatch_event("click")
    expect(page.get_by_role("button", name="Stop", exact=True)).to_have_count(0)
    page.keyboard.press("Escape")
    until(lambda: live.halted)
    live.close()


def test_another_origins_page_can_neither_connect_nor_frame_it(server, page):
    class Other(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f'<iframe src="{server.address}"></iframe>'.encode())

    with HTTPServer(("127.0.0.1", 0), Other) as other:
        threading.Thread(target=other.handle_request, daemon=True).start()
        page.goto(f"http://127.0.0.1:{other.server_port}")
    target = [server.address.replace("http", "ws"), f"viser-v{viser.__version__}"]

    assert page.evaluate(CONNECT, target) == "refused"
    assert page.frames[1].title() != "Sayso"
    page.goto(f"{server.address}/nothing")
    assert page.evaluate(CONNECT, target) == "open"


def test_only_its_own_names_origin_and_path_are_served(server):
    port = server.get_port()
    rebound = f"rebound.invalid:{port}"

    assert status(server) == status(server, Host=f"localhost:{port}") == 200
    assert status(server, **UPGRADE, Origin=server.address) == 101
    assert status(server, **UPGRADE) == status(server, **UPGRADE, Origin="null") == 403
    assert status(server, Host=rebound) == status(server, **UPGRADE, Host=rebound, Origin=f"http://{rebound}") == 403
    assert status(server, f"/?websocket=ws://127.0.0.1:{port}") == 404


def test_with_no_tab_open_a_robot_that_asks_does_not_move(rig, server):
    rig.asks, rig.model.replies = True, [PUT]
    live = Page(server, rig.settings, Options(rig.scene, save=False)).live

    assert live.command(COMMAND).result().status == "stopped" and rig.robot.seconds < 0.5
    live.close()


def test_the_simulation_is_held_to_the_clock_and_drawn(rig, server, monkeypatch):
    clock = [0.0]
    fake = type("Time", (), {"monotonic": lambda: clock[0], "sleep": lambda s: clock.append(clock.pop() + s)})
    monkeypatch.setattr("sayso.cli.page.page.time", fake)
    live = Page(server, rig.settings, Options(rig.scene, save=False), speed=2).live
    rig.model.replies = ['pick("red block")']

    live.command("pick up the red block").result()
    block, seconds = rig.robot.world.bodies["red block"].id, rig.robot.seconds
    live.close()

    nodes = server.scene._handle_from_node_name
    drawn = next(node for name, node in nodes.items() if name.endswith(f"/body {block} link -1"))
    assert clock[0] == pytest.approx(seconds / 2, abs=0.1) and np.asarray(drawn.position)[2] > 0.1


def test_marks_take_the_cameras_place_and_facts_join_their_things(rig, server):
    front = Page(server, rig.settings, Options(rig.scene, save=False))
    thing = {"id": 3, "name": "white plate", "where": "on the table", "seen": True}
    facts = [
        {"id": 3, "predicate": p, "truth": t, "probability": None} for p, t in (("dirty", "false"), ("wet", "unknown"))
    ]
    pictures, step = (
        {"v": b"view", "m": b"marks"},
        {"call": "wipe()", "language": 0.5, "affordance": 0.5, "options": []},
    )

    front.on_event({"event": "look", "view": "v", "things": [thing], "facts": facts, "pictures": pictures}, Belief())
    assert "dmlldw==" in front._camera.content
    front.on_event({"event": "choice", **step, "marks": "m", "pictures": pictures}, Belief())

    assert "bWFya3M=" in front._camera.content and "0.25" in front._options.content
    assert ">not dirty<" in front._beliefs.content and ">wet?<" in front._beliefs.content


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
