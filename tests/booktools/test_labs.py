"""The labs run, their pages and downloads are sound, and no cache hides a wrong conclusion."""

import os
import re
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

SOURCES = {
    file.stem: file.read_text(encoding="utf-8") for file in (ROOT / "docs" / "labs").glob("*.py")
}
every_lab = pytest.mark.parametrize("name", sorted(SOURCES))


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    """A new environment that has Jupyter and pip, and nothing of ours."""
    folder = tmp_path_factory.mktemp("jupyter")
    uv = [sys.executable, "-m", "uv", "-q"]
    subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
    subprocess.run(
        [*uv, "pip", "install", "-p", folder, "pip", "nbclient", "ipykernel"], check=True
    )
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


@pytest.fixture
def build_lab(tmp_path):
    """Builds a copy of the project in which the only page is a lab with the given source."""
    shutil.copytree(ROOT / "src", tmp_path / "src")
    for file in filter(Path.is_file, ROOT.iterdir()):
        shutil.copy(file, tmp_path)
    (tmp_path / "docs" / "labs").mkdir(parents=True)
    (tmp_path / "one-lab.yml").write_text(
        "INHERIT: mkdocs.yml\nnav: [labs/small.py, print.md]\nvalidation: { not_found: ignore }\n"
    )

    def build(source):
        (tmp_path / "docs" / "labs" / "small.py").write_text(source)
        command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", "one-lab.yml"]
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "src"), "PYTHONUTF8": "1"}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
        )

    return build


