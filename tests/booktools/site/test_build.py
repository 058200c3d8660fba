import html
import re
import unicodedata

import probkernel
from booktools import ROOT
from booktools.site.font import CHARACTERS


def test_the_strict_build_passes(build):
    assert build.returncode == 0, build.stderr


def test_the_maths_font_has_every_character_of_every_formula(site):
    pages = "".join(file.read_text(encoding="utf-8") for file in site.rglob("*.html"))
    formulas = "".join(re.findall(r"<math.*?</math>", pages, re.DOTALL))
    used = set(html.unescape(re.sub(r"<[^>]*>", "", formulas)))
    missing = {c for c in used if ord(c) not in CHARACTERS and not c.isspace()}
    assert "∑" in used
    assert {c for c in missing if "VARIATION SELECTOR" not in unicodedata.name(c)} == set()


def test_the_api_reference_has_every_public_name(site):
    page = (site / "reference" / "api" / "index.html").read_text(encoding="utf-8")
    assert [name for name in probkernel.__all__ if f'id="probkernel.{name}"' not in page] == []


def test_the_readme_calls_each_page_what_the_menu_does(site):
    home = (site / "index.html").read_text(encoding="utf-8")
    menu = re.findall(r'href="([^"]*)" class="md-nav__link[^>]*>\s*<span[^>]*>\s*(.*?)\s*<', home)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^\| \[(.*?)\]\(docs/(reference/.*?)\.md\)", readme)
    assert len(listed) > 5
    assert {(f"{path}/", name) for name, path in listed} <= set(menu)
