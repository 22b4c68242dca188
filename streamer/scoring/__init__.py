"""Packs: feature groups and heads that score units, pairs of units and replies."""
