"""HTML and BBCode to Markdown."""
