import re

import pytest

import probkernel
from booktools import ROOT
from booktools.page.listings import listing, listings, source_of
from booktools.page.markup import markup_faults
from booktools.page.source import PageSource


def test_a_method_is_shown_as_it_stands_in_its_file():
    code = source_of("probkernel.RBF.matrix")
    file = (ROOT / "src/probkernel/kernels/rbf.py").read_text(encoding="utf-8")
    assert code.startswith("def matrix(") and "\n    ".join(code.splitlines()) in file


def test_a_class_is_shown_without_its_manual():
    (comment,) = listings(PageSource("<!--source folded probkernel.Linear-->"))
    assert "class Linear(Kernel):\n    def matrix" in listing(comment)
    assert ">>>" not in listing(comment)


def test_a_name_that_is_not_there_fails_the_page():
    ((_, fault),) = markup_faults(PageSource("<!--source probkernel.RBF.formula-->"))
    assert "no source to show" in fault


@pytest.mark.parametrize("name", probkernel.__all__)
def test_each_public_name_has_an_entry_with_its_source(name):
    api = (ROOT / "docs/reference/api.md").read_text(encoding="utf-8")
    assert re.search(rf"::: probkernel.{name}\n.*\n?\n<!--source folded probkernel.{name}-->", api)
