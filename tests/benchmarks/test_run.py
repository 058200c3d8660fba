"""The benchmark still runs and still writes its page. Nothing here depends on a timing."""

import importlib
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    monkeypatch.setattr("measure.BUDGET", 0)
    return importlib.import_module


def test_write_replaces_the_results_and_nothing_else(load, monkeypatch, tmp_path):
    run = load("run")
    page = tmp_path / "reference" / "benchmarks.md"
    for folder in ("reference", "assets"):
        (tmp_path / folder).mkdir()
    before = Path(shutil.copy(run.DOCS / "reference" / page.name, page)).read_text("utf-8")
    monkeypatch.setattr(run, "DOCS", tmp_path)
    monkeypatch.setattr(run, "JOBS", {"single": run.JOBS["single"]})
    monkeypatch.setattr(run, "scaling", lambda: [("A large fit", 2.5, 40)])
    monkeypatch.setattr("sys.argv", ["run.py", "--write"])
    run.main()

    after = page.read_text("utf-8")
    assert after.split("<!-- results -->")[0] == before.split("<!-- results -->")[0]
    assert after.split("<!-- end of results -->")[1] == before.split("<!-- end of results -->")[1]
    results = after.split("<!-- end of results -->")[0]
    assert [line for line in results.splitlines() if line.startswith("### ")] == [
        "### Large inputs",
        "### One k(x, y)",
    ]
    assert (
        "One k(x, y)" in ElementTree.parse(tmp_path / "assets/benchmarks.svg").getroot().itertext()
    )


def test_results_that_differ_stop_the_benchmark(load):
    measure = load("measure")
    with pytest.raises(AssertionError):
        measure.compare(measure.Case("small", lambda: 1.0, lambda: 1.001))


@pytest.mark.parametrize(
    ("seconds", "ending"), [(0.5, "0.50× **slower** |"), (1.5, "**below target** |"), (3, "3.0× |")]
)
def test_a_shortfall_is_spelt_out(load, seconds, ending):
    result = load("measure").Result("small", 2, (1, seconds), (0, 0))
    assert load("report").result_row(result).endswith(ending)
