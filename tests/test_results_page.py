import importlib
import json
import shutil
from pathlib import Path

TESTS = Path(__file__).parent


def test_the_page_gives_real_counts_and_names_what_was_not_run(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(TESTS.parent / "benchmarks")
    results = importlib.import_module("results")
    for name in ("belief", "belief-without-planner"):
        folder = shutil.copytree(TESTS / "released", tmp_path / name)
        config = json.loads((folder / "config.json").read_text()) | {"planned": 2 if name == "belief" else 9}
        config["hashes"]["sources"] = "same"
        (folder / "config.json").write_text(json.dumps(config))
    page = results.page(tmp_path)
    (row,) = [line for line in page.splitlines() if "`belief --without planner --episodes 1`" in line]
    assert "1 of 2 (of 9 planned)" in row and "1 unattributed" in row and "1 of 2, p = 1" in row
    assert "| count | 1 of 1 | 1 of 1 |" in page
    assert "`tools --agent moka`" in page.partition("Not run")[2] and "## Jobs with tools" not in page
