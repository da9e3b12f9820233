"""The page in Chromium. Only one test loads the 3D view, since drawing without a GPU is most of the cost."""

import json
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from arms import serving
from fronts import COMMAND, PUT, pictures, rig, serve, until  # noqa: F401
from PIL import Image
from playwright.sync_api import expect
from standin import Http, StandIn

from sayso.cli.page.messages import Answer
from sayso.models import speech
from sayso.models.load import load_model
from sayso.runtime import live, robots
from sayso.runtime.oracle import Oracle
from sayso.runtime.settings import Settings

# ruff: noqa: F811

SIZES = [(360, 640), (390, 720), (844, 390), (820, 1100), (1280, 720)]
SPOKEN = Path(__file__).with_name("spoken.wav")
"""`COMMAND`, in Piper's synthetic voice en_US-ljspeech-medium."""
MARKUP = '<img src=x onerror="window.ran=1"> {1+1} **bold**'
CONNECT = """(url) => new Promise((done) => {
    const socket = new WebSocket(url);
    socket.onopen = () => done("open");
    socket.onerror = () => done("refused");
})"""
UNCOVERED = """(element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const at = (x, y) => element.contains(document.elementFromPoint(left + x * width, top + y * height));
    return at(0.5, 0.05) && at(0.5, 0.95) && at(0.1, 0.5) && at(0.9, 0.5) ? [width, height] : [0, 0];
}"""
HARD_TO_READ = """() => {
    const channels = (color) => color.match(/[\\d.]+/g).map(Number);
    const linear = (value) => ((value /= 255) <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const luminance = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
    const behind = (element) => {
        const color = channels(getComputedStyle(element).backgroundColor);
        return color[3] === 0 ? behind(element.parentElement) : color;
    };
    return [...document.body.querySelectorAll(":not(.unseen, :disabled)")].filter((element) => {
        if (!element.checkVisibility() || ![...element.childNodes].some((node) => node.data?.trim())) return false;
        const style = getComputedStyle(element), { left, right } = element.getBoundingClientRect();
        const ratio = luminance(channels(style.color)) / luminance(behind(element));
        return parseFloat(style.fontSize) < 12 || Math.max(ratio, 1 / ratio) < 4.5 || left < 0 || right > innerWidth;
    }).map((element) => element.outerHTML);
}"""
IS_DARK = "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 128"
REFUSED_MICROPHONE = """() => {
    navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotAllowedError"));
}"""
MICROPHONE = """(bytes) => {
    navigator.mediaDevices.getUserMedia = async () => new MediaStream();
    window.MediaRecorder = class {
        start() {}
        stop() { this.ondataavailable({ data: new Blob([new Uint8Array(bytes)]) }); }
    };
}"""
"""It gives a whole file as the recording, since one made in real time loses sound on a busy machine."""
expect.set_options(timeout=60_000)


class Tab:
    def __init__(self, page):
        self.page, self.box = page, page.get_by_role("textbox", name="Command")
        self.state, self.notice, self.replies = map(page.locator, ("#state", "#notice", ".reply"))
        page.set_default_timeout(60_000)
        page.set_viewport_size({"width": 844, "height": 390})

    def open(self, server, view="beliefs"):
        self.page.goto(f"{server.address}/#view={view}")
        expect(self.state).to_have_text("Ready")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def send(self, text):
        self.box.fill(text)
        self.box.press("Enter")

    def reply_to(self, act):
        before = self.replies.count()
        act()
        return expect(self.replies.nth(before))

    def say(self, text):
        return self.reply_to(lambda: self.send(text))

    def find(self, channel):
        """Where the 3D view is reddest (0) or bluest (2), once it has drawn such a thing."""

        def drawn():
            image = np.asarray(Image.open(BytesIO(self.page.screenshot(clip=stage))).convert("RGB"), int)
            pixels = np.argwhere(image[..., channel] > 70 + np.delete(image, channel, 2).max(2))
            return len(pixels) > 30 and tuple(np.median(pixels, axis=0)[::-1] + (stage["x"], stage["y"]))

        stage = self.page.locator("#stage").bounding_box()
        return until(drawn)


@pytest.fixture
def tab(page):
    return Tab(page)


def hold_until_halted(rig, front):
    """The next motion waits for a stop. The event is set once it does."""
    moving = threading.Event()
    rig.robot.watchers.append((60, lambda: moving.is_set() or (moving.set(), until(lambda: front.live.halted))))
    return moving


