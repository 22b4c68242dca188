"""Builds and measures packs. Serving never imports this."""
