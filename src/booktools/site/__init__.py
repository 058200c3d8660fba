"""Renders the book: maths, figures, answer boxes, labs, search and print."""
