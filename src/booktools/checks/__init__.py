"""The page rules, and the pytest plugin that applies them."""
