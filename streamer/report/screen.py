"""Lines for a terminal. Every line goes through `Screen.line`, so no post or name can give the terminal an order."""

import re
import textwrap
from dataclasses import dataclass
from typing import Literal

Style = Literal["plain", "bold", "faint", "red", "green", "blue", "magenta"]

_CODES = {"bold": 1, "faint": 2, "red": 31, "green": 32, "blue": 34, "magenta": 35}
_OBEYED = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """On one line, with control characters and bidirectional overrides spelled out."""
    return _OBEYED.sub(lambda found: ascii(found[0])[1:-1], re.sub("[\t\r\n\u2028\u2029]+", " ", text))


@dataclass(frozen=True)
class Screen:
    width: int = 100
    colour: bool = False

    def line(self, lead: str, text: str = "", style: Style = "plain") -> str:
        """`lead` takes the style, and `text` wraps beside it."""
        lead = harmless(lead)
        margin = min(len(lead), self.width // 2)
        # The first row leaves room for a lead that is wider than the margin.
        overhang = min(len(lead) - margin, self.width // 4)
        rows = textwrap.wrap(harmless(text), self.width - margin, initial_indent=" " * overhang, break_on_hyphens=False)
        if self.colour and style != "plain":
            lead = f"\x1b[{_CODES[style]}m{lead}\x1b[0m"
        return (lead + ("\n" + " " * margin).join(rows)[overhang:]).rstrip(" ") + "\n"
