"""Readers that turn public corpora into events and labels, one module each."""
