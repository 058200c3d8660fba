"""What the formulas need to be fast and right in float64. No mathematics is defined here."""
