"""The labs run, their pages and downloads are sound, and no cache hides a wrong conclusion."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import jupytext
import nbformat
import numpy as np
import pandas as pd
import pytest

from booktools import ROOT, WHEEL
from booktools.checks.rules import formula_faults
from booktools.page.claims import claims
from booktools.page.execution import execute
from booktools.page.source import PageSource
from booktools.site.labs import INSTALL

SOURCES = {
    file.stem: file.read_text(encoding="utf-8") for file in (ROOT / "docs" / "labs").glob("*.py")
}
every_lab = pytest.mark.parametrize("name", sorted(SOURCES))


@pytest.fixture(scope="module", autouse=True)
def frugal_processes():
    """Those started here compile Jupyter and SciPy once between them, and use one core each."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.setenv("OMP_NUM_THREADS", "1")
        yield


@pytest.fixture(scope="module")
def jupyter(site, tmp_path_factory):
    """A new environment that has Jupyter and pip, and nothing of ours.

    uv is far quicker than pip, so it fetches the libraries that the first cell asks for.
    """
    folder = tmp_path_factory.mktemp("jupyter")
    _, asked = INSTALL.split("%pip install -q")
    for command in (
        ["venv", "--python", sys.executable, folder],
        ["pip", "install", "-p", folder, "pip", "nbclient", "ipykernel", *shlex.split(asked)],
        ["pip", "uninstall", "-p", folder, "probkernel"],
    ):
        subprocess.run([sys.executable, "-m", "uv", "-q", *command], cwd=site, check=True)
    return folder / ("Scripts" if sys.platform == "win32" else "bin") / "jupyter-execute"


@every_lab
def test_the_download_runs_in_a_new_environment(name, site, jupyter, tmp_path):
    saved = {Path(shutil.copy(site / file, tmp_path)) for file in (f"labs/{name}.ipynb", WHEEL)}
    page = (site / "labs" / name / "index.html").read_text(encoding="utf-8")
    assert f'href="../../{WHEEL}"' in page

    subprocess.run([jupyter, "--inplace", f"{name}.ipynb"], cwd=tmp_path, check=True)

    notebook = nbformat.read(tmp_path / f"{name}.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert not any("](." in cell.source for cell in notebook.cells)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [o.text for o in outputs if "Warning" in o.get("text", "")] == []
    assert sum("image/png" in o.get("data", {}) for o in outputs) == SOURCES[name].count("plt.show")
    assert set(tmp_path.iterdir()) == saved


@every_lab
def test_the_prose_holds_no_number_or_formula_that_could_go_stale(name):
    cells = jupytext.reads(SOURCES[name], "py:percent").cells
    prose = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert [c.tex for c in claims(PageSource(prose)) if re.search(r"\d[./]\d|%", c.tex)] == []
    derivations = ROOT / "tests" / "derivations" / "labs" / f"{name}.py"
    assert list(formula_faults(PageSource(prose), derivations)) == []


SMALL = """\
# %% [markdown]
# # Title
#
# > For $a < b$ & more.

# %%
import matplotlib.pyplot as plt
import probkernel
x = 6 * 7
assert probkernel.show(1) == "1"
print("<b>")
x

# %% [markdown]
# <!--figure A rising line.-->

# %%
plt.plot([0, x])
plt.show()
"""


def build_lab(project, source):
    (project / "docs" / "labs" / "small.py").write_text(source)
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", "one-lab.yml"]
    environment = os.environ | {"PYTHONPATH": str(project / "src"), "PYTHONUTF8": "1"}
    return subprocess.run(
        command, cwd=project, env=environment, capture_output=True, encoding="utf-8"
    )


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A copy of the project in which the only page is the lab `SMALL`, after its first build."""
    project = tmp_path_factory.mktemp("project")
    shutil.copytree(ROOT / "src", project / "src")
    for file in filter(Path.is_file, ROOT.iterdir()):
        shutil.copy(file, project)
    (project / "docs" / "labs").mkdir(parents=True)
    (project / "one-lab.yml").write_text(
        "INHERIT: mkdocs.yml\nnav: [labs/small.py, print.md]\nvalidation: { not_found: ignore }\n"
    )
    result = build_lab(project, SMALL)
    assert result.returncode == 0, result.stderr
    assert "without encryption" not in result.stderr
    return project


@pytest.fixture
def project(built, tmp_path):
    """The built project, put back as it was after the test. A cache knows it by its path."""
    shutil.copytree(built, tmp_path / "before")
    yield built
    shutil.rmtree(built)
    shutil.move(tmp_path / "before", built)


def test_a_page_shows_cells_outputs_and_figures(built):
    page = (built / "site" / "labs" / "small" / "index.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;\n42" in re.sub(r"</?span[^>]*>", "", page)
    assert re.search(r"<blockquote>\s*<p>For <math.*&lt;.*</math> &amp; more", page)
    assert page.count('<div class="lab"') == 2
    assert page.count('alt="A rising line."') == 2
    assert "mathjax" not in page.lower()
    assert len(list(built.glob("site/figures/*.svg"))) == 2


def test_a_figure_without_alt_text_fails_the_strict_build(project):
    result = build_lab(project, SMALL.replace("<!--figure A rising line.-->", "Look."))
    assert result.returncode != 0
    assert "no alt text" in result.stderr


def test_the_caches_follow_the_pages_and_the_package(project):
    def cached():
        return b"".join(file.read_bytes() for file in project.glob(".cache/*/*"))

    assert "Cache hit" in build_lab(project, SMALL).stderr
    assert b"A rising line" in cached()

    edited = SMALL.replace("rising", "climbing")
    assert build_lab(project, edited).returncode == 0
    assert b"A climbing line" in cached()
    assert b"A rising line" not in cached()

    with (project / "src" / "probkernel" / "__init__.py").open("a") as package:
        package.write("show = lambda p: 'wrong'\n")
    result = build_lab(project, edited)
    assert result.returncode != 0
    assert "labs/small.py" in result.stderr
    assert "AssertionError" in result.stderr


# Lab 2 on a reader's own file


def own_table(path, **settings):
    source = SOURCES["own-table"]
    for name, value in {"PATH": str(path), **settings}.items():
        source, count = re.subn(
            rf"(?m)^{name} = .*", lambda _, v=value, n=name: f"{n} = {v!r}", source
        )
        assert count == 1
    result = execute(source)
    assert result.error is None
    return result


def test_the_whole_lab_obeys_its_settings_on_a_table_that_it_cannot_predict(tmp_path):
    prices = np.random.default_rng(0).integers(100_000, 600_000, 40)
    rows = [f"{1980 + i};Köln;{price // 1000}.{price % 1000:03}" for i, price in enumerate(prices)]
    path = tmp_path / "my flats.csv"
    path.write_text("\n".join(["Year;Town;Price", *rows]), encoding="cp1252")
    result = own_table(path, TARGET="price", DECIMAL=",", KEEP=["year"])
    assert "Left out 'Town'" in result.output
    assert list(result.namespace["target"]) == list(prices)
    assert result.namespace["learning"] > 0.8 * result.namespace["guessing"]
    assert len(result.figures) == 2


def test_the_whole_lab_learns_a_readers_own_curve(tmp_path):
    area = np.random.default_rng(0).uniform(30, 150, 40).round(1)
    path = tmp_path / "rents.xlsx"
    pd.DataFrame({"area": area, "rent": 1e6 * np.sin(area / 20)}).to_excel(path, index=False)
    result = own_table(path, TARGET="rent")
    assert result.namespace["learning"] < 0.01 * result.namespace["guessing"]