def test_a_page_shows_cells_outputs_and_figures(build_lab, tmp_path):
    result = build_lab(SMALL)
    assert result.returncode == 0, result.stderr
    assert "without encryption" not in result.stderr

    page = (tmp_path / "site" / "labs" / "small" / "index.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;\n42" in page
    assert re.search(r"<blockquote>\s*<p>For <math.*&lt;.*</math> &amp; more", page)
    assert page.count('<div class="lab"') == 2
    assert page.count('alt="A rising line."') == 2
    assert "mathjax" not in page.lower()
    assert len(list(tmp_path.glob("site/figures/*.svg"))) == 2


def test_a_figure_without_alt_text_fails_the_strict_build(build_lab):
    result = build_lab(SMALL.replace("<!--figure A rising line.-->", "Look."))
    assert result.returncode != 0
    assert "no alt text" in result.stderr


def test_the_caches_follow_the_pages_and_the_package(build_lab, tmp_path):
    def cached():
        return b"".join(file.read_bytes() for file in tmp_path.glob(".cache/*/*"))

    build_lab(SMALL)
    assert "Cache hit" in build_lab(SMALL).stderr
    assert b"A rising line" in cached()

    edited = SMALL.replace("rising", "climbing")
    assert build_lab(edited).returncode == 0
    assert b"A climbing line" in cached()
    assert b"A rising line" not in cached()

    with (tmp_path / "src" / "probkernel" / "__init__.py").open("a") as package:
        package.write("show = lambda p: 'wrong'\n")
    result = build_lab(edited)
    assert result.returncode != 0
    assert "labs/small.py" in result.stderr
    assert "AssertionError" in result.stderr


# Lab 2 on a reader's own file

random = np.random.default_rng(0)
FLATS = pd.DataFrame(
    {
        "area": random.uniform(30, 150, 40).round(1),
        "change": random.normal(size=40).round(3),
        "fees": random.integers(500, 4000, 40),
        "price": random.uniform(9e4, 6e5, 40).round(2),
    }
)


def saved(table=FLATS, **options):
    return table.to_csv(index=False, lineterminator="\n", **options)


def with_cell(value, column="area"):
    table = FLATS.astype(object)
    table.loc[3, column] = value
    return table


def german(table):
    return saved(
        table.map(lambda x: x if isinstance(x, str) else str(x).replace(".", ",")), sep=";"
    )


def with_foot(*statistics):
    table = FLATS.assign(Objektnummer=np.delete(np.arange(101, 142), 7))
    foot = table.agg(list(statistics))
    return pd.concat([table.assign(town="Ulm"), foot.assign(town=foot.index)])


def own_table(content, folder, target="price", whole=False, decimal=None):
    """Run the lab with its settings changed: all of it, or just the reading."""
    path = folder / "my flats.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    source = SOURCES["own-table"].replace("PATH = None", f"PATH = {str(path)!r}")
    source = source.replace('TARGET = "progression"', f"TARGET = {target!r}")
    source = source.replace("DECIMAL = None", f"DECIMAL = {decimal!r}")
    return execute(source if whole else source.partition("# ## Split and scale")[0])


SAME_TABLE = {
    "clean": saved(),
    "German Excel": "\ufeff" + saved(sep=";", decimal=",").replace("\n", "\r\n"),
    "semicolons and points": saved(sep=";"),
    "tabs and decimal commas": saved(sep="\t", decimal=","),
    "quoted decimal commas": saved(decimal=","),
    "spaces": saved().replace(",", " , "),
    "capitals": saved().upper(),
    "typographic minus": saved().replace("-", "−"),
    "title": 'sep=,\n"Flats,\n2024"\n\n' + saved(),
    "empty rows and columns": saved().replace("\n", ",,\n") + ",,,,,\n\n",
    "totals": saved(pd.concat([FLATS, FLATS.sum().to_frame().T])),
    "sum, then mean": german(with_foot("sum", "mean")),
    "mean, then sum": german(with_foot("mean", "sum", "max")),
    "thousands and decimals": saved(FLATS.assign(price=FLATS.price.map("{:,}".format))),
    "IDs with a gap": saved(FLATS.assign(Objektnummer=np.delete(np.arange(101, 142), 7))),
    "shuffled IDs": saved(FLATS.assign(Objektnummer=random.permutation(45)[:40])),
    "text and dates": saved(FLATS.assign(town="Köln; Süd", sold="31.01.2024")),
    "row numbers": FLATS.to_csv(lineterminator="\n"),
    "IDs": saved(FLATS.assign(flat=range(101, 141), OwnerID=FLATS.fees * 7)),
    "constant and mostly blank": saved(FLATS.assign(floor=2, garden=FLATS.area[:5])),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_a_saved_sheet_reads_as_the_clean_one(form, tmp_path):
    result = own_table(SAME_TABLE[form], tmp_path)
    assert result.error is None
    np.testing.assert_allclose(result.namespace["table"], FLATS, rtol=1e-14)


@pytest.mark.parametrize("blank", ["", " ", "n/a", "NA", "-"])
def test_a_row_with_a_blank_is_left_out_and_counted(blank, tmp_path):
    result = own_table(saved(with_cell(blank)), tmp_path)
    np.testing.assert_allclose(result.namespace["table"], FLATS.drop(3), rtol=1e-14)
    assert "blank cell: 1" in result.output


REFUSED = {
    "Row 5 has '#DIV/0!' for 'area'": saved(with_cell("#DIV/0!")),
    "Row 7 has 'inf' for 'area'": "Flats\n\n" + saved(with_cell("inf")),
    "and '1,234'. Set DECIMAL": saved(with_cell("1,234", "fees")),
    "both '72.5' and '": german(with_cell("72.5")),
    "'268.226,71 €'. If they are amounts, format the column as General": german(
        FLATS.assign(price="268.226,71 €")
    ),
    "'ja'. For classes, see KernelSVM in Lab 1": german(FLATS.assign(price=["ja", "nein"] * 20)),
    "No column is named 'price'": saved().replace("price", "cost"),
    "its own name: ['area']": saved().replace("fees", "area"),
    "Save it as CSV UTF-8": saved(FLATS.assign(town="Köln")).encode("cp1252"),
    "'price' is empty": saved(FLATS[:0]),
    "'price' never changes": saved(FLATS.assign(price=1)),
    "have 5 rows": saved(FLATS[:5]),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_doubtful_sheet_is_refused_with_the_cause(message, tmp_path):
    error = own_table(REFUSED[message], tmp_path).error
    assert isinstance(error, ValueError)
    assert message in str(error)


WHOLE = pd.DataFrame({"fees": FLATS.fees, "price": 268_227 + 1001 * np.arange(40)})
COMMAS = WHOLE.assign(price=WHOLE.price.map("{:,}".format))
POINTS = COMMAS.assign(price=COMMAS.price.str.replace(",", "."))
DAYS = [f"{1 + i % 28}.{1 + i % 12}" for i in range(40)]


@pytest.mark.parametrize(
    ("content", "cause", "decimal", "expected"),
    [
        (
            german(POINTS.assign(area=[61.7, 80.5] * 20, day=DAYS)),
            "both '268.227' and '61,7'",
            ",",
            WHOLE.assign(area=[61.7, 80.5] * 20),
        ),
        (german(POINTS.assign(day=DAYS)), "'268.227', which may", ",", WHOLE),
        (german(POINTS), "'268.227', which may", ",", WHOLE),
        (german(COMMAS), "'268,227', which may", ".", WHOLE),
        (saved(COMMAS), "'268,227', which may", ".", WHOLE),
        (german(COMMAS), "'268,227', which may", ",", WHOLE.assign(price=WHOLE.price / 1000)),
    ],
    ids=["both", "dates", "points", "commas", "quoted commas", "three decimals"],
)
def test_a_doubtful_mark_is_asked_for_and_then_obeyed(content, cause, decimal, expected, tmp_path):
    message = str(own_table(content, tmp_path).error)
    assert cause in message
    assert "Set DECIMAL" in message

    result = own_table(content, tmp_path, decimal=decimal)
    assert result.error is None
    np.testing.assert_allclose(result.namespace["table"], expected, rtol=1e-14)


def test_a_mistyped_mark_is_blamed_on_its_own_cell(tmp_path):
    error = own_table(german(with_cell("72.5")), tmp_path, decimal=",").error
    assert "Row 5 has '72.5' for 'area'" in str(error)


def test_a_target_of_signs_is_not_taken_for_its_own_total(tmp_path):
    result = own_table(saved(FLATS.assign(price=[1, -1] * 20)), tmp_path)
    assert len(result.namespace["table"]) == 40


def test_the_whole_lab_runs_on_a_table_that_it_cannot_predict(tmp_path):
    result = own_table(SAME_TABLE["German Excel"], tmp_path, whole=True)
    assert result.error is None
    assert result.namespace["learning"] > 0.8 * result.namespace["guessing"]
    assert len(result.figures) == 2


def test_the_whole_lab_learns_a_readers_own_curve(tmp_path):
    table = FLATS[["area"]].assign(rent=1e6 * np.sin(FLATS.area / 20))
    result = own_table(saved(table), tmp_path, target="rent", whole=True)
    assert result.error is None
    assert result.namespace["learning"] < 0.01 * result.namespace["guessing"]
