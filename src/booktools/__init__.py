"""Reads the pages of the book, checks them, and renders their maths and figures."""
