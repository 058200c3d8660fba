"""Reads a spreadsheet for Lab 2. It needs the extra `tables`, and nothing else here imports it."""

from probkernel.tables.table import Table, read_table

__all__ = ["Table", "read_table"]
