"""Runs the browser's own judge on a box's answers and slips, so that the build can refuse it."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

from deno import find_deno_bin

from booktools.cache import contents, digest

SCRIPT = Path(__file__).with_suffix(".js")
JUDGE = digest(
    contents("docs/assets/ask/judge*.js", "docs/assets/ask/judges/*", "docs/assets/maths/*")
)


def judged(attempts: list[tuple[list[str], dict[str, Any]]]) -> list[dict[str, Any]]:
    """The result for each pair of what is typed and a question's data."""
    command = [find_deno_bin(), "run", "--no-config", "--no-remote", str(SCRIPT)]
    offline = os.environ | {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    done = subprocess.run(
        command, input=json.dumps(attempts), env=offline, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise ValueError(f"the judge fails: {done.stderr}")
    results: list[dict[str, Any]] = json.loads(done.stdout)
    return results


def check_own_answers(data: dict[str, Any]) -> None:
    answers, slips = data["answers"], data["slips"]
    results = judged([(typed, data) for typed in answers + slips])
    for typed, result in zip(answers, results, strict=False):
        if result["verdict"] != "right":
            raise ValueError(f"the box rejects its own answer {typed}: {result['message']}")
    for number, (typed, result) in enumerate(zip(slips, results[len(answers) :], strict=True)):
        if result["verdict"] != "wrong":
            raise ValueError(f"the box does not call the slip {typed} wrong: {result['message']}")
        if result.get("slip") != number:
            raise ValueError(f"the box cannot tell the slip {typed} from an earlier one")
