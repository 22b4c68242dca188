"""Claims, reasons, attacks, persuasion and influence from live forum posts."""

__version__ = "0.1.0"
