"""Time the first maths on a slow phone, beside Material with MathJax. Build the site first."""

import gzip
import json
import re
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import report
from playwright.sync_api import sync_playwright

from booktools import ROOT
from booktools.hosting import Files, hosted

PAGES = ["sheet-5/5-2-bayes", "sheet-5/5-5-feature-maps", "lessons/9-covariance"]
VISITS = 5
SLOWDOWN = 4
SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 9e4}
STOCK = {
    "site_name": "Stock",
    "theme": {"name": "material", "font": False},
    "markdown_extensions": [
        "attr_list",
        "md_in_html",
        "pymdownx.superfences",
        {"pymdownx.arithmatex": {"generic": True}},
    ],
    "extra_javascript": ["settings.js", "/node_modules/mathjax/tex-chtml.js"],
}
SETTINGS = """window.MathJax = {
  loader: { paths: { fonts: "/node_modules/@mathjax" } },
  options: { ignoreHtmlClass: ".*|", processHtmlClass: "arithmatex" },
};"""
# The time of the frame after the first in which a formula is set, and its fonts are there.
WATCH = """window.shown = new Promise((resolve) => {
  const look = () => {
    const isSet = document.querySelector("article :is(math, mjx-container)")?.clientWidth >= 0;
    const fonts = [...document.fonts].map((font) => font.status);
    const isShown = isSet && fonts.includes("loaded") && !fonts.includes("loading");
    requestAnimationFrame(isShown ? () => resolve(performance.now()) : look);
  };
  look();
});"""


class Compressing(Files):
    def do_GET(self):
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        if not file.exists():
            return self.send_error(404)
        body = gzip.compress(file.read_bytes(), 6)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def build_stock(folder):
    """The same pages, less our comments, so with no boxes or figures."""
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, "mathjax@4"], check=True)
    for page in PAGES:
        text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
        copy = folder / "docs" / f"{page}.md"
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(re.sub(r"(?s)<!--.*?-->", "", text), encoding="utf-8")
    (folder / "docs" / "settings.js").write_text(SETTINGS, encoding="utf-8")
    (folder / "mkdocs.yml").write_text(json.dumps(STOCK), encoding="utf-8")
    command = [sys.executable, "-m", "mkdocs", "build", "-q", "-d", "stock"]
    subprocess.run(command, cwd=folder, check=True)


def seconds_until_maths(browser, address):
    with browser.new_context(viewport={"width": 360, "height": 800}) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", SLOW_4G)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(address, wait_until="commit")
        return page.evaluate("shown") / 1000


def row(browser, host, page):
    ours, stock = (
        statistics.median(
            seconds_until_maths(browser, f"{host}{site}/{page}/") for _ in range(VISITS)
        )
        for site in ("ours", "stock")
    )
    return report.row(page, f"{ours:.1f} s", f"{stock:.1f} s", f"{stock / ours:.1f}×")


if __name__ == "__main__":
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        build_stock(Path(name))
        shutil.copytree(ROOT / "site", Path(name) / "ours")
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        with hosted(Path(name), Compressing) as host:
            rows = [row(browser, host, page) for page in PAGES]
        print(report.table(["Page", "Ours", "Stock", "Ratio"], rows))