def test_every_size_shows_stop_the_table_the_conversation_and_the_box_together(rig, pictures, serve, tab, subtests):
    rig.asks, rig.model.replies, page = True, [f"answer({'long ' * 200!r})", PUT], tab.page
    _, server = serve()
    page.route("**/view", lambda route: route.fulfill(body=""))
    tab.open(server)
    tab.say("x" * 300).to_contain_text("long")
    tab.send(COMMAND)
    expect(tab.button("Move")).to_be_visible()

    def at_least(locator, *size):
        assert np.all(np.array(locator.evaluate(UNCOVERED)) >= size), locator

    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for view in ["3d", "camera", "beliefs"] if width < 1100 else ["all"]:
            page.evaluate("view => document.querySelector(`[value='${view}']`)?.click()", view)
            for scheme in ("light", "dark"):
                page.emulate_media(color_scheme=scheme)
                with subtests.test(width=width, view=view, scheme=scheme):
                    assert page.evaluate(HARD_TO_READ) == []
                    assert page.evaluate(IS_DARK) == (scheme == "dark")
            with subtests.test(width=width, view=view):
                for selector in ("#stop", "#talk", "#send", "[data-allow]", "[data-forbid]"):
                    at_least(page.locator(selector), 44, 44)
                at_least(page.locator("#command"), 200, 44)
                at_least(page.locator("#scroller"), 330, 120)
                if view in ("3d", "all"):
                    at_least(page.locator("#stage"), 360, 240)
                if view in ("camera", "all"):
                    at_least(page.locator(".picture"), 300, 220)
                    for number in page.locator("#camera button").all():
                        at_least(number, 24, 24)
                if view in ("beliefs", "all"):
                    at_least(page.locator("#beliefs td").first, 140, 20)

    page.set_viewport_size({"width": 360, "height": 340})  # with a phone's keyboard up
    page.locator("#scene").click()
    at_least(tab.button("Stop"), 44, 44)
    at_least(tab.box, 200, 44)


def test_things_are_drawn_clicked_and_dragged_in_3d_where_esc_still_stops(rig, serve, tab):
    (front, server), page, fetched = serve(), tab.page, []
    page.on("request", lambda request: fetched.append(request.url))
    page.set_viewport_size({"width": 360, "height": 640})
    tab.open(server, "3d")
    x, y = tab.find(0)

    page.mouse.click(x, y)
    expect(page.locator("#pointed")).to_contain_text("red block")

    page.mouse.down()
    page.mouse.move(x, y + 25, steps=3)
    page.mouse.up()
    expect(page.locator(".note").last).to_have_text("You moved the red block.")
    assert front.live.look().result().things[0].position[1] < -0.03

    assert page.evaluate("document.activeElement.tagName") == "IFRAME"
    page.keyboard.press("Escape")
    expect(tab.state).to_have_text("Halted")
    assert all(url.startswith(server.address) for url in fetched if url.startswith("http"))


def test_a_suggestion_is_stopped_resumed_and_finished_and_markup_stays_text(rig, serve, tab, tmp_path):
    rig.model.replies, page = [PUT, f"answer({MARKUP!r})"], tab.page
    front, server = serve()
    moving = hold_until_halted(rig, front)
    tab.open(server)
    expect(tab.box).to_be_focused()

    tab.button(COMMAND).click()
    until(moving.is_set)
    expect(page.locator("#suggestions")).to_be_empty()
    tab.send("another thing")
    expect(tab.notice).to_contain_text("busy")
    expect(tab.box).to_have_value("another thing")
    tab.reply_to(tab.button("Stop").click).to_contain_text("stopped")
    expect(tab.notice).to_be_empty()

    tab.button("Resume").press("Enter")
    expect(page.locator("#unfinished")).to_contain_text(COMMAND)
    expect(tab.box).to_be_focused()
    tab.reply_to(tab.button("Continue").click).to_contain_text("done")
    expect(page.locator("#unfinished")).to_be_hidden()
    expect(page.locator("#beliefs")).to_contain_text("in the blue bowl")
    expect(page.locator("#options .chosen")).to_contain_text("place(")

    tab.say(MARKUP).to_contain_text(MARKUP)
    expect(page.locator(".said").last).to_contain_text(MARKUP)
    assert page.evaluate("window.ran") is None
    serve.end()
    turns = json.loads((tmp_path / "out-0" / "record.json").read_text())["turns"]
    assert [turn["status"] for turn in turns] == ["stopped", "done", "answered"]


