import shutil
import subprocess
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from filelock import FileLock
from playwright.sync_api import sync_playwright

from booktools import ROOT
from booktools.hosting import hosted

READING = Path(__file__).with_name("reading.js").read_text(encoding="utf-8")
EDITOR = ROOT / "tests/node_modules/prism-code-editor/dist"
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# The shell opens a tab for a fifth of the work, since it draws no toolbar.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
AUDIT = """async (within) => {
  const { violations } = await axe.run(within ?? document, { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => [id, nodes.slice(0, 3).map(({ html }) => html.slice(0, 150))]);
}"""


@pytest.fixture(scope="session")
def address(site, unavailable):
    with FileLock(site.parent / "npm.lock"):
        if not EDITOR.exists():
            npm = shutil.which("npm") or unavailable("npm installs Pyodide and the editor")
            subprocess.run([npm, "ci", "--no-audit"], cwd=ROOT / "tests", check=True)
        if not (site / "editor").exists():
            (site / "editor").symlink_to(EDITOR)
    with hosted(site.parent) as host:
        yield f"{host}{site.name}/"


@pytest.fixture(scope="session")
def page_paths(site):
    """Every page but the one that repeats them all."""
    folders = sorted(file.parent.relative_to(site) for file in site.rglob("index.html"))
    return [f"{folder.as_posix()}/" for folder in folders if folder.name != "print"]


@pytest.fixture(scope="session")
def reading():
    return READING


@pytest.fixture(scope="session")
def browser(unavailable):
    found = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    path = found or unavailable("browser tests need Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", OFFLINE])


class Reader:
    """A browser tab that records its requests and problems, and never leaves our server."""

    def __init__(self, context, address):
        self.address, self.requests, self.problems = address, [], []
        self.context = context
        self.page = self.new_tab()
        context.on("request", self.record)

    def new_tab(self, path=None):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self.note_error)
        if path is not None:
            page.goto(self.address + path)
        return page

    def stored(self):
        """Every item of the book's in the browser's storage."""
        items = self.page.evaluate("({ ...localStorage })")
        return {name: text for name, text in items.items() if name.startswith("probkernel")}

    def note_error(self, message):
        if message.type == "error":
            self.problems.append(f"{message.text} at {message.location['url']}")

    def record(self, request):
        self.requests.append(request.url)
        if request.url.startswith("http") and not request.url.startswith(self.address):
            self.problems.append(f"outside request: {request.url}")

    def unfold(self):
        self.page.evaluate(f"async () => {{ {READING}; await unfold(); }}")

    def serious_violations(self, within=None):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        return self.page.evaluate(AUDIT, within)


@pytest.fixture
def visit(browser, address):
    """visit("sheet-5/5-2-bayes/", width=360, color_scheme="dark") gives a Reader on that page."""
    contexts = []

    def visit(path, width=1280, script=None, **options):
        options = {"reduced_motion": "reduce"} | options
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        reader = Reader(contexts[-1], address)
        if script:
            reader.context.add_init_script(script)
        reader.page.goto(address + path)
        return reader

    yield visit
    for context in contexts:
        context.close()
