"""Time answer boxes and saved work in Chromium, slowed four times. Build the site first."""

import json
import shutil
import statistics
from collections import defaultdict
from contextlib import contextmanager

import report
from playwright.sync_api import sync_playwright

from booktools import ROOT
from booktools.hosting import hosted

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

HEAVY_USE = 1500  # items: every box and fold of the book, 100 problems and 15 mock exams
QUOTA = 5 * 2**20  # characters
KEYSTROKES = """async () => {
  const field = document.querySelector("form.ask input[name=answer]:not([type=radio])");
  const times = [];
  for (const digit of "0.123456789") {
    const start = performance.now();
    field.value += digit;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.offsetHeight;
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 300));
  }
  return Math.max(...times);
}"""
OPENINGS = {
    "Open an exercise": ("sheet-5/5-2-bayes/", ".work-bar"),
    "Open Your progress": ("progress/", "#standings li"),
    "Open Revise": ("practice/#revise", "#workspace section"),
}


@contextmanager
def slow_tabs():
    """A function that opens a page of the built site in a new tab of a phone's width."""
    with hosted(ROOT / "site") as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        context = browser.new_context(viewport={"width": 360, "height": 800})

        def open_tab(path, ready="text=Type to start searching"):
            page = context.new_page()
            context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            page.goto(host + path)
            page.locator(ready).first.wait_for(state="attached")
            return page

        yield open_tab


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


def stored_items(count):
    """The exam of the format's fixture, sat again and again."""
    fixture = json.loads((ROOT / "tests/browser/format-1.json").read_text(encoding="utf-8"))
    exam = {key: entry for key, entry in fixture["entries"].items() if "box:exam-7" in key}
    return {
        "probkernel/1:/:" + key.replace("exam-7", f"exam-7-{sitting}"): json.dumps(entry)
        for sitting in range(count // len(exam))
        for key, entry in exam.items()
    }


def storage_column(open_tab, count):
    items = stored_items(count)
    with open_tab("") as page:
        page.evaluate(
            "items => { localStorage.clear(); Object.assign(localStorage, items) }", items
        )
    size = sum(len(name) + len(text) for name, text in items.items())
    column = {"Share of the quota": f"{size / QUOTA:.0%}"}
    for name, (path, ready) in OPENINGS.items():
        times = []
        for _ in range(VISITS):
            with open_tab(path, ready) as page:
                times.append(page.evaluate("performance.now()"))
        column[name] = f"{statistics.median(times):,.0f} ms"
    with open_tab("sheet-5/5-2-bayes/") as page:
        column["Slowest keystroke, saved"] = f"{page.evaluate(KEYSTROKES):.0f} ms"
    return column


if __name__ == "__main__":
    with slow_tabs() as open_tab:
        verdicts = rows(verdict_times(open_tab))
        print(report.table(["Verdict", "Attempts", "Median", "Slowest"], verdicts), end="\n\n")
        counts = [0, HEAVY_USE, 10 * HEAVY_USE]
        columns = [storage_column(open_tab, count) for count in counts]
        lines = [report.row(name, *(column[name] for column in columns)) for name in columns[0]]
        print(report.table(["Items stored", *(f"{count:,}" for count in counts)], lines))
