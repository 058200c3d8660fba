import os
import subprocess
import sys
from pathlib import Path

import pytest

from booktools import ROOT
from booktools.page.boxes import boxes
from booktools.page.questions import question_of
from booktools.page.source import read


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """One strict build of the whole book, to be served under the sub-path /book/."""
    folder = tmp_path_factory.mktemp("www") / "book"
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    env = os.environ | {"PYODIDE_URL": "pyodide/"}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="session")
def site(build):
    return Path(build.args[-1])


@pytest.fixture(scope="session")
def pages():
    """The questions of each page by their ids, under names such as "sheet-5/5-2-bayes"."""
    found = {}
    for path in sorted((ROOT / "docs").rglob("*.md")):
        name, page = path.relative_to(ROOT / "docs").with_suffix("").as_posix(), read(path)
        found[name] = {id: question_of(span, page) for span, id in boxes(page).items()}
    return found


@pytest.fixture(scope="session")
def questions(pages):
    return {id: question for page in pages.values() for id, question in page.items()}


@pytest.fixture(scope="session")
def unavailable():
    """Call this when a tool is missing: it skips the test, or fails it under CI=true."""
    return pytest.fail if os.environ.get("CI") == "true" else pytest.skip
