"""The pages of runs, evaluations and comparisons, in headless Chromium."""

import json
import shlex
import shutil
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect
from scripted import ScriptedModel

from sayso.cli.main import main
from sayso.evals.causes.attribution import CAUSES
from sayso.evals.episode import run_episode
from sayso.evals.replay import find_record
from sayso.evals.reports import pages
from sayso.evals.reports.run import write_report
from sayso.evals.tasks import Task, Turn
from sayso.runtime.settings import Settings
from sayso.runtime.store import write_pictures
from sayso.sim.scene import Scene

MARKUP = '</template></script><script>document.title="run"</script><img src=x onerror="document.title=1"><b>&amp;'
OBJECTS = [
    {"kind": "block", "color": "red", "at": (-0.2, 0.1)},
    {"kind": "block", "color": "red", "at": (-0.05, 0.1)},
    {"kind": "bowl", "color": "blue", "at": (0.15, 0.1)},
    {"kind": "block", "color": "black", "at": (-0.2, -0.1)},
    {"kind": "ball", "color": "white", "at": (0.05, -0.46)},
]
EVENT = {"after_step": 1, "move": "blue bowl", "to": (0.15, -0.1)}
CHOICE = {"grasp": "P3", "function": "P1", "target": "Q0", "before_height": "above", "probability": 0.946}
SCREENS = [(360, 640), (390, 720), (844, 390), (820, 1100), (1280, 900)]
LEGIBILITY = Path(__file__).with_name("legibility.js")


def jpeg(width):
    Image.new("RGB", (width, 30), "teal").save(file := BytesIO(), "JPEG")
    return file.getvalue()


@pytest.fixture(scope="module")
def record():
    """A real episode, to which is added one of everything that a record can hold."""
    turn = Turn(instruction=MARKUP, expect=('inside("red block", "blue bowl") or inside("red block 2", "blue bowl")',))
    task = Task("plain", Scene.model_validate({"objects": OBJECTS, "events": [EVENT]}), (turn,), group="placing")
    model = ScriptedModel('put(a("red block"), inside("blue bowl"))')
    settings = Settings(model=model, perception="oracle", without=("affordances",))
    record = run_episode(task, 0, settings, {"suite": MARKUP})
    (turn,) = record["turns"]
    turn["reply"] = turn["calls"][0]["reply"] = turn["calls"][0]["preamble"] = MARKUP
    turn["steps"][0] |= {"plan": ["first", MARKUP], "marks": "marks.jpg", "choice": CHOICE}
    fact = {"id": 2, "name": "blue bowl", "predicate": "dirty", "truth": "true", "probability": 0.97, "age": 0}
    for number, look in enumerate(turn["looks"]):
        look |= {"view": f"view{number}.jpg", "facts": [fact | {"image": "fact.jpg"}] if number else []}
    return record


def episodes(record):
    (turn,) = record["turns"]
    records = [record | {"seed": seed} for seed in range(30)]
    records[20] |= {"success": False, "failure": {"cause": "control", "evidence": MARKUP}}
    records[21] |= {"success": False, "false_done": True, "failure": {"cause": "language", "evidence": ""}}
    records[22] |= {"success": None, "error": "outage"}
    records[23] |= {"success": None}
    records[24] |= {"task": "plain-too", "turns": [turn, turn | {"instruction": "now hand me the teapot, gently"}]}
    rolled = turn["after"]["white ball"] | {"position": [0.7, -0.9, -0.7]}
    records[25] |= {"turns": [turn | {"after": turn["after"] | {"white ball": rolled}}]}
    records[29] |= {"task": MARKUP}
    return records


