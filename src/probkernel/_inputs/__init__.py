"""Reading what callers give us: arrays, numbers, tables, labels, functions and parameters."""
