"""Identifying justifications by classifying text as argumentative (Biran and Rambow 2011)."""