def save(folder, records):
    folder.mkdir(exist_ok=True)
    views = {f"view{n}.jpg": jpeg(40 + n) for n in range(3)}
    write_pictures(folder, views | {"marks.jpg": jpeg(50), "fact.jpg": jpeg(60)})
    (folder / "episodes.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in records))
    return folder


@pytest.fixture(scope="module")
def folder(record, tmp_path_factory):
    return save(tmp_path_factory.mktemp("with a space"), episodes(record))


@pytest.fixture(scope="module")
def report(folder, tmp_path_factory):
    """Its address, in a folder that holds nothing else."""
    return write_report(folder).rename(tmp_path_factory.mktemp("alone") / "report.html").as_uri()


@pytest.fixture(scope="module")
def comparison(record, folder, tmp_path_factory):
    records, (turn,) = episodes(record), record["turns"]
    slipped = {"steps": [turn["steps"][0] | {"outcome": "it slipped"}], "status": "failed", "reply": "I dropped it."}
    records[3] |= {"success": False, "turns": [turn | slipped], "failure": {"cause": "control", "evidence": "A slip."}}
    records[4] |= {"turns": [turn | {"reply": "All done."}]}
    records[20] = record | {"seed": 20}
    other, out = save(tmp_path_factory.mktemp("b"), records[::-1]), tmp_path_factory.mktemp("comparison")
    assert main(["compare", str(folder), str(other), "--out", str(out)]) == 0
    return (out / "compare.html").as_uri()


def listed(page):
    return page.locator(".episode:not([hidden])").evaluate_all("all => all.map(each => each.dataset.key)")


def width(image):
    expect(image).to_be_visible()
    return image.evaluate("image => image.decode().then(() => image.naturalWidth)")


def assert_in_view(page, episode):
    """Open, with its heading on the screen and nothing over it."""
    expect(episode.locator(".moment").first).to_be_visible()
    page.wait_for_function(
        """heading => {
            const { left, top, bottom } = heading.getBoundingClientRect();
            return [top + 1, bottom - 1].every((y) => heading.contains(document.elementFromPoint(left + 20, y)));
        }""",
        arg=episode.locator("> summary").element_handle(),
        timeout=5000,
    )


@pytest.mark.parametrize("screen", SCREENS, ids=str)
def test_every_page_can_be_read_on_this_screen_in_light_and_dark(page, report, comparison, screen):
    page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
    page.add_init_script(path=LEGIBILITY)
    for address in (f"{report}#episode=plain/15", f"{comparison}#episode=plain/3"):
        page.goto(address)
        episode = page.locator(".episode[open]")
        assert_in_view(page, episode)
        for cells in (".options td:first-child", ".marks figcaption", ".beliefs"):
            assert min(cell.bounding_box()["width"] for cell in episode.locator(cells).all()) >= 190
        assert episode.locator(".truth .map").first.bounding_box()["width"] >= 130
        expect(page.get_by_role("button", name="Key")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Key").click()
        expect(page.locator("#key")).to_be_in_viewport(ratio=1)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate("illegible()") == []
    a, b = (cell.bounding_box() for cell in episode.locator(".ending td").all())
    assert a["y"] == b["y"] and a["x"] + a["width"] <= b["x"] + 1 and a["width"] >= 150


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_black_and_white_things_stand_out(page, report, scheme):
    page.emulate_media(color_scheme=scheme)
    page.add_init_script(path=LEGIBILITY)
    page.goto(f"{report}#episode=plain/0")
    episode = page.locator(".episode[open]")
    on_map = """(shape, part) => contrast(
        getComputedStyle(shape)[part], getComputedStyle(shape.closest("svg").querySelector(".table")).fill)"""
    assert episode.locator(".truth .c-black rect").first.evaluate(on_map, "fill") >= 3
    assert episode.locator(".truth .c-white rect").first.evaluate(on_map, "stroke") >= 3
    outlined = "swatch => contrast(getComputedStyle(swatch).boxShadow, behind(swatch.parentElement))"
    assert all(episode.locator(f".swatch.c-{color}").first.evaluate(outlined) >= 3 for color in ("black", "white"))


def test_a_link_opens_its_episode_whatever_else_the_evaluation_comes_to_hold(page, record, report, tmp_path):
    page.goto(report)
    page.locator(".episode > summary").last.click()
    link = page.get_by_role("link", name="Link to this episode").evaluate("link => link.hash")
    page.wait_for_url(lambda url: "#episode=" in url)
    resumed = write_report(save(tmp_path, [*episodes(record)[::-1], record | {"seed": 99}])).as_uri()
    for fragment in (link, page.url[page.url.index("#") :]):
        page.goto("about:blank")
        page.goto(resumed + fragment)
        assert_in_view(page, page.locator(".episode[open]"))
        assert page.title().startswith(f"{MARKUP}/29 · ")
    page.goto(f"{resumed}#episode=plain/77")
    expect(page.get_by_text("does not list the episode plain/77")).to_be_in_viewport()


def test_filters_are_exact_and_live_in_the_address(page, report):
    page.goto(report)
    outcome, task = page.get_by_label("Outcome"), page.get_by_label("Task", exact=True)
    fitting = {"any failure": [20, 21], "false done": [21], "error": [22], "not judged": [23], "bystander moved": [25]}
    for value, seeds in fitting.items():
        outcome.select_option(value)
        assert listed(page) == [f"plain/{seed}" for seed in seeds]
    page.get_by_role("link", name="plain", exact=True).click()
    expect(task).to_have_value("plain")
    assert len(listed(page)) == 28 and outcome.input_value() == ""
    page.go_back()
    expect(outcome).to_have_value("bystander moved")
    assert listed(page) == ["plain/25"] and task.input_value() == ""
    page.goto("about:blank")
    page.go_back()
    expect(outcome).to_have_value("bystander moved")
    assert listed(page) == ["plain/25"]
    page.get_by_role("link", name="language").click()
    expect(page.locator(".episode:visible")).to_contain_text(["seed 21"])
    page.goto(f"{report}#task=pla")
    expect(page.get_by_text("No episode fits")).to_be_visible()
    page.get_by_role("link", name="Show all").click()
    expect(page.locator(".episode:visible")).to_have_count(30)


def test_search_covers_every_turn_and_words_apart(page, report):
    page.goto(report)
    search = page.get_by_role("searchbox")
    for words, keys in (("Gently TEA hand", ["plain-too/24"]), ("seed 2", ["plain/2"]), ("teapot outage", [])):
        search.fill(words)
        assert listed(page) == keys
    page.reload()
    expect(search).to_have_value("teapot outage")
    page.go_back()
    expect(search).to_have_value("")
    assert len(listed(page)) == 30


def test_a_packed_episode_shows_every_step_and_keeps_markup_as_text(page, report):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(report)
    assert page.title().startswith(MARKUP)
    episode = page.locator("details.episode").last
    expect(episode.locator(".moment")).to_have_count(0)
    for each in (page.locator("details.episode").first, episode):
        each.locator("> summary").click()
        expect(each.locator("h3")).to_have_text(f"“{MARKUP}”")
        expect(each.locator("pre.reply").first).to_have_text(MARKUP)
        expect(each.locator("pre[data-asset]").first).to_have_text(MARKUP)
    first, second, end = episode.locator(".moment").all()
    assert [width(moment.locator(".view img")) for moment in (first, second, end)] == [40, 41, 42]
    assert (width(first.locator(".marks img")), width(second.locator(".changed .fact img"))) == (50, 60)
    expect(end.locator(".fact img")).to_have_count(0)
    expect(first).to_contain_text("P3")
    expect(first.locator(".chosen")).to_contain_text('pick("red block")')
    expect(second.locator(".beliefs .changed").first).to_contain_text("in the hand")
    episode.get_by_role("slider").fill("2")
    assert width(episode.locator(".screen img")) == 42
    assert page.locator("script").count() == 1
    assert [url for url in fetched if not url.startswith("data:")] == [report]


def test_what_is_shown_is_explained_without_hovering(page, report):
    page.goto(f"{report}#episode=plain/0")
    first = page.locator(".episode[open] .moment").first
    rows = first.locator(".options td:first-child").all_inner_texts()
    assert sum('pick("red block")' in row for row in rows) == 2
    assert sorted(first.locator(".options .fact").all_inner_texts()) == ["thing 0", "thing 1"]
    shown = first.inner_text()
    assert "Barred: the goal has no use for it" in shown and "moves the blue bowl to (15, -10) cm" in shown
    assert all(words in shown for words in ("P marks (red)", "Q marks (blue)", "G (green)", "at (-20,"))
    assert "Evidence for the language scores" in shown
    page.get_by_role("button", name="Key").click()
    explained = {*page.locator("#key .badge").all_inner_texts()}
    assert {*page.locator("main .badge").all_text_contents(), *CAUSES} <= explained


def test_unjudged_episodes_are_not_drawn_as_successes(page, report):
    page.goto(report)
    colour = "bar => [bar.title, getComputedStyle(bar).backgroundColor]"
    bars = dict(bar.evaluate(colour) for bar in page.locator(".histogram i").all())
    assert {"success: 25", "not judged: 1", "failure: 2"} <= bars.keys()
    assert bars["not judged: 1"] not in (bars["success: 25"], bars["failure: 2"])


def test_the_maps_hold_the_whole_table_and_a_bystander_can_be_found(page, report):
    page.goto(report)
    page.get_by_role("link", name="Bystanders").click()
    page.locator(".episode:visible > summary").click()
    episode = page.locator(".episode[open]")
    expect(episode.locator(".truths li:has(.bystander-moved)")).to_contain_text("white ball fell off the table")
    outside = """map => [...map.querySelectorAll("g, text, .table")].filter((shape) => {
        const [a, b] = [shape.getBoundingClientRect(), map.getBoundingClientRect()];
        return a.left < b.left || a.right > b.right || a.top < b.top || a.bottom > b.bottom;
    }).length"""
    for truth in episode.locator(".truth .map").all():
        assert truth.locator("g").count() == len(OBJECTS) and truth.evaluate(outside) == 0


def test_the_replay_command_finds_its_episode_from_any_folder(page, report):
    page.goto(report)
    page.locator(".episode > summary").last.click()
    _, _, path, _, task, _, seed = shlex.split(page.locator(".episode[open] .command").text_content())
    assert Path(path).is_absolute() and find_record(Path(path), task, int(seed))["task"] == MARKUP


def test_a_full_page_keeps_its_failures_and_draws_beliefs_for_pictures(page, folder, monkeypatch):
    monkeypatch.setattr(pages, "TEXT_BYTES", 8000)
    monkeypatch.setattr(pages, "PICTURE_BYTES", 0)
    page.goto(write_report(folder).as_uri())
    first, last = page.locator("details.episode").first, page.locator("details.episode").last
    first.locator("> summary").click()
    expect(first).to_contain_text("seed 20")
    expect(first.locator(".view svg").first).to_be_visible()
    expect(last).to_contain_text("no room for this episode")
    expect(page.get_by_text("5 pictures are left out")).to_be_visible()


def test_a_comparison_lists_what_differs_with_how_each_side_ended(page, comparison):
    page.goto(comparison)
    assert listed(page) == ["plain/3", "plain/20", "plain/22", "plain/4"]
    page.get_by_label("Change").select_option("broken")
    page.locator(".episode:visible > summary").click()
    episode = page.locator(".episode[open]")
    expect(episode.locator(".ending.differs td")).to_have_text([f"done {MARKUP}", "failed I dropped it."])
    expect(episode.locator(".code.differs").first).to_contain_text("it slipped")
    assert [width(side.locator(".view img").first) for side in episode.locator(".detail").all()] == [40, 40]


def test_two_runs_are_compared_whatever_their_seeds_and_endings(page, record, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (turn,) = record["turns"]
    lost = {"seed": 5, "error": "No model.", "turns": [turn | {"status": "error", "reply": "No model.", "steps": []}]}
    for name, changes in (("a", {}), ("b", lost)):
        Path(name).mkdir()
        Path(name, "record.json").write_text(json.dumps(record | {"task": None, "success": None} | changes))
    assert main(["compare", "a", "b"]) == 0
    said = capsys.readouterr().out
    assert all(part in said for part in ("seed was 0, now 5", "A ended done", "B ended error (error): No model."))
    page.goto(Path(said.split("Page: ")[1].strip()).resolve().as_uri())
    expect(page.locator(".ending .badge")).to_have_text(["done", "error"])
    page.goto(write_report(Path("b")).resolve().as_uri())
    expect(page.locator("header")).to_contain_text("seed 5")
    assert page.title().endswith(" · error · b · Sayso")


def test_records_of_earlier_releases_get_the_same_pages(page, tmp_path):
    old = shutil.copytree(Path(__file__).with_name("released"), tmp_path / "old")
    page.goto(f"{write_report(old).as_uri()}#cause=unattributed&episode=put/0")
    episode = page.locator(".episode[open]")
    expect(episode.locator(".truth .map")).to_have_count(2)
    expect(episode.locator(".chosen")).to_be_visible()
    assert listed(page) == ["put/0"]
