"""Time probkernel beside what a user would pick instead, and check that the results agree."""

import argparse
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import kernel_jobs
import model_jobs
import report
from measure import compare
from scaling import scaling

DOCS = Path(__file__).parents[2] / "docs"
JOBS = model_jobs.JOBS | kernel_jobs.JOBS
WITHOUT_AVX512 = {
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "OPENBLAS_CORETYPE": "Haswell",
}


def without_avx512(names):
    """Run the jobs again, in a process whose NumPy and BLAS keep to AVX2."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "results")
        command = [sys.executable, __file__, "--save", file, *names]
        subprocess.run(command, env=os.environ | WITHOUT_AVX512, check=True)
        return dict(zip(map(JOBS.get, names), pickle.loads(file.read_bytes()), strict=True))


def main():
    names = [*JOBS, "scaling"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help=f"any of {', '.join(names)}; by default, all")
    parser.add_argument("--write", action="store_true", help="update the reference page and plot")
    parser.add_argument("--save", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.jobs if name not in names]:
        parser.error(f"there is no job {unknown[0]!r}; choose from {', '.join(names)}")
    if arguments.write and arguments.jobs:
        parser.error("--write replaces all the results, so it takes no job names")

    print(report.machine())
    results = {}
    facts = []
    for name in arguments.jobs or names:
        if name == "scaling":
            facts = list(scaling())
            print("\nLarge inputs", *(report.scaling_row(*fact) for fact in facts), sep="\n")
            continue
        job = JOBS[name]
        print(f"\n{job.title} against {job.peer}: size, ours, peer, ratio")
        results[job] = []
        for case in job.cases():
            results[job].append(compare(case))
            print(report.result_row(results[job][-1]), flush=True)

    if arguments.save:
        arguments.save.write_bytes(pickle.dumps(list(results.values())))
    if arguments.write:
        wide = results if report.has_avx512() else None
        results = without_avx512(list(JOBS)) if wide else results
        page = report.markdown(results, wide, facts)
        report.rewrite(DOCS / "reference" / "benchmarks.md", page)
        report.plot(results, DOCS / "assets" / "benchmarks.svg")


if __name__ == "__main__":
    main()
