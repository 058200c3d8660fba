"""Time the answer boxes in Chromium, with the processor slowed four times. Build the site first."""

import shutil
import statistics
import threading
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import report
from playwright.sync_api import sync_playwright

from booktools import ROOT

SLOWDOWN = 4
HEAVIEST = [
    "9^9^9",
    "sum_{i=1}^{10^9} i",
    "(" * 10_000,
    "sum_{i=1}^{99} sum_{j=1}^{99} i/2j",
    "1/2 " * 99,
]
# Each attempt is timed once, so the first on a page includes compiling the judge.
VERDICTS = """(heaviest) => [...document.querySelectorAll("form.ask")].flatMap((box) => {
  const { kind, answer, answers, slips } = JSON.parse(box.dataset.question);
  const fields = [...box.querySelectorAll("[name=answer]:not([type=radio])")];
  const ordinary = answers ? [...answers, ...slips] : [[String(answer)]];
  const attempts = ordinary.map((texts) => [kind, texts]);
  if (kind === "formula") attempts.push(...heaviest.map((text) => ["past a limit", [text]]));
  for (const add of box.querySelectorAll("[name=Add]")) add.click();
  return attempts.map(([name, texts]) => {
    fields.forEach((field, i) => { field.value = texts[i]; });
    box.offsetHeight;
    const start = performance.now();
    box.requestSubmit();
    box.offsetHeight; // lay the verdict out
    return [name, performance.now() - start];
  });
})"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@contextmanager
def slow_tab():
    """A tab of a phone's width, and the address of the built site."""
    handler = partial(QuietHandler, directory=ROOT / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 800})
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        yield page, f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def verdict_times(page, address):
    times = defaultdict(list)
    for file in sorted((ROOT / "site").glob("*/*/index.html")):
        if "data-question" in file.read_text(encoding="utf-8"):
            page.goto(
                address + file.relative_to(ROOT / "site").as_posix(), wait_until="networkidle"
            )
            for kind, milliseconds in page.evaluate(VERDICTS, HEAVIEST):
                times[kind].append(milliseconds)
    return times


def rows(times):
    return [
        report.row(name, str(len(ms)), f"{statistics.median(ms):.0f} ms", f"{max(ms):.0f} ms")
        for name, ms in times.items()
    ]


if __name__ == "__main__":
    with slow_tab() as tab:
        print(report.table(["Verdict", "Attempts", "Median", "Slowest"], rows(verdict_times(*tab))))
