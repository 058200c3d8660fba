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
VISITS = 3
# Each attempt is timed once in a tab, so the first includes compiling the judge.
VERDICTS = """async (heaviest) => {
  const times = [];
  for (const box of document.querySelectorAll("form.ask")) {
    const { kind, answer, answers, slips } = JSON.parse(box.dataset.question);
    const ordinary = answers ? [...answers, ...slips] : [[String(answer)]];
    const attempts = ordinary.map((texts) => [kind, texts]);
    if (kind === "formula") attempts.push(...heaviest.map((text) => ["past a limit", [text]]));
    for (const add of box.querySelectorAll("[name=Add]")) add.click();
    for (const [name, texts] of attempts) {
      box.querySelectorAll("[name=answer]:not([type=radio])").forEach((field, i) => {
        field.value = texts[i];
        field.dispatchEvent(new Event("input", { bubbles: true }));
      });
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const start = performance.now();
      box.requestSubmit();
      box.offsetHeight; // lay the verdict out
      times.push([name, performance.now() - start]);
    }
  }
  return times;
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@contextmanager
def slow_tabs():
    """A function that opens a page of the built site in a new tab of a phone's width."""
    handler = partial(QuietHandler, directory=ROOT / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        context = browser.new_context(viewport={"width": 360, "height": 800})

        def open_tab(path):
            page = context.new_page()
            context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            page.goto(f"http://127.0.0.1:{server.server_port}/{path}")
            page.get_by_text("Type to start searching").wait_for(state="attached")
            return page

        yield open_tab
        server.shutdown()


def verdict_times(open_tab):
    times = defaultdict(list)
    for file in sorted((ROOT / "site").glob("*/*/index.html")):
        if "data-question" not in file.read_text(encoding="utf-8"):
            continue
        visits = []
        for _ in range(VISITS):
            with open_tab(file.relative_to(ROOT / "site").as_posix()) as page:
                visits.append(page.evaluate(VERDICTS, HEAVIEST))
        for repeats in zip(*visits, strict=True):
            times[repeats[0][0]].append(statistics.median(ms for _, ms in repeats))
    return times


def rows(times):
    return [
        report.row(name, str(len(ms)), f"{statistics.median(ms):.0f} ms", f"{max(ms):.0f} ms")
        for name, ms in times.items()
    ]


if __name__ == "__main__":
    with slow_tabs() as open_tab:
        print(
            report.table(
                ["Verdict", "Attempts", "Median", "Slowest"], rows(verdict_times(open_tab))
            )
        )
