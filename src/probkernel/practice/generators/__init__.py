"""One module for each kind of problem. Its `generate(dice)` gives a question and its parts."""
