"""Checks claims in words. A file in tests/claims quotes each, beside a calculation of its truth."""

import inspect
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from booktools.checks.inferences import shown_values
from booktools.checks.samples import Scope, arguments, load, seeds, signature_of
from booktools.page.boxes import MARK
from booktools.page.claims import DIRECTIVE
from booktools.page.sampling import Unsuitable
from booktools.page.source import PageSource
from booktools.page.variables import execute_once

SAMPLES = 8  # two of each kind
MARKUP = re.compile(rf"[*\[]|\]\([^)\s]*\)|{MARK.pattern}")


def quotation_faults(page: PageSource, file: Path) -> Iterator[tuple[int, str]]:
    """Each quoted claim must stand once on the page, and be true of every sample."""
    for scope in claim_scopes(page, file):
        source = f"`{scope.name}` in {file}"
        try:
            found = verdicts(scope)
        except Exception as error:  # the author's code may raise anything
            yield 0, f"{source} fails: {type(error).__name__}: {error}"
            continue
        for quotation, fault in found.items():
            at = places(quotation, page)
            if not at:
                advice = "If the new words are true, quote them there"
                yield 0, f"{source} checks “{quotation}”, which the page does not say. {advice}"
            elif len(at) > 1:
                yield at[1], f"the page says “{quotation}” again. Quote more of it in {source}"
            elif fault:
                yield at[0], f"“{quotation}” {fault}, by {source}"


def claim_scopes(page: PageSource, file: Path) -> list[Scope]:
    """The file's generator functions, each with the page's code."""
    defined = load(file) if file.exists() else {}
    blocks = tuple(block.code for block in page.blocks)
    return [Scope(file, n, blocks) for n, f in defined.items() if inspect.isgeneratorfunction(f)]


@cache
def verdicts(scope: Scope) -> dict[str, str]:
    """What the function quotes, each with its first fault or ""."""
    found: dict[str, str] = {}
    for values, claims in islice(trials(scope), SAMPLES):
        for quotation, truth in claims:
            found[quotation] = found.get(quotation) or fault_of(np.asarray(truth), values)
    if not found:
        raise LookupError("no sample meets its `require` and yields a claim")
    return found


def trials(scope: Scope) -> Iterator[tuple[dict[str, Any], list[tuple[str, Any]]]]:
    (function,) = scope.functions
    for seed in seeds(scope):
        values = arguments(Scope(scope.file, scope.name), seed, {})
        values["code"] = lambda text: block_with(text, scope.blocks)
        try:
            yield values, list(function(**{name: values[name] for name in signature_of(function)}))
        except Unsuitable:
            continue


def block_with(text: str, blocks: tuple[str, ...]) -> dict[str, Any]:
    """The variables of the one Python block that contains `text`."""
    having = [code for code in blocks if text in code]
    if len(having) != 1:
        raise LookupError(f"{len(having)} of the page's blocks contain `{text}`")
    return execute_once(having[0]).namespace


def fault_of(truth: np.ndarray, values: dict[str, Any]) -> str:
    if truth.dtype != bool or not truth.size:
        return f"needs True or False, not {truth}"
    return "" if truth.all() else f"is false{shown_values(values, values)}"


def places(quotation: str, page: PageSource) -> list[int]:
    """Where the page has these words, whatever its line breaks, emphasis, links and marks."""
    tokens = re.findall(r"\w+|\S", MARKUP.sub(" ", quotation))
    whole = (rf"\b{token}\b" if re.match(r"\w", token) else re.escape(token) for token in tokens)
    return [match.start() for match in re.finditer(r"\s*".join(whole), as_read(page))]


@lru_cache(maxsize=1)
def as_read(page: PageSource) -> str:
    """The page with its code and its markup blanked out."""
    marks = [s for s in page.spans if s.kind == "comment" and DIRECTIVE.fullmatch(s.text)]
    text = page.edited({span: " " * (span.end - span.start) for span in [*marks, *page.fences]})
    return MARKUP.sub(lambda markup: " " * len(markup[0]), text)
