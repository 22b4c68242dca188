"""Fits and measures the entailment feature."""
