"""Each rule is shown failing, on a small page that passes until one thing is changed."""

import subprocess
import sys

import pytest

from booktools import ROOT
from booktools.checks.blocks import block_faults
from booktools.checks.rules import page_faults
from booktools.page.source import PageSource, read
from booktools.rewrite import rewritten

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
    page = PageSource(text)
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
        *[
            (END, text, "nothing checks")
            for text in ["$.75$", "_0.75_", "**0.75**", "## 0.75", r"$\cfrac{3}{4}$"]
        ],
        *[
            (END, text, "fraction cannot be checked")
            for text in ["¾", "$p = ¾$", "3⁄4", "3 / 4", r"${3 \over 4}$"]
        ],
        *[
            (END, text, "decimal comma")
            for text in ["0,75", "0,125", "$2{,}5$", "$0{,}125$", "$p = 0,75$"]
        ],
        (END, "75 per cent", "Write it with %"),
        ("the complement", "¾", "fraction cannot be checked"),
        ("\n\n| x |", "\n| x |", "leave a blank line"),
        # Rule 4
        *[
            (END, f"${tex}$", "Untrue")
            for tex in [r"\boxed{1 + 1 = 3}", r"6 \div 2 = 4", "2 × 2 = 5", "2 ≤ 1", "3 − 1 = 1"]
        ],
        (END, r"$$\boxed{x + x = 3x}$$", "nothing checks these steps"),
        *[
            (END, text, "put maths between")
            for text in [r"\(a = b\)", r"\[a = b\]", r"\begin{align}a\end{align}", "1 + 1 = 3"]
        ],
        (END, "$2 * 2 = 5$", "Untrue"),
        (END, r"$$1 + 1 = 3 \tag{1}$$", "Untrue"),
        *[
            (END, rf"$$\begin{{{name}}} x + x = 3x \end{{{name}}}$$", "nothing checks these steps")
            for name in ["align", "align*", "equation", "gather"]
        ],
        (END, r"$$\begin{array}{rl} x + x &= 3x \end{array}$$", "Use `aligned`"),
        (END, "$${x + x = 3x}$$", "Use `aligned`"),
        ("$$\n<!--check", "$$\n\n<!--check", "with no blank line"),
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
        # Markup that would be dropped or shown raw
        ("<!--ask", "<!--aks", "Did you mean <!--ask"),
        (END, "<!--chek vectors-->", "Did you mean <!--check"),
        ("check vectors-->", "check vectors->", "not closed"),
        (END, "<!--check vectors->", "not closed"),
        ("$ => p", "$ -> p", "prompt => expression"),
        (' markdown="1"', "", 'add markdown="1"'),
    ],
)
def test_one_change_breaks_a_rule(path, old, new, message):
    assert PAGE.count(old) == 1
    assert message in faults(PAGE.replace(old, new), path)


@pytest.mark.parametrize(
    "text",
    [
        "1,000 or 1,000,000 or $1{,}000$, at $(0,1)$ for $i = 1,2,3$ and $K_{1,2}$",
        r"$\overline{x}$, $\boxed{1 + 1 = 2}$, $2 \boxed{1 + 1} = 4$",
        r"$p = .25$<!--= masses[0] --> or $\cfrac{3}{4}$<!--= masses[1] -->",
        "<!-- Reword this for next term. -->",
    ],
)
def test_sound_writing_passes(path, text):
    assert faults(PAGE.replace(END, text), path) == ""


def test_a_missing_derivations_file_is_named(path):
    assert "create " in faults(PAGE, path.with_name("new.md"))


def test_a_page_saved_on_windows_reads_the_same(path):
    path.write_text(PAGE, encoding="utf-8-sig", newline="\r\n")
    assert read(path).text == PAGE
    assert page_faults(read(path), path) == []
    path.write_text("Café", encoding="cp1252")
    with pytest.raises(ValueError, match="not in UTF-8"):
        read(path)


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
        (r"$\farc{a}{b}$", "bad TeX"),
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
    assert rewritten(PageSource(PAGE.replace("\n0.9091\n", "\nstale\n"))) == PAGE
    assert rewritten(PageSource(PAGE.replace(fence, ""))) == PAGE
    silent = PAGE.replace("print(round(p, 4))\n", "")
    assert rewritten(PageSource(silent)) == silent.replace(fence, "")
    with pytest.raises(ValueError, match="line 5"):
        rewritten(PageSource(PAGE.replace("10 / 11", "10 / 0")))
