"""Gives the slip that a message describes its name, and the section that teaches the point."""

import re
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path

SLIPS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def slip_of(message: str, box: str) -> str:
    """Its key in slips.toml, or "" if it has none."""
    said = (key for key, slip in SLIPS.items() if re.search(slip.get("says", "(?!)"), message))
    boxed = (
        key
        for key, slip in SLIPS.items()
        if any(fnmatchcase(box, pattern) for pattern in slip.get("boxes", "").split())
    )
    return next(said, None) or next(boxed, "")


def address(link: str) -> str:
    """Where a link to a source file leads, from the root of the site."""
    return link.replace(".md", "/")
