"""The report, in headless Chromium."""

import copy
import json
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect
from scripted import ScriptedModel

from sayso.evals import report
from sayso.evals.episode import run_episode
from sayso.evals.settings import Settings
from sayso.evals.store import write_pictures
from sayso.evals.tasks import Task, Turn
from sayso.sim.scene import Scene

MARKUP = '</template></script><script>document.title="run"</script><img src=x onerror="document.title=1"><b>&amp;'
SCENE = Scene.model_validate({"objects": [{"kind": "block", "color": "red"}, {"kind": "bowl", "color": "blue"}]})


def jpeg(width):
    Image.new("RGB", (width, 30), "teal").save(file := BytesIO(), "JPEG")
    return file.getvalue()


@pytest.fixture(scope="module")
def record():
    """A real episode, to which is added one of everything that a record can hold."""
    turn = Turn(instruction=MARKUP, expect=('inside("red block", "blue bowl")',))
    model = ScriptedModel('put("red block", inside("blue bowl"))')
    settings = Settings(model=model, perception="oracle", without=("affordances",))
    record = run_episode(Task("plain", SCENE, (turn,)), 0, settings, {"suite": MARKUP})
    (turn,) = record["turns"]
    turn["reply"] = turn["calls"][0]["reply"] = turn["calls"][0]["preamble"] = MARKUP
    turn["steps"][0] |= {"plan": ["first", MARKUP], "marks": "marks.jpg", "choice": {"grasp": "P3"}}
    fact = {"id": 1, "name": "blue bowl", "predicate": "dirty", "truth": "true", "probability": 0.97, "age": 0}
    for number, look in enumerate(turn["looks"]):
        look |= {"view": f"view{number}.jpg", "facts": [fact | {"image": "fact.jpg"}] if number else []}
    return record


@pytest.fixture
def folder(record, tmp_path):
    write_pictures(
        tmp_path, {f"view{n}.jpg": jpeg(40 + n) for n in range(3)} | {"marks.jpg": jpeg(50), "fact.jpg": jpeg(60)}
    )
    records = [copy.copy(record) | {"seed": seed} for seed in range(30)]
    records[20] |= {"success": False, "failure": {"cause": "control", "evidence": MARKUP}}
    records[21] |= {"success": False, "false_done": True, "failure": {"cause": "language", "evidence": ""}}
    records[22] |= {"success": None, "error": "outage"}
    records[29] |= {"task": MARKUP}
    (tmp_path / "episodes.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in records))
    return tmp_path


def visit(page, folder):
    """From a folder that holds nothing else, and with nothing fetched."""
    (folder / "alone").mkdir()
    path, fetched = report.write_report(folder).rename(folder / "alone" / "report.html"), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(path.as_uri())
    return fetched


def width(image):
    expect(image).to_be_visible()
    return image.evaluate("image => image.decode().then(() => image.naturalWidth)")


def test_episodes_are_filtered_by_outcome_cause_and_words(page, folder):
    visit(page, folder)
    shown = page.locator("details.episode:visible")
    for label, count in (("Failures", 2), ("False done", 1), ("Errors", 1), ("control", 1), ("All", 30)):
        page.get_by_role("radio", name=label, exact=True).check()
        expect(shown).to_have_count(count)
    page.get_by_role("searchbox").fill("seed 17")
    expect(shown).to_have_count(1)
    page.get_by_role("link", name="language").click()
    expect(shown).to_contain_text(["seed 21"])


def test_a_packed_episode_shows_every_step_and_keeps_markup_as_text(page, folder):
    fetched = visit(page, folder)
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
    assert page.title() == f"Sayso: {MARKUP}" and page.locator("script").count() == 1
    assert [url for url in fetched if not url.startswith("data:")] == [page.url]


def test_a_full_page_keeps_its_failures_and_draws_beliefs_for_pictures(page, folder, monkeypatch):
    monkeypatch.setattr(report, "TEXT_BYTES", 8000)
    monkeypatch.setattr(report, "PICTURE_BYTES", 0)
    visit(page, folder)
    first, last = page.locator("details.episode").first, page.locator("details.episode").last
    first.locator("> summary").click()
    expect(first).to_contain_text("seed 20")
    expect(first.locator(".view svg").first).to_be_visible()
    expect(last).to_contain_text("no room for this episode")
    expect(page.get_by_text("5 pictures are left out")).to_be_visible()
