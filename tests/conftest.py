import os
import subprocess
import sys
from pathlib import Path

import pytest

from booktools import ROOT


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
def unavailable():
    """Call this when a tool is missing: it skips the test, or fails it under CI=true."""
    return pytest.fail if os.environ.get("CI") == "true" else pytest.skip
