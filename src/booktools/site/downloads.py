"""The package's wheel, and the other files that the Run button needs beside Pyodide itself."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.wheel import WheelBuilder

from booktools import ROOT, WHEEL
from booktools.page import execution


def download_files(pyodide_url: str) -> dict[str, bytes]:
    settings = {"pyodide": pyodide_url.rstrip("/") + "/", "wheel": WHEEL}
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
