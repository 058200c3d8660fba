"""The files that the Run button needs beside Pyodide itself."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.wheel import WheelBuilder

from booktools import run
from booktools.cache import ROOT, cached


def runtime_files(pyodide_url: str) -> dict[str, bytes]:
    settings = {"pyodide": pyodide_url.rstrip("/") + "/"}
    return {
        "assets/run/settings.json": json.dumps(settings).encode(),
        "assets/run/run.py.txt": Path(run.__file__).read_bytes(),  # a .py would become a lab
        "assets/run/probkernel.whl": wheel(),
    }


@cached
def wheel() -> bytes:
    with TemporaryDirectory() as folder:
        (file,) = WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"])
        return Path(file).read_bytes()
