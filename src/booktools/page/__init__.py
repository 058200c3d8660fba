"""Reads a Markdown page and runs its code, once, for the checks and the site alike."""
