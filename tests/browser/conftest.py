import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

UNFOLD = """async () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
  const shown = [...document.images].filter((image) => image.checkVisibility());
  for (const image of shown) image.loading = "eager";
  await Promise.all([document.fonts.ready, ...shown.map((image) => image.decode())]);
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="session")
def address(site):
    handler = partial(QuietHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser(unavailable):
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    path = next(found, None) or unavailable("browser tests need Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


class Reader:
    """A browser tab that records its requests and problems, and never leaves our server."""

    def __init__(self, context, address):
        self.address, self.requests, self.problems = address, [], []
        self.context = context
        self.page = self.new_tab()
        context.route(lambda url: not url.startswith(address), self.refuse)
        context.on("request", lambda request: self.requests.append(request.url))

    def new_tab(self, path=None):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", lambda m: m.type == "error" and self.problems.append(m.text))
        if path is not None:
            page.goto(self.address + path)
        return page

    def stored(self):
        """Every item of the book's in the browser's storage."""
        items = self.page.evaluate("({ ...localStorage })")
        return {name: text for name, text in items.items() if name.startswith("probkernel")}

    def refuse(self, route):
        self.problems.append(f"outside request: {route.request.url}")
        route.abort()

    def unfold(self):
        self.page.evaluate(UNFOLD)

    def serious_violations(self, within=None):
        results = Axe().run(self.page, within, options={"resultTypes": ["violations"]})
        return [
            (violation["id"], [node["html"][:150] for node in violation["nodes"][:3]])
            for violation in results.response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]


@pytest.fixture(scope="session")
def no_index(site):
    index = json.loads((site / "search" / "search_index.json").read_bytes())
    return index | {"docs": []}


@pytest.fixture
def visit(browser, address, no_index):
    """visit("sheet-5/5-2-bayes/", width=360, color_scheme="dark") gives a Reader on that page."""
    contexts = []

    def visit(path, width=1280, script=None, search=False, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        reader = Reader(contexts[-1], address)
        if not search:  # or each visit indexes the whole book
            reader.context.route("**/search_index.json", lambda route: route.fulfill(json=no_index))
        if script:
            reader.context.add_init_script(script)
        reader.page.goto(address + path)
        return reader

    yield visit
    for context in contexts:
        context.close()
