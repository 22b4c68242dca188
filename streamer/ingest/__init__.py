"""From records and files, in any supported format, to events."""
