"""Running and editing examples, with real Pyodide and NumPy served from this machine."""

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

SETTINGS = (ROOT / "mkdocs.yml").read_text(encoding="utf-8")
VERSION = re.search(r"pyodide/v([\d.]+)/", SETTINGS)[1]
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
# Stands in for Python, and ends each run when it is told to.
ECHO = """let runs = 0;
const channel = new BroadcastChannel("release");
onmessage = ({ data }) => {
  const output = `Run ${++runs} of ${data}`;
  channel.onmessage = () => postMessage({ output, figures: [], error: "" });
  postMessage({ progress: "Waiting" });
};"""
TOO_WIDE = """(within) => [...within.querySelectorAll("pre > code, samp, .run-editor > *")]
  .filter((element) => element.scrollWidth > element.clientWidth + 1)
  .map((element) => element.textContent)"""
# Each line that wraps, with where its first row starts and where the later ones do.
WRAPPED = """(within) => [...within.querySelectorAll("pre > code > span")].flatMap((line) => {
  const places = [];
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    for (const { index } of walker.currentNode.data.matchAll(/\\S/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + 1);
      places.push(range.getBoundingClientRect());
    }
  }
  const later = places.filter((place) => place.top > places[0].top + 8).map(({ left }) => left);
  const text = line.textContent;
  return later.length ? [{ text, start: places[0].left, rest: Math.min(...later) }] : [];
})"""
SELECTED = """(listings) => listings.map((listing) => {
  getSelection().selectAllChildren(listing);
  return getSelection().toString().trim();
})"""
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
def pyodide(site, browser, address):
    folder = ROOT / ".cache" / f"pyodide-{VERSION}" / "ready"
    if not folder.exists():
        assemble(folder)
    return shutil.copytree(folder, site / "pyodide")


def test_the_tests_use_the_pyodide_that_readers_get(pyodide):
    assert json.loads((pyodide / "package.json").read_text(encoding="utf-8"))["version"] == VERSION


class Example:
    def __init__(self, reader, page):
        self.reader, self.page = reader, page
        page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
        self.block = page.locator("div.language-python").last
        self.code = self.block.locator("code")
        self.field = self.block.get_by_role("textbox", name="Python code")
        self.result = self.block.get_by_role("status")
        self.published = self.block.locator("+ .language-text")

    def button(self, name):
        return self.block.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def type(self, code):
        self.press("Edit")
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def run(self, code=None):
        if code:
            self.type(code)
        self.press("Run")
        expect(self.button("Stop")).to_be_hidden(timeout=SLOW)
        return self.result.inner_text().strip()

    def copied(self):
        self.block.locator("[data-md-type=copy]").click()
        return self.page.evaluate("navigator.clipboard.readText()")

    def serve(self, name, **response):
        """Give this response, in place of our server's, to the next request for a file."""
        self.reader.context.route(f"**/{name}", lambda route: route.fulfill(**response), times=1)

    def release(self):
        """Let the ECHO worker finish its run."""
        expect(self.result).to_have_text("Waiting")
        self.page.evaluate("new BroadcastChannel('release').postMessage(0)")
        expect(self.button("Stop")).to_be_hidden()


@pytest.fixture
def example(visit):
    reader = visit(PAGE, 360, permissions=["clipboard-read", "clipboard-write"])
    return Example(reader, reader.page)


# Python is slow to start, so each test that starts it checks many things.


def test_results_errors_and_reset(example):
    original = example.code.inner_text()
    assert not [url for url in example.reader.requests if re.search("/run/worker|pyodide", url)]
    wasm = (MODULES / "pyodide" / "pyodide.asm.wasm").read_bytes()
    example.serve("pyodide.asm.wasm", body=wasm, content_type="application/octet-stream")

    assert example.run() == "10/19 ≈ 0.5263"
    expect(example.published).to_be_hidden()
    assert not [url for url in example.reader.requests if re.search("scipy|matplotlib", url)]
    assert example.run("for n in (6, 7):\n    print(n * 7)") == "42\n49"
    assert example.run("leftover = 1") == "It ran, and printed nothing."
    assert example.run("print('before')\nprint(leftover)").splitlines() == [
        "before",
        "line 2: print(leftover)",
        "NameError: name 'leftover' is not defined",
    ]
    assert example.reader.serious_violations("article") == []
    assert "SyntaxError" in example.run("print(")
    assert "No module named" in example.run("import not_a_module")
    assert "Put the value in the code" in example.run("n = input('How many?')")
    assert example.run("print(“<b>bold</b>”)") == "<b>bold</b>"
    assert example.copied() == 'print("<b>bold</b>")'
    flood = example.run("while True: print('again' * 40)")
    assert flood.endswith("stopped after 20,000 characters")
    assert len(flood) < 21_000
    assert example.block.evaluate(TOO_WIDE) == []

    example.press("Reset")
    assert example.code.inner_text() == original
    assert example.copied() == original.rstrip()
    expect(example.result).to_be_empty()
    expect(example.published).to_be_visible()
    assert example.page.url == example.reader.address + PAGE
    assert example.reader.problems == []


