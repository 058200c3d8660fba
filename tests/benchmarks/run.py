"""Time probkernel beside what a user would pick instead, and check that the results agree."""

import argparse
from pathlib import Path

import kernel_jobs
import model_jobs
import report
from measure import compare
from scaling import scaling

DOCS = Path(__file__).parents[2] / "docs"
JOBS = model_jobs.JOBS | kernel_jobs.JOBS


def main():
    names = [*JOBS, "scaling"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help=f"any of {', '.join(names)}; by default, all")
    parser.add_argument("--write", action="store_true", help="update the reference page and plot")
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

    if arguments.write:
        report.rewrite(DOCS / "reference" / "benchmarks.md", report.markdown(results, facts))
        report.plot(results, DOCS / "assets" / "benchmarks.svg")


if __name__ == "__main__":
    main()
