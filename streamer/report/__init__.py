"""Signals for people to read: one HTML page, or a story in the terminal. Knows only the output record."""
