"""Reads the pages of the book, checks them, and renders them."""

from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).parents[2]
WHEEL = f"probkernel-{version('probkernel')}-py3-none-any.whl"  # at the root of the site
