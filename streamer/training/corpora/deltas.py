"""Removes what gives a Change My View outcome away. Other forums have no such marks to lean on."""

import re

_SIGN = r"[∆Δ△▲]|&(?:amp;)*#(?:8710|916|x2206);?"
_CLAUSE = re.compile(r"[^.,!?;\n]*[.,!?;\n]*")
_MARK = re.compile(_SIGN)
_TALK = re.compile(rf"delta|\baward|\b(?:a|an|your|this|the|my)\s+(?:{_SIGN})", re.IGNORECASE)
_EDIT = re.compile(r"(?:^|\s)[*_(\[#]*(?:edit|update)\s*#?\d*[*_]*\s*[:\-–].*", re.IGNORECASE | re.DOTALL)
_FOOTER = re.compile(r"_*\s*>?\s*\*?Hello, users of CMV.*", re.DOTALL)


def unmarked(text: str) -> str:
    """Without delta signs, the clauses that speak of deltas, later edits and the moderators' footer."""
    text = re.sub(r"!\s?delta\b", "∆", _EDIT.sub("", _FOOTER.sub("", text)), flags=re.IGNORECASE)
    kept = "".join(
        clause[len(clause.rstrip("\n")) :] if _TALK.search(clause) else clause for clause in _CLAUSE.findall(text)
    )
    return _MARK.sub("", kept).lstrip(" .,!:-\n").rstrip()