def test_stop_and_resume_are_typed_and_esc_halts_unless_it_closes_the_list_of_an_idle_robot(rig, serve, tab):
    rig.model.replies, page = [PUT], tab.page
    front, server = serve()
    moving = hold_until_halted(rig, front)
    tab.open(server)

    tab.send(COMMAND)
    until(moving.is_set)
    tab.say("No, stop!").to_contain_text("stopped")
    tab.say("resume").to_contain_text("continue")
    expect(tab.state).to_have_text("Ready")

    page.locator("#scene").click()
    page.keyboard.press("Escape")
    expect(page.locator("#scenes")).to_be_hidden()
    tab.button("1 red block").click()
    expect(page.locator("#pointed")).to_be_visible()  # so the Esc has been dealt with
    assert not front.live.halted

    moving.clear()
    tab.send("continue")
    until(moving.is_set)
    page.locator("#scene").click()
    tab.reply_to(lambda: page.keyboard.press("Escape")).to_contain_text("stopped")

    page.locator("#scene").click()
    tab.button("cups").click()
    expect(page.locator("#beliefs")).to_contain_text("green cup")
    expect(tab.state).to_have_text("Ready")
    expect(page.locator(".note").first).to_contain_text("out-0/report.html")
    expect(tab.replies).to_have_count(0)


def test_the_log_keeps_everything_and_stays_where_it_is_read_and_typing_is_not_garbled(rig, serve, tab):
    rig.model.replies, page = ['answer("yes")'] * 2, tab.page
    front, server = serve()
    tab.open(server)
    for number in range(60):
        front.on_disturbance(f"thing {number}", "")
    page.keyboard.type("first\nsecond")
    expect(tab.replies).to_be_in_viewport()
    expect(tab.box).to_have_value("second")
    expect(page.locator(".said")).to_have_text("You: first")

    oldest = page.get_by_text("You moved the thing 0.")
    oldest.scroll_into_view_if_needed()
    tab.reply_to(lambda: front.live.command("from another tab")).to_contain_text("Yes")
    expect(oldest).to_be_in_viewport()

    tab.button("↓ Latest").click()
    expect(tab.replies.last).to_be_in_viewport()


def test_a_click_in_the_picture_says_which_one_is_meant(rig, pictures, serve, tab):
    Path(rig.scene).write_text("objects: [{kind: block, color: red, at: [-0.1, 0]}, {kind: block, at: [0.1, 0]}]")
    rig.model.replies, page = ["answer(color(it()))", 'pick("block")'], tab.page
    front, server = serve()
    tab.open(server, "camera")

    def click_on(thing):
        dot = page.locator("#camera circle").nth(thing).bounding_box()
        page.mouse.click(dot["x"], dot["y"] + dot["height"])

    click_on(0)
    expect(tab.button("1, red block")).to_have_attribute("aria-pressed", "true")
    tab.say("what colour is this?").to_contain_text("red")
    expect(page.locator("#pointed")).to_be_hidden()

    tab.say("pick up the block").to_contain_text("Which block")
    tab.reply_to(lambda: click_on(1)).to_contain_text("done")
    assert front.live.look().result().held == 1


def test_the_numbers_in_the_picture_are_those_of_a_questions_choices(rig, pictures, serve, tab):
    Path(rig.scene).write_text("objects: [{kind: bowl}, {kind: block, color: red}, {kind: block, color: green}]")
    rig.model.replies = ['pick("block")', "choose(2)"]
    tab.open(serve()[1], "camera")

    tab.say("pick up the block").to_contain_text("Which block")
    expect(tab.button("2, green block")).to_be_visible()
    tab.say("number 2").to_contain_text("pick up the green block")


def test_a_spoken_command_is_shown_and_then_carried_out(rig, serve, tab):
    rig.model.replies, (_, server) = [PUT], serve()
    tab.open(server)
    tab.page.evaluate(REFUSED_MICROPHONE)
    tab.button("Speak").click()
    expect(tab.notice).to_contain_text("The microphone was refused")

    tab.page.evaluate(MICROPHONE, list(SPOKEN.read_bytes()))
    tab.button("Speak").press("Space")
    expect(tab.button("Speak")).to_have_attribute("aria-pressed", "true")
    tab.button("Speak").press("Space")
    expect(tab.notice).to_contain_text("Check the words", timeout=600_000)  # the model may have to be downloaded

    assert tab.box.input_value().lower().rstrip(".") == COMMAND and rig.model.replies == [PUT]
    tab.reply_to(lambda: tab.page.keyboard.press("Enter")).to_contain_text("done")
    assert speech.transcribe(np.random.default_rng(0).normal(0, 0.02, speech.RATE)) == ""


