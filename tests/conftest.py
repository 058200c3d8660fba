import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from booktools import ROOT
from booktools.page.boxes import boxes
from booktools.page.questions import question_of
from booktools.page.source import read

ADDRESSES = {
    "SITE_URL": "http://localhost/book/",
    "PYODIDE_URL": "pyodide/",
    "EDITOR_URL": "editor/",
}
FIRST = [
    "tests/browser/engines/",
    "docs/",
    "tests/booktools/checks/",
    "tests/practice/",
    "tests/browser/",
    "tests/booktools/",
    "tests/test_install.py",
]


def pytest_collection_modifyitems(items):
    """One worker builds the site and browses it, and so leaves all page checks to the other.

    Those checks share their samples within a process. The quickest tests come last.
    """

    def turn(item):
        return next((i for i, part in enumerate(FIRST) if item.nodeid.startswith(part)), len(FIRST))

    items.sort(key=turn)


@pytest.fixture(scope="session")
def build(tmp_path_factory, worker_id):
    """One strict build for all the workers, to be served under the sub-path /book/."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared if worker_id == "master" else shared.parent
    result = shared / "build.pickle"
    with FileLock(shared / "build.lock"):
        if not result.exists():
            folder = shared / "www" / "book"
            command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
            env = os.environ | ADDRESSES
            run = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
            result.write_bytes(pickle.dumps(run))
    return pickle.loads(result.read_bytes())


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
