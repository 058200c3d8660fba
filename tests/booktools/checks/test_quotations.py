"""A claim in words fails its page if it is false, or if the page stops saying it."""

import pytest

from booktools.checks.rules import page_faults
from booktools.page.source import PageSource

TEXT = """# A page

A *square* of [any number](index.md) $x$<!--exempt: a name--> is
never negative. Three is odd. It is odd.

```python
n = 3  # Three is odd
```
"""


@pytest.fixture
def faults(tmp_path):
    def run(*lines):
        (tmp_path / "docs").mkdir()
        (tmp_path / "docs" / "index.md").write_text(TEXT)
        (tmp_path / "tests" / "claims").mkdir(parents=True)
        head = ["from booktools.derivations import number, require", "def group(code, x=number()):"]
        (tmp_path / "tests" / "claims" / "index.py").write_text(
            "\n".join([*head, *(f"    {line}" for line in lines)])
        )
        found = page_faults(PageSource(TEXT), tmp_path / "docs" / "index.md")
        return "\n".join(fault for fault in found if "group" in fault)

    return run


def test_true_claims_pass_whatever_their_markup(faults):
    square = 'yield "A square of any number $x$ is never negative", x * x >= 0'
    assert faults(square, 'yield "Three is odd", code("n = ")["n"] % 2 == 1') == ""


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('yield "never negative", x >= 0', "index.md:4: “never negative” is false for x = -"),
        ('yield from [("Three", False), ("Three", True)]', "“Three” is false"),
        ('yield "never positive", -x * x <= 0', "which the page does not say"),
        ('yield "ever negative", x * x >= 0', "which the page does not say"),
        ('yield "is odd", 3 % 2 == 1', "says “is odd” again"),
        ('yield "Three is odd", 3 % 2', "needs True or False"),
        ('yield "Three is odd", []', "needs True or False"),
        ('yield "Three is odd", code("m = ")', "0 of the page's blocks contain `m = `"),
        ('require(x > 99); yield "Three is odd", 3 % 2 == 1', "no sample meets"),
    ],
)
def test_each_fault_is_named(faults, line, message):
    assert message in faults(line)
