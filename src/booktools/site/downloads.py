"""The package's wheel, and the other files that Run and Edit need beside their libraries."""

import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.wheel import WheelBuilder

from booktools import ROOT, WHEEL
from booktools.page import execution


def download_files(extra: Mapping[str, str]) -> dict[str, bytes]:
    """`extra` is that section of mkdocs.yml."""
    folders = {name: extra[f"{name}_url"].rstrip("/") + "/" for name in ("pyodide", "editor")}
    settings = folders | {"wheel": WHEEL}
    return {
        WHEEL: wheel(),
        "assets/run/settings.json": json.dumps(settings).encode(),
        # A file that ends in .py would become a lab.
        "assets/run/execution.py.txt": Path(execution.__file__).read_bytes(),
    }


def wheel() -> bytes:
    with TemporaryDirectory() as folder:
        (file,) = WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"])
        return Path(file).read_bytes()
