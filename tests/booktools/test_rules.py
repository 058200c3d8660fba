"""Each rule is shown failing, on a small page that passes until one thing is changed."""

import subprocess
import sys

import pytest

from booktools.blocks import block_faults
from booktools.cache import ROOT
from booktools.page import Page
from booktools.rewrite import rewritten
from booktools.rules import page_faults

PAGE = r"""# A page

<details markdown="1"><summary>Solution</summary>
```python
p, masses = 10 / 11, [0.25, 0.75]
print(round(p, 4))
```

```text title="Output"
0.9091
```

So $P(A) = \frac{0.05}{0.055} \approx 0.9091$<!--= p -->, or 91%<!--= p -->. See [above](#a-page).

| x | mass |
| --- | --- |
| low | 0.25 |
| high | $3/4$ |

<!--= masses -->

$$
\|x + y\|^2 = x^\top (x + y) + y^\top (x + y) = \|x\|^2 + 2 x^\top y + \|y\|^2
$$
<!--check vectors-->

Not $\|x + y\| = \|x\| + \|y\|$<!--refute vectors-->.

<!--ask $P(A)$ => p
1 - p => That is the complement.
-->

</details>
"""
DERIVATIONS = """
def vectors(rng):
    x, y = rng.normal(size=(2, 3))
    return {"x": x, "y": y}
"""
END = "</details>"
PLOT = "```python\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\n```\n"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "tests" / "derivations").mkdir(parents=True)
    (tmp_path / "tests" / "derivations" / "index.py").write_text(DERIVATIONS)
    (tmp_path / "docs").mkdir()
    return tmp_path / "docs" / "index.md"


def faults(text, path):
    path.write_text(text, encoding="utf-8")
    page = Page(text)
    in_blocks = [fault for block in page.blocks for fault in block_faults(block, page)]
    return "\n".join(in_blocks + page_faults(page, path))


def test_the_unchanged_page_passes(path):
    assert faults(PAGE, path) == ""
    assert faults(PAGE + "\n<!--figure A line.-->\n" + PLOT, path) == ""


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        # Rule 1
        (END, "```python\nprint(p)\n```", "NameError"),
        (END, "```python\nraise SystemExit\n```", "SystemExit"),
        (END, "```python\nimport sympy\n```", "does not come with the package"),
        (END, "    ```python\n    1 / 0\n    ```", "ZeroDivisionError"),
        *[
            (END, f"```{header}\n1 / 0\n```", "is not run")
            for header in ["python notest", "python continuation", "Python", "py", "pycon", ""]
        ],
        # Rule 2
        ("\n0.9091\n", "\n0.9092\n", "-0.9092\n+0.9091"),
        (END, "```python\nprint(1)\n```", "prints something else"),
        (END, '```text title="Output"\n1\n```', "must touch"),
        # Rule 3
        ("0.055}", "0.056}", "Untrue"),
        (r"\approx", "=", "Untrue"),
        ("0.9091$<!--= p -->", "0.9091$", "nothing ties"),
        ("91%", "92%", "Untrue"),
        ("91%<!--= p -->", "91%", "nothing checks 91"),
        ("91%<!--= p -->", "91%<!--= 0.91 -->", "uses no variable"),
        ("| 0.25 |", "| 0.26 |", "Untrue"),
        ("<!--= masses -->", "", "nothing checks 3/4"),
        ("<!--= masses -->", "<!--= masses[:1] -->", "2 cells"),
        (END, r"$\frac12 \|w\|^2$", "nothing checks"),
        (END, "Try `f(0.5)` or 1e-5.", "nothing checks 0.5"),
        (END, r"$0.9091 \cdot 1 \approx 0.9$", "nothing checks 0.9091"),
        (END, "$2 + 2 = 5$", "Untrue"),
        ("print(round(p, 4))", "print(round(p, 4))  # 0.9", "code comment"),
        ("the complement", "0.09", "nothing checks 0.09"),
        ("1 - p =>", "p =>", "gives the right answer"),
        # Rule 4
        (r"+ y^\top (x + y)", r"+ y^\top (x - y)", "Untrue"),
        ("<!--check vectors-->", "", "nothing checks these steps"),
        ("check vectors", "check missing", "no function missing"),
        (r"2 x^\top y", r"2 x^\top z", "no value for z"),
        (r"\| = \|x\| +", r"\| \le \|x\| +", "but it holds"),
        (END, "$a = b = c$", "nothing checks these steps"),
        # Rule 5
        (END, r"$\farc{a}{b}$", "bad TeX"),
        (END, "$x", "no partner"),
        ("#a-page", "#no-page", "broken link"),
        ("#a-page", "other.md", "broken link"),
        (END, PLOT, "alt text"),
        (END, "![](index.md)", "alt text"),
    ],
)
def test_one_change_breaks_a_rule(path, old, new, message):
    assert PAGE.count(old) == 1
    assert message in faults(PAGE.replace(old, new), path)


def test_pytest_reports_file_line_and_diff(path):
    path.write_text(PAGE.replace("0.9091", "0.9092"), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", path]
    result = subprocess.run([*command, "--rootdir", path.parent], capture_output=True, text=True)
    assert "2 failed" in result.stdout
    assert f"{path}:4: prints something else" in result.stdout
    assert "-0.9092\n+0.9091" in result.stdout
    assert f"{path}:13: Untrue" in result.stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r"$\farc{a}{b}$", "Bad TeX"),
        ("[here](missing.md)", "missing.md"),
        ("[here](#missing)", "#missing"),
        (PLOT, "no alt text"),
    ],
)
def test_the_strict_build_fails(path, text, message):
    path.write_text(f"# A page\n\n{text}\n", encoding="utf-8")
    config = path.parents[1] / "mkdocs.yml"
    config.write_text(
        f"INHERIT: {ROOT / 'mkdocs.yml'}\nnav: [index.md]\nplugins: []\nhooks: []\n"
        "theme: mkdocs\nextra_css: []\nextra_javascript: []"
    )
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", config]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert message in result.stderr
    assert "Aborted with 1 warnings" in result.stdout + result.stderr


def test_rewrite_updates_adds_and_removes_output_and_touches_nothing_else():
    fence = '\n\n```text title="Output"\n0.9091\n```'
    assert rewritten(Page(PAGE.replace("\n0.9091\n", "\nstale\n"))) == PAGE
    assert rewritten(Page(PAGE.replace(fence, ""))) == PAGE
    silent = PAGE.replace("print(round(p, 4))\n", "")
    assert rewritten(Page(silent)) == silent.replace(fence, "")
    with pytest.raises(ValueError, match="line 5"):
        rewritten(Page(PAGE.replace("10 / 11", "10 / 0")))
