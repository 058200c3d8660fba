"""The results as Markdown tables and as a plot."""

import math
import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullLocator
from threadpoolctl import threadpool_info

from booktools.site.figures import DARK_INK

START = "<!-- results -->"
END = "<!-- end of results -->"
AHEAD, BEHIND = "#2f8fdd", "#e06c1b"  # each shows on white and on near-black
INK = "#33373d"


def duration(seconds):
    unit, scale = next(u for u in [("s", 1), ("ms", 1e3), ("µs", 1e6)] if seconds * u[1] >= 0.9995)
    return f"{seconds * scale:.3g}\N{NO-BREAK SPACE}{unit}"


def memory(megabytes):
    return "?" if math.isnan(megabytes) else f"{megabytes:,.0f}"


def ratio(value):
    return f"{value:.2f}×" if value < 2 else f"{value:.1f}×"


def shortfall(result):
    return "slower" if result.ratio < 1 else "below target" if result.ratio < result.target else ""


def row(*cells):
    return f"| {' | '.join(cells)} |"


def table(header, rows):
    return "\n".join([row(*header), row("---", *["--:"] * (len(header) - 1)), *rows])


def result_row(result, *wide):
    sides = zip(result.seconds, result.megabytes, strict=True)
    costs = [f"{duration(s)}, {memory(mb)}\N{NO-BREAK SPACE}MB" for s, mb in sides]
    note = shortfall(result)
    flagged = ratio(result.ratio) + (f" **{note}**" if note else "")
    return row(result.size, *costs, flagged, *(ratio(other.ratio) for other in wide))


def span(results):
    ratios = [result.ratio for result in results]
    return " to ".join(dict.fromkeys([ratio(min(ratios)), ratio(max(ratios))]))


def summary_row(job, results, *wide):
    note = shortfall(min(results, key=lambda result: result.ratio))
    count = [shortfall(result) for result in results].count(note)
    if note and count < len(results):
        note += f" in {count} of {len(results)}"
    flagged = span(results) + (f" **{note}**" if note else "")
    return row(job.title, f"{results[0].target}×", flagged, *map(span, wide))


def scaling_row(label, seconds, megabytes):
    return row(label, duration(seconds), f"{memory(megabytes)}\N{NO-BREAK SPACE}MB")


def cpuinfo():
    path = Path("/proc/cpuinfo")
    return path.read_text(encoding="utf-8") if path.exists() else ""


def has_avx512():
    return "avx512f" in cpuinfo()


def machine():
    model = re.search(r"model name\s*: (.*)", cpuinfo())
    processor = model[1] if model else platform.machine()
    vectors = " with AVX-512" if has_avx512() else ""
    blas = {
        f"{pool['internal_api']} {pool['version']}"
        for pool in threadpool_info()
        if pool["prefix"] == "libscipy_openblas"  # the two inside NumPy and SciPy
    }
    packages = [f"{name} {version(name)}" for name in ("NumPy", "SciPy", "scikit-learn", "cvxpy")]
    return (
        f"Measured on {os.cpu_count()} cores of {processor}{vectors}, under {platform.system()}, "
        f"with {', '.join([f'Python {platform.python_version()}', *packages, *sorted(blas)])}."
    )


def markdown(results, wide, scaling):
    """`wide` holds the results with AVX-512, if the processor has it."""
    runs = [results, wide] if wide else [results]
    ratios = ["Ratio", "With AVX-512"][: len(runs)]
    summary = [summary_row(job, *(run[job] for run in runs)) for job in results]
    parts = [
        machine(),
        table(["Job", "Target", *ratios], summary),
        "### Large inputs",
        table(["Fit, 10 columns", "Time", "Memory"], [scaling_row(*fact) for fact in scaling]),
    ]
    for job in results:
        rows = map(result_row, *(run[job] for run in runs), strict=True)
        parts += [f"### {job.title}", f"Against {job.peer}."]
        parts.append(table(["Size", "Ours", "Peer", *ratios], rows))
    return "\n\n".join(parts)


def rewrite(page, text):
    before, rest = page.read_text(encoding="utf-8").split(START)
    _, after = rest.split(END)
    page.write_text(f"{before}{START}\n\n{text}\n\n{END}{after}", encoding="utf-8")


def plot(results, path):
    """Draw the chart at `path`, and beside it a copy for the dark theme."""
    style = dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], INK)
    with mpl.rc_context(style | {"svg.fonttype": "none", "svg.hashsalt": "benchmarks"}):
        figure = Figure(figsize=(4.6, 0.8 + 0.24 * len(results)), layout="constrained")
        axes = figure.subplots()
        for level, rows in enumerate(results.values()):
            for result in rows:
                marker, colour = ("o", AHEAD) if result.ratio >= 1 else ("X", BEHIND)
                axes.plot(result.ratio, level, marker, color=colour, markersize=5)
            axes.plot(rows[0].target, level, "|", color=INK, markersize=11)
        axes.axvline(1, color=INK, linewidth=0.8)
        axes.set(xscale="log", ylim=(len(results) - 0.5, -0.5), xlabel="Peer's time ÷ ours")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
        axes.xaxis.set_minor_locator(NullLocator())
        axes.xaxis.set_major_formatter("{x:g}×")
        axes.set_yticks(range(len(results)), [job.title for job in results])
        axes.tick_params(which="both", length=0)
        axes.grid(color=INK, alpha=0.2)
        axes.spines[:].set_visible(False)
        figure.savefig(path, transparent=True, metadata={"Date": None, "Creator": None})
    dark = path.read_text(encoding="utf-8").replace(INK, DARK_INK)
    path.with_stem(f"{path.stem}-dark").write_text(dark, encoding="utf-8")
