"""Exact probability, kernels and kernel machines."""