def test_each_failure_is_explained_and_the_next_run_recovers(example):
    example.type("print(6 * 7)")
    example.page.context.set_offline(True)
    assert "Check your connection" in example.run()
    example.page.context.set_offline(False)
    for name in ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "numpy-*.whl"]:
        example.serve(name, status=404)
        assert "Check your connection" in example.run(), name
    example.serve("pyodide.asm.wasm", body="Sign in to the Wi-Fi")
    assert "could not start" in example.run()
    example.serve("pyodide.mjs", body="newer syntax", content_type="text/javascript")
    assert "could not start" in example.run()
    assert example.run() == "42"

    example.type("while True: pass")
    example.press("Run")
    expect(example.result).to_contain_text("Running", timeout=SLOW)
    example.press("Stop")
    expect(example.result).to_have_text("Stopped.")
    expect(example.button("Run")).to_be_focused()

    code = "from probkernel import *\nKernelRidge(RBF(), 1).fit([0, 1], [0, 1])"
    assert "Check your connection" in example.run(code)  # our server has no SciPy
    assert any("/pyodide/scipy-" in url for url in example.reader.requests)


def test_a_run_comes_into_view_and_stands_only_under_its_own_code(example):
    code = "\n".join(f"line_{n}" for n in range(50))
    example.serve("worker.js", body=ECHO, content_type="text/javascript")
    example.type(code)
    expect(example.published).to_be_hidden()
    example.button("Run").dblclick()
    expect(example.result).to_be_in_viewport(ratio=1)
    example.release()
    assert example.result.inner_text() == f"Run 1 of {code}"
    expect(example.result).to_be_in_viewport(ratio=1)

    outdated = example.block.get_by_text("changed the code since this run")
    expect(outdated).to_be_hidden()
    example.type("other")
    expect(outdated).to_be_visible()
    example.page.keyboard.press("ControlOrMeta+Enter")
    example.page.evaluate("scrollTo(0, 0)")  # she reads on meanwhile, and is left alone
    example.release()
    expect(example.result).to_have_text("Run 2 of other")
    expect(outdated).to_be_hidden()
    assert example.page.evaluate("scrollY") == 0

    example.page.reload()
    expect(example.code).to_have_text("other")
    expect(example.button("Reset")).to_be_visible()
    expect(example.published).to_be_hidden()
    assert example.reader.problems == []


def test_long_lines_wrap_under_their_own_indent_and_copy_whole(visit):
    reader = visit("lessons/4-kernel-ridge/", 360)
    reader.unfold()
    article = reader.page.locator("article")
    assert article.evaluate(TOO_WIDE) == []
    wrapped = article.evaluate(WRAPPED)
    assert any(line["text"].startswith("    ") for line in wrapped)
    assert [line for line in wrapped if line["rest"] <= line["start"]] == []

    source = (ROOT / "docs" / "lessons" / "4-kernel-ridge.md").read_text(encoding="utf-8")
    selected = article.locator("div.language-python code").evaluate_all(SELECTED)
    assert selected == [block.code.strip() for block in PageSource(source).blocks]


# The editor


def test_the_tests_use_the_editor_that_readers_get():
    package = json.loads((MODULES / "prism-code-editor" / "package.json").read_bytes())
    assert f"/prism-code-editor@{package['version']}/" in SETTINGS


def test_the_editor_indents_numbers_lines_and_lets_go(example):
    keyboard = example.page.keyboard
    held = []
    assert not [url for url in example.reader.requests if "/editor/" in url]
    example.page.route("**/editor/index.js", lambda route: held.append(route))
    with example.page.expect_request("**/editor/index.js"):
        example.type("for n in x")  # while the editor is on its way
    expect(example.field).to_have_css("font-size", "16px")
    held[0].continue_()
    expect(example.block).to_contain_text("Tab indents")
    expect(example.field).to_have_css("font-size", "16px")

    keyboard.type(":\na\nb\n")
    keyboard.press("Tab")
    keyboard.type("c\n")
    keyboard.press("Shift+Tab")
    keyboard.type("d")
    code = "for n in x:\n    a\n    b\n        c\n    d"
    expect(example.field).to_have_value(code)
    numbers = example.block.locator(".pce-line").evaluate_all(
        "lines => lines.map((line) => getComputedStyle(line, '::before').content)"
    )
    assert numbers == ["counter(line)"] * 5
    keyboard.press("ControlOrMeta+z")
    assert [json.loads(item)["code"] for item in saved_code(example.reader)] == [code[:-1]]

    keyboard.press("Escape")
    expect(example.button("Edit")).to_be_focused()
    for _ in range(4):
        keyboard.press("Tab")
        expect(example.field).not_to_be_focused()

    other = Example(example.reader, example.reader.new_tab(PAGE))
    other.type("from another tab")
    expect(example.field).to_have_value("from another tab")
    assert example.reader.problems == []


def saved_code(reader):
    return [item for name, item in reader.stored().items() if ":code:" in name]


def test_without_the_editor_she_is_told_and_can_still_edit(example):
    example.serve("editor/index.js", status=404)
    example.press("Edit")
    expect(example.block).to_contain_text("The full editor could not be loaded")
    example.type("print(1)\n" * 60)
    assert example.copied().splitlines() == ["print(1)"] * 60
    assert example.field.evaluate("field => field.scrollHeight <= field.clientHeight")


# The book's examples


def test_numpy_examples_print_their_output_and_no_valid_kernel_is_refuted(visit, record_property):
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
    sweep = (ROOT / "tests" / "kernels" / "valid_sweep.py").read_text(encoding="utf-8")
    codes = [*(block.code for block in chosen), sweep]
    *results, refuted = reader.page.evaluate(RUN_ALL, [worker, codes])
    for block, result in zip(chosen, results, strict=True):
        assert result["error"] == "", block.code
        published = block.output.text if block.output else ""
        assert trimmed(result["output"]) == trimmed(published), block.code
    assert (refuted["error"], trimmed(refuted["output"])) == ("", trimmed("[]"))