def test_a_real_arm_asks_before_each_step_and_its_outage_is_shown(rig, serve, tab, tmp_path, monkeypatch):
    rig.model.replies, question = [PUT, PUT], tab.page.locator("#question")
    with serving(tmp_path) as (bridge, file):
        simulation, make = bridge.simulation, Settings.make_agent
        eyes = {"perception": Oracle(simulation)}
        monkeypatch.setattr(live, "open_robot", robots.open_robot)
        monkeypatch.setattr(Settings, "load", lambda _: None)
        monkeypatch.setattr(Settings, "make_agent", lambda *given, **options: make(*given, **options | eyes))
        rig.settings = replace(rig.settings, robot=str(file), perception="camera")
        front, server = serve()
        tab.open(server)
        start = simulation.state().joints

        tab.send(COMMAND)
        expect(question).to_contain_text('pick("red block")')
        spent = tab.button("Move").get_attribute("data-allow")
        tab.reply_to(tab.button("Do not move").click).to_contain_text("not allowed")
        assert simulation.state().joints == pytest.approx(start, abs=1e-3)

        tab.send(COMMAND)
        expect(question).to_contain_text('pick("red block")')
        front.receive(Answer(do="answer", question=spent, allowed=True))
        assert not front.live.question.answered.is_set()
        tab.button("Move").press("Enter")
        expect(question).to_contain_text('place("red block"')
        tab.reply_to(lambda: tab.button("Move").press("Enter")).to_contain_text("done")
        expect(tab.page.locator("#beliefs")).to_contain_text("in the blue bowl")

        bridge.hang_up()
        until(lambda: front.mirror() or "dropped" in tab.page.locator("#outage").inner_text())
        tab.say("go").to_contain_text("error")
        serve.end()


def test_a_lost_connection_and_the_servers_end_are_told_and_the_tab_comes_back(rig, serve, tab):
    rig.model.replies, page, outage = ['answer("yes")'], tab.page, tab.page.locator("#outage")
    front, server = serve()
    page.add_init_script(
        """window.WebSocket = class extends WebSocket {
            constructor(url) { super(window.down ? `${url}-down` : url); window.socket = this; }
        }"""
    )
    tab.open(server)
    tab.say("are you there?").to_contain_text("Yes")

    page.evaluate("window.down = true; socket.close()")
    expect(outage).to_contain_text("connection to Sayso is lost")
    tab.send(COMMAND)
    expect(tab.box).to_have_value(COMMAND)
    tab.button("Stop").click()
    until(lambda: front.live.halted)

    page.evaluate("window.down = false")
    expect(tab.state).to_have_text("Halted")
    expect(tab.replies).to_have_count(1)

    serve.end()
    expect(outage).to_contain_text("Sayso has ended. The conversation is saved in")
    tab.button("Stop").click()
    expect(tab.notice).to_contain_text("emergency stop")


def test_a_hosted_models_error_is_shown_and_the_next_command_works(rig, serve, tab, monkeypatch):
    for module in ("runtime.settings", "agent.agent"):
        monkeypatch.setattr(f"sayso.{module}.load_model", load_model)
    with StandIn() as model:
        rig.settings = replace(rig.settings, model="openai:m", base_url=model.url)
        model.script = [Http(429, headers={"retry-after": 3600})]
        model.write = lambda request: '```python\nanswer(count("block"))\n```'
        tab.open(serve()[1])

        tab.say("how many blocks?").to_contain_text("rate limit")
        expect(tab.replies.locator(".error")).to_be_visible()
        tab.say("how many blocks?").to_contain_text("answered")


def test_another_origins_page_can_neither_connect_nor_frame_it(serve, page):
    _, server = serve()

    class Other(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write("".join(f'<iframe src="{server.address}/{p}"></iframe>' for p in ("", "view")).encode())

    with HTTPServer(("127.0.0.1", 0), Other) as other:
        threading.Thread(target=other.handle_request, daemon=True).start()
        page.goto(f"http://127.0.0.1:{other.server_port}")
    socket = f"ws://127.0.0.1:{server.port}/socket"

    assert page.evaluate(CONNECT, socket) == "refused"
    assert len(page.frames) == 3 and not {frame.title() for frame in page.frames} & {"Sayso", "3D view"}
    page.goto(f"{server.address}/nothing")
    assert page.evaluate(CONNECT, socket) == "open"
