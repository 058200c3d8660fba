import json
import re
import tomllib
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

QUERIES = tomllib.loads(Path(__file__).with_name("search-queries.toml").read_text(encoding="utf-8"))
PATIENCE = 60_000

# Pastes each query, which presses no key, and reads the best result of each page that is listed.
SEARCH = """async (queries) => {
  const field = document.querySelector(".md-search__input");
  const list = document.querySelector(".md-search-result__list");
  const paste = (text) => new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (/Searching/.test(list.previousElementSibling.textContent)) return;
      observer.disconnect();
      setTimeout(resolve);
    }).observe(list.previousElementSibling, { childList: true });
    field.value = text;
    field.dispatchEvent(new Event("input"));
  });
  field.focus();
  const found = {};
  for (const query of queries) {
    await paste(query);
    found[query] = [...list.children].map((item) => ({
      address: item.querySelector("a").href,
      snippet: item.querySelector("p")?.textContent,
      marked: [...item.querySelectorAll("p mark")].map((mark) => mark.textContent),
    }));
  }
  return found;
}"""


def ready(reader):
    reader.page.get_by_text("Type to start searching").wait_for(state="attached")
    return reader


def test_search_finds_the_page_and_shows_a_snippet_that_can_be_read(visit):
    reader = ready(visit("sheet-5/5-2-bayes/"))
    assert [url for url in reader.requests if re.search(r"book\.json|lunr", url)] == []
    wanted = [
        (query, reader.address + path, places)
        for group, places in (("first", 1), ("top-three", 3))
        for path, queries in QUERIES[group].items()
        for query in queries
    ]
    odd = ["zzzzqqqq", "the", "*", "title:", "<img src=x onerror=alert(1)>", "x" * 5000]
    found = reader.page.evaluate(SEARCH, [query for query, *_ in wanted] + odd)

    def pages(query):
        return [result["address"].partition("?")[0] for result in found[query]]

    assert {q: pages(q)[:3] for q, page, places in wanted if page not in pages(q)[:places]} == {}
    assert found["zzzzqqqq"] == found["*"] == []
    assert "|⟨u, v⟩| ≤ ‖u‖ ‖v‖" in found["cauchy-schwarz"][0]["snippet"]
    assert "Cauchy" in found["cauchy-schwarz"][0]["marked"][0]
    assert "We call k a kernel if" in found["what is a kernel"][0]["snippet"]
    assert any(url.endswith("book.json") for url in reader.requests)

    field = reader.page.get_by_placeholder("Search")
    field.fill("hinge los")
    expect(reader.page.locator(".md-search-result__link").first).to_contain_text("support vector")
    field.press("Enter")
    reader.page.wait_for_url(re.compile(r"lessons/6-svm/.*#.+"))
    expect(reader.page.locator("article mark", has_text="hinge").first).to_be_visible()
    assert reader.problems == []


def test_search_says_when_it_cannot_load(visit):
    reader = ready(visit("sheet-5/5-2-bayes/"))
    reader.context.route("**/book.json", lambda route: route.abort())
    reader.page.get_by_placeholder("Search").fill("kernel")
    expect(reader.page.get_by_text("The search could not be loaded")).to_be_visible(
        timeout=PATIENCE
    )


def test_the_404_page_has_search_and_a_way_home(visit, site):
    """The host is as GitHub Pages is: it answers any unknown address with this page."""
    html = (site / "404.html").read_text(encoding="utf-8")
    root = json.loads(re.search(r'id="__config"[^>]*>(.*?)</script>', html, re.DOTALL)[1])["base"]

    def serve(route):
        file = site / urlsplit(route.request.url).path.removeprefix(root)
        file = file / "index.html" if file.is_dir() else file
        route.fulfill(path=file) if file.exists() else route.fulfill(
            status=404, path=site / "404.html"
        )

    reader = visit("404.html", width=360)
    page, home = reader.page, reader.address.removesuffix(f"/{site.name}/") + root
    reader.context.route(f"{home}**", serve)
    page.goto(f"{home}lessons/no/such-page")
    expect(page.get_by_role("link", name="Go to the home page")).to_have_js_property("href", home)
    page.get_by_role("button", name="Search the book").click()
    page.keyboard.type("lesson 5")
    link = page.locator(".md-search-result__link", has_text="representer theorem").first
    link.click(timeout=PATIENCE)
    page.wait_for_url(f"{home}lessons/5-representer/*")
    expect(page.locator("article h1")).to_contain_text("representer theorem")
