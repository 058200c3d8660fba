"""The Run button, with real Pyodide and NumPy served from this machine."""

import hashlib
import itertools
import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from booktools import ROOT
from booktools.checks.blocks import trimmed
from booktools.page.source import PageSource

VERSION = re.search(r"pyodide/v([\d.]+)/", (ROOT / "mkdocs.yml").read_text(encoding="utf-8"))[1]
PAGE = "sheet-5/5-2-bayes/"
MODULES = ROOT / "tests" / "node_modules"
SLOW = 120_000

RUN_ALL = """async ([address, codes]) => {
  const results = [];
  const worker = new Worker(address, { type: "module" });
  for (const code of codes) {
    worker.postMessage(code);
    results.push(await new Promise((resolve) => {
      worker.onmessage = ({ data }) => data.progress || resolve(data);
    }));
  }
  return results;
}"""
# Runs the blocks in CPython as if only NumPy were installed, and says which of them finish.
NEEDS_NUMPY_ONLY = """
import json, sys
from booktools.page.execution import execute
sys.modules.update(scipy=None, matplotlib=None)
print(json.dumps([execute(code).error is None for code in json.load(sys.stdin)]))
"""


def assemble(folder):
    """Pyodide's runtime with a NumPy built for it, which replaces the one in its lock file."""
    draft = shutil.copytree(MODULES / "pyodide", folder.with_name("draft"), dirs_exist_ok=True)
    lock_file = draft / "pyodide-lock.json"
    lock = json.loads(lock_file.read_text(encoding="utf-8"))
    pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
    platform = f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32"
    python = f"--python-version={lock['info']['python']}"
    subprocess.run([*pip, platform, python, "numpy<3"], cwd=draft, check=True)
    (wheel,) = draft.glob("numpy-*.whl")
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    lock["packages"]["numpy"] |= {"file_name": wheel.name, "sha256": digest}
    lock_file.write_text(json.dumps(lock), encoding="utf-8")
    draft.rename(folder)


@pytest.fixture(scope="module", autouse=True)
def pyodide(site, browser, unavailable):
    folder = ROOT / ".cache" / f"pyodide-{VERSION}" / "ready"
    if not folder.exists():
        npm = shutil.which("npm") or unavailable("Pyodide is installed with npm")
        subprocess.run([npm, "ci", "--no-audit"], cwd=MODULES.parent, check=True)
        assemble(folder)
    return shutil.copytree(folder, site / "pyodide")


def test_the_tests_use_the_pyodide_that_readers_get(pyodide):
    assert json.loads((pyodide / "package.json").read_text(encoding="utf-8"))["version"] == VERSION


class Example:
    def __init__(self, reader):
        self.reader = reader
        reader.unfold()
        self.block = reader.page.locator(".language-python").last
        self.code = self.block.locator("code")
        self.result = self.block.get_by_role("status")

    def press(self, name):
        self.block.get_by_role("button", name=name, exact=True).click()

    def type(self, code):
        self.press("Edit")
        self.code.press("ControlOrMeta+a")
        self.reader.page.keyboard.type(code)

    def run(self, code=None):
        if code:
            self.type(code)
        self.press("Run")
        expect(self.block.get_by_role("button", name="Run")).to_be_visible(timeout=SLOW)
        return self.result.inner_text().strip()


@pytest.fixture
def example(visit):
    return Example(visit(PAGE))


def test_run_edit_and_reset(example):
    original = example.code.inner_text()
    loaded = [url for url in example.reader.requests if re.search("/run/|pyodide", url)]
    assert [url.rpartition("/")[2] for url in loaded] == ["buttons.js", "saved.js"]

    assert example.run() == "10/19 ≈ 0.5263"
    assert not [url for url in example.reader.requests if re.search("scipy|matplotlib", url)]
    assert example.run("for n in (6, 7):\n    print(n * 7)") == "42\n49"
    assert example.run("print(“curly”)") == "curly"
    assert example.run("x = 1") == "It ran, and printed nothing."
    assert example.reader.serious_violations() == []

    example.press("Reset")
    assert example.code.inner_text() == original
    assert example.result.inner_text() == ""
    assert example.reader.page.url == example.reader.address + PAGE
    assert example.reader.problems == []


def test_errors_markup_and_floods(example):
    example.run("leftover = 1")
    assert example.run("print('before')\nprint(leftover)").splitlines() == [
        "before",
        "line 2: print(leftover)",
        "NameError: name 'leftover' is not defined",
    ]
    assert "SyntaxError" in example.run("print(")
    assert "No module named" in example.run("import not_a_module")
    assert example.run("print('<b>bold</b>')") == "<b>bold</b>"
    flood = example.run("while True: print('again')")
    assert flood.endswith("stopped after 20,000 characters")
    assert len(flood) < 21_000


def test_stop_ends_an_endless_loop(example):
    example.type("while True: pass")
    example.press("Run")
    expect(example.result).to_contain_text("Running", timeout=SLOW)
    example.press("Stop")
    expect(example.result).to_have_text("Stopped.")
    assert example.run("print('alive')") == "alive"


def test_offline_keeps_the_edit_and_recovers(example):
    example.reader.page.context.set_offline(True)
    assert "Check your connection" in example.run("print(6 * 7)")
    assert example.code.inner_text().strip() == "print(6 * 7)"
    example.reader.page.context.set_offline(False)
    assert example.run() == "42"


@pytest.mark.parametrize("name", ["pyodide.mjs", "pyodide.asm.wasm", "numpy-*.whl"])
def test_a_download_that_fails_halfway_gets_the_message(example, pyodide, name):
    (file,) = pyodide.glob(name)
    hidden = file.rename(file.with_suffix(".hidden"))
    try:
        assert "Check your connection" in example.run()
    finally:
        hidden.rename(file)


def test_scipy_is_requested_when_the_package_turns_out_to_need_it(example):
    code = "from probkernel import *\nKernelRidge(RBF(), 1).fit([0, 1], [0, 1])"
    assert "Check your connection" in example.run(code)  # our server has no SciPy
    assert any("/pyodide/scipy-" in url for url in example.reader.requests)


def test_every_numpy_example_prints_its_published_output(visit, record_property):
    pages = sorted((ROOT / "docs").rglob("*.md"))
    blocks = [
        block for page in pages for block in PageSource(page.read_text(encoding="utf-8")).blocks
    ]
    codes = json.dumps([block.code for block in blocks])
    flags = subprocess.check_output([sys.executable, "-c", NEEDS_NUMPY_ONLY], input=codes.encode())
    chosen = list(itertools.compress(blocks, json.loads(flags)))
    record_property("examples", f"{len(chosen)} of {len(blocks)}")
    assert len(chosen) > len(blocks) / 3

    reader = visit(PAGE)
    worker = reader.address + "assets/run/worker.js"
    results = reader.page.evaluate(RUN_ALL, [worker, [block.code for block in chosen]])
    for block, result in zip(chosen, results, strict=True):
        assert result["error"] == "", block.code
        published = block.output.text if block.output else ""
        assert trimmed(result["output"]) == trimmed(published), block.code


def test_no_valid_kernel_is_refuted_in_the_browser(visit):
    code = (ROOT / "tests" / "kernels" / "valid_sweep.py").read_text(encoding="utf-8")
    reader = visit(PAGE)
    (result,) = reader.page.evaluate(RUN_ALL, [reader.address + "assets/run/worker.js", [code]])
    assert (result["error"], trimmed(result["output"])) == ("", trimmed("[]"))
