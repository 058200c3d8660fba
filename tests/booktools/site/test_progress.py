"""What saved work and the progress marks refer to is there."""

import re
from pathlib import Path

from booktools import ROOT
from booktools.checks.links import is_broken
from booktools.site.practice import LEARN
from booktools.site.slips import SLIPS
from probkernel.practice import KINDS


def test_no_released_id_has_disappeared(questions):
    released = Path(__file__).with_name("released-ids.txt").read_text(encoding="utf-8").split()
    present = {"box": questions, "kind": KINDS, "slip": SLIPS}
    assert len(released) > 150
    assert [
        id for id in released if id.partition(":")[2] not in present[id.partition(":")[0]]
    ] == []


def test_every_slip_and_every_topic_has_a_section_that_teaches_it(site):
    links = [*(LEARN[kind] for kind in KINDS), *(slip["learn"] for slip in SLIPS.values())]
    assert [link for link in links if is_broken(link, ROOT / "docs" / "index.md")] == []
    released = Path(__file__).with_name("released-ids.txt").read_text(encoding="utf-8").split()
    html = "".join(file.read_text(encoding="utf-8") for file in site.rglob("*.html"))
    boxes = re.findall(r'<form[^>]* data-key="([^"]*)"(.*?)</form>', html, re.DOTALL)
    ours = [(key, body) for key, body in boxes if f"box:{key}" in released or key[:-2] in KINDS]
    assert {key for key, body in ours if 'data-slip=""' in body} == set()
    assert set(re.findall(r'data-slip="([^"]+)"', html)) == set(SLIPS)


def test_every_objective_names_boxes_and_kinds_that_exist(pages, questions):
    text = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").rglob("index.md"))
    objectives = re.findall(r'data-boxes="(.*?)" data-kinds="(.*?)"', text)
    assert len(objectives) == 14 + 11
    for boxes, kinds in objectives:
        assert all(name in questions or pages[name.removesuffix("/")] for name in boxes.split())
        assert set(kinds.split()) <= set(KINDS)
