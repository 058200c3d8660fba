"""Runs the page rules under pytest."""
