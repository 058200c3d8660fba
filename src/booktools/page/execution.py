"""Runs one Python block and collects its output and figures.

The tests, the build and the Run button in the browser all use this file, so it imports nothing
else from booktools.
"""

import io
import re
import traceback
import warnings
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import Any

import numpy as np

FILENAME = "<example>"
MAX_OUTPUT = 20_000
IMPORTS_MATPLOTLIB = re.compile(r"^[^#\n]*\b(from|import) .*matplotlib", re.MULTILINE)
FIGURE_STYLE: Any = {
    "figure.figsize": (5.2, 3.3),
    "figure.constrained_layout.use": True,
    "font.size": 12,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.hashsalt": "probkernel",
}


@dataclass
class Outcome:
    output: str = ""
    figures: list[str] = field(default_factory=list)  # SVG
    error: BaseException | None = None
    namespace: dict[str, Any] = field(default_factory=lambda: {"__name__": "__main__"})


class TooMuchOutput(BaseException):
    """Not an Exception, so that a block's own `except Exception` lets it through."""


class Output(io.StringIO):
    def write(self, text: str) -> int:
        room = MAX_OUTPUT - self.tell()
        written = super().write(text[:room])
        if len(text) > room:
            raise TooMuchOutput(f"stopped after {MAX_OUTPUT:,} characters")
        return written


def execute(code: str) -> Outcome:
    """Run `code` in a fresh namespace, leaving NumPy's and matplotlib's settings as they were."""
    result = Outcome()
    output = Output()
    try:
        with ExitStack() as stack:
            stack.enter_context(np.printoptions())
            stack.enter_context(np.errstate())
            stack.enter_context(warnings.catch_warnings())
            if IMPORTS_MATPLOTLIB.search(code):
                collect_figures(stack, result.figures)
            stack.enter_context(redirect_stdout(output))
            stack.enter_context(redirect_stderr(output))
            exec(compile(code, FILENAME, "exec"), result.namespace)
    except (Exception, SystemExit, TooMuchOutput) as error:
        result.error = error
    result.output = output.getvalue()
    return result


def collect_figures(stack: ExitStack, figures: list[str]) -> None:
    """When `stack` closes, add every figure that is open to `figures`."""
    import matplotlib.pyplot as plt

    def save() -> None:
        for number in plt.get_fignums():
            svg = io.StringIO()
            plt.figure(number).savefig(svg, format="svg", transparent=True, metadata={"Date": None})
            figures.append(svg.getvalue())

    plt.switch_backend("svg")
    warnings.filterwarnings("ignore", "FigureCanvasSVG is non-interactive")
    stack.enter_context(plt.rc_context(FIGURE_STYLE))
    stack.callback(plt.close, "all")
    stack.callback(save)


def short_traceback(error: BaseException, code: str, first_line: int = 1) -> str:
    """The lines of `code` that led to `error`, and its message."""
    lines = code.splitlines()
    frames = traceback.extract_tb(error.__traceback__)
    numbers = dict.fromkeys(frame.lineno or 1 for frame in frames if frame.filename == FILENAME)
    steps = [f"line {n + first_line - 1}: {lines[n - 1].strip()}\n" for n in numbers]
    return "".join(steps + traceback.format_exception_only(error))[:MAX_OUTPUT]
