"""Counts the relations on the teaching pages that are evaluated, and lists those that are not."""

import argparse
import re
from collections import Counter
from pathlib import Path

from booktools import ROOT
from booktools.checks.arguments import read_argument
from booktools.checks.quotations import claim_scopes, verdicts
from booktools.checks.rules import claims_of, derivations_of, teaching_pages
from booktools.page.claims import claims
from booktools.page.source import read
from booktools.tex.names import has_relation, has_symbols

ANNOTATION = re.compile(
    r"<!--(?:=|check |refute|given |exempt:|loose:|assume-|claim-)"
    r"|\$\{(?:check |refute|exempt:|loose:|assume\}|claim\})"
)


def count(path: Path) -> tuple[Counter[str], list[str]]:
    """The page's figures, and a line for each relation that is not evaluated."""
    page, derivations = read(path), derivations_of(path)
    assert derivations
    answered = read_argument(page, derivations)[0].answered
    counts = Counter(annotations=len(ANNOTATION.findall(page.text)))
    counts["quoted"] = sum(len(verdicts(s)) for s in claim_scopes(page, claims_of(derivations)))
    left = []
    for claim in claims(page):
        if not has_relation(claim.tex):
            continue
        group = "displayed" if claim.source.startswith("$$") else "inline"
        counts[group] += 1
        if claim.at in answered or claim.check or claim.tie or not has_symbols(claim.tex):
            counts[f"{group} evaluated"] += 1
        else:
            counts["exempt" if claim.mark == "exempt" else "out of scope"] += 1
            place = f"{path.relative_to(ROOT)}:{page.line(claim.at)}"
            left.append(
                f"{place}: {' '.join(claim.source.split())} {claim.reason or 'has no given'}"
            )
    return counts, left


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="by default, every teaching page")
    total: Counter[str] = Counter()
    for path in [page.resolve() for page in parser.parse_args().pages] or teaching_pages():
        counts, left = count(path)
        total += counts
        print(*left, sep="\n", end="\n" * bool(left))
    print(", ".join(f"{name}: {value}" for name, value in sorted(total.items())))


if __name__ == "__main__":
    main()
