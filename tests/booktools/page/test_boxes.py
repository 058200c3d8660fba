"""A box that would mark wrongly, or is written wrongly, is a fault of its page."""

import pytest

from booktools.checks.rules import page_faults
from booktools.page.source import PageSource

PAGE = r"""# A page

```python
def square(t):
    return t * t
```

<!--formula #expand Multiply out $(a + b)^2$
given: a, b = number(), number()
expect: square(a + b)
answer: a^2 + 2ab + b^2
slip: a^2 + b^2 => Mind the cross term.
-->

<!--witness #refute Refute $-xy$
given: x, y = number(), number()
function: -xy
expect: -x * y
answer: 1 // 1
-->

<!--proof #order Prove it.
step first: $2 + 2 = 4$.
step second after first: So it holds.
decoy guess: It looks right. => Looks deceive.
-->

<!-- proof to follow -->
"""


def faults(text, tmp_path):
    return "\n".join(page_faults(PageSource(text), tmp_path / "docs" / "page.md"))


def test_the_unchanged_page_passes(tmp_path):
    assert faults(PAGE, tmp_path) == ""


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2ab", "ab", "rejects its own answer"),
        ("2ab", "2ac", "“ac” is not a symbol"),
        ("t * t", "t * t * t", "rejects its own answer"),
        ("slip: a^2 + b^2", "slip: (b + a)^2", "does not call the slip"),
        ("cross term.", "cross term.\nslip: b^2 + a^2 => Again.", "from an earlier one"),
        (" => Mind the cross term.", "", "needs `=> message`"),
        ("expect: square", "expects: square", "must start with one of"),
        ("expect: square(a + b)\n", "", "one `expect:` line"),
        ("answer: a^2 + 2ab + b^2\n", "", "needs an `answer:` line"),
        ("a, b = number(), number()", "a, b = 1, 2; require(a > b)", "meet the `require`"),
        ("#expand ", "", "this makes no box"),
        ("<!--formula", "<!--formla", "this makes no box"),
        ("#expand", "#order", "used twice"),
        ("#expand", "#a-page", "used twice"),
        ("function: -xy", "function: -2xy", "rejects its own answer"),
        ("after first", "after third", "which is no step"),
        ("step first:", "step first after second:", "cycle"),
        ("decoy guess", "decoy first", "a name of its own"),
        ("2 + 2 = 4", "2 + 2 = 5", "Untrue"),
        ("2 + 2 = 4", "a = b = c", "nothing checks these steps"),
        ("2 + 2 = 4$", "a = b${check pair}", "create "),
        ("Looks deceive", r"$\farc12$", "bad TeX"),
    ],
)
def test_one_change_is_a_fault(tmp_path, old, new, message):
    assert PAGE.count(old) == 1
    assert message in faults(PAGE.replace(old, new), tmp_path)
