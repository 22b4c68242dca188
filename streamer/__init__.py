"""Claims, reasons, attacks, persuasion and influence from live forum posts."""

import os

# ONNX Runtime otherwise reports usage to its maker, and reads this only when it is first imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__version__ = "0.1.0"
