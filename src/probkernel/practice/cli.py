"""The `probkernel` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from probkernel.practice.kinds import KINDS
from probkernel.practice.sheets import sheet


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"probkernel: {' '.join(message.splitlines())}\n")


def main(argv: Sequence[str] | None = None) -> None:
    """Write a practice sheet to standard output, or to a file."""
    parser = _parser()
    options = parser.parse_args(argv)
    try:
        text = sheet(options.seed, options.topics, options.solutions)
    except ValueError as error:
        parser.error(str(error))
    if options.output:
        try:
            options.output.write_text(text, encoding="utf-8")
        except OSError as error:
            parser.error(f"cannot write {options.output}: {error.strerror}")
        return
    try:
        sys.stdout.buffer.write(text.encode("utf-8"))
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python flushes once more as it exits, and that must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            parser.error(f"cannot write the sheet: {error.strerror}")


def _seed(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, such as 7") from None


def _listed(beyond: bool) -> str:
    return "".join(f"  {name:15}{k.title}\n" for name, k in KINDS.items() if k.beyond == beyond)


def _parser() -> argparse.ArgumentParser:
    topics = f"topics:\n{_listed(beyond=False)}\nbeyond the sheets:\n{_listed(beyond=True)}"
    layout = argparse.RawDescriptionHelpFormatter
    parser = _Parser(
        prog="probkernel",
        description="Practice in probability and kernels. Try: probkernel sheet --seed 7",
        epilog=topics,
        formatter_class=layout,
    )
    command = parser.add_subparsers(required=True).add_parser(
        "sheet",
        help="write a practice sheet",
        description="Write a practice sheet as Markdown with TeX maths.",
        epilog=topics,
        formatter_class=layout,
    )
    command.add_argument("--seed", type=_seed, default=1, help="which sheet (default: 1)")
    command.add_argument("--solutions", action="store_true", help="add the worked solutions")
    command.add_argument("--output", type=Path, metavar="FILE", help="write to FILE, in UTF-8")
    command.add_argument(
        "--topics",
        nargs="+",
        action="extend",
        metavar="TOPIC",
        help="the topics, in order, between commas or spaces, or 'all' "
        "(default: all but those beyond the sheets)",
    )
    return parser
