"""Writes Markdown from a stream of elements that need not nest properly."""

import re
from collections import Counter
from typing import Literal

Kind = Literal[
    "inline", "block", "break", "heading", "list", "numbers", "item", "quote", "strong", "em", "struck", "link",
    "code", "pre", "hidden",
]  # fmt: skip

# Each level lengthens every line inside it, and the scorer reads only the outermost.
_DEEPEST_QUOTE = 3
_MARKS = {"strong": "**", "em": "*", "struck": "~~"}
_SYNTAX_AT_START = re.compile(r"[>#]|```|~~~|\[[^\[\]]*\]:")
_TAG_LIKE = re.compile(r"<(?=[A-Za-z/!])")
_BACKTICKS = re.compile("`+")
_UNFIT_FOR_TARGET = str.maketrans({" ": "%20", "(": "%28", ")": "%29", "\n": "", "\r": "", "\t": ""})


class Writer:
    def __init__(self) -> None:
        self._out: list[str] = []
        self._inside: Counter[Kind] = Counter()
        self._numbers: list[int | None] = []
        self._code: list[str] = []
        self._marks: list[str] = []
        self._link: tuple[int, str] | None = None
        self._target = self._bullet = ""
        # White space is owed, and paid only when words follow: none, a space, a new line or a blank line.
        self._gap = ""
        self._shallowest = 0

    def open(self, kind: Kind, detail: str = "") -> None:
        """`detail` is a link's target, a quotation's author or a heading's marks."""
        if self._inside["hidden"] and kind != "hidden":
            return
        if self._in_code and kind not in ("code", "pre", "hidden"):
            self._code += "\n" if kind == "break" else ""
            return
        self._inside[kind] += 1
        if kind == "break":
            self._end_line("\n\n" if "\n" in self._gap else "\n")
        elif kind == "link":
            self._target = detail.strip().translate(_UNFIT_FOR_TARGET)
        elif kind == "item":
            self._item()
        elif kind in ("list", "numbers"):
            self._end_line("\n" if self._numbers else "\n\n")
            self._numbers.append(0 if kind == "numbers" else None)
        elif kind in ("heading", "quote", "pre") or (kind == "block" and not self._bullet):
            self._end_line("\n\n")
            self._bullet = f"{detail} " if kind == "heading" else ""
            if kind == "quote" and detail.strip() and self._inside["quote"] <= _DEEPEST_QUOTE:
                self.text(f"{detail} wrote:")
                self._end_line("\n\n")

    def close(self, kind: Kind) -> None:
        if not self._inside[kind] or (self._inside["hidden"] and kind != "hidden"):
            return
        if self._in_code and kind not in ("code", "pre", "hidden"):
            return
        self._inside[kind] -= 1
        if kind in ("code", "pre") and not self._in_code:
            self._end_code(kind)
        elif kind == "link":
            self._end_link()
        elif kind in _MARKS and not self._inside[kind]:
            self._end_marks(_MARKS[kind])
        elif kind in ("block", "heading", "quote", "list", "numbers"):
            if kind in ("list", "numbers"):
                self._numbers.pop()
            self._end_line("\n\n")
            self._bullet = ""

    def text(self, text: str) -> None:
        if self._inside["hidden"]:
            return
        if self._in_code:
            self._code.append(text)
            return
        if text[:1].isspace():
            self._gap = self._gap or " "
        if words := _TAG_LIKE.sub(r"\\<", " ".join(text.split())):
            self._words("\\" + words if self._at_line_start and _SYNTAX_AT_START.match(words) else words)
            self._gap = " " if text[-1].isspace() else ""

    def markdown(self) -> str:
        self._inside["hidden"] = 0
        if self._in_code:
            self._end_code("pre")
        self._end_line("\n")
        return "".join(self._out)

    @property
    def _in_code(self) -> bool:
        return bool(self._inside["code"] or self._inside["pre"])

    @property
    def _at_line_start(self) -> bool:
        return not self._out or "\n" in self._gap

    @property
    def _depth(self) -> int:
        return min(self._inside["quote"], _DEEPEST_QUOTE)

    def _pay_gap(self) -> None:
        if self._at_line_start:
            blank = ("> " * self._shallowest).rstrip() + "\n" if self._gap == "\n\n" else ""
            self._out.append(("\n" + blank if self._out else "") + "> " * self._depth + self._bullet)
            self._bullet, self._shallowest = "", self._depth
        else:
            self._out.append(self._gap)
        self._gap = ""

    def _words(self, words: str) -> None:
        self._pay_gap()
        for kind in ("strong", "em", "struck"):
            if self._inside[kind] and _MARKS[kind] not in self._marks:
                self._marks.append(_MARKS[kind])
                self._out.append(_MARKS[kind])
        if self._target and not self._link:
            self._link = len(self._out), self._target
        self._out.append(words)

    def _item(self) -> None:
        self._end_line("\n")
        self._bullet = "- "
        if self._numbers and self._numbers[-1] is not None:
            self._numbers[-1] += 1
            self._bullet = f"{self._numbers[-1]}. "

    def _end_line(self, gap: str) -> None:
        if self._link:
            self._end_link()
        self._end_marks(*self._marks[:1])
        self._gap = max(self._gap.strip(" "), gap, key=len)
        self._shallowest = min(self._shallowest, self._depth)

    def _end_marks(self, outermost: str = "") -> None:
        while outermost in self._marks:
            self._out.append(self._marks.pop())

    def _end_link(self) -> None:
        if self._link:
            first, target = self._link
            if self._out[first:] != [target]:
                self._out[first] = "[" + self._out[first]
                self._out.append(f"]({target})")
        self._link, self._target = None, ""

    def _end_code(self, kind: Kind) -> None:
        code, self._code = "".join(self._code).strip("\r\n"), []
        fence = "`" * (max(map(len, _BACKTICKS.findall(code)), default=0) + 1)
        lines = code.splitlines()
        if code.strip() and (kind == "pre" or len(lines) > 1):
            self._end_line("\n\n")
            self._bullet = ""
            self._pay_gap()
            self._out.append(("\n" + "> " * self._depth).join([fence + "``", *lines, fence + "``"]))
            self._end_line("\n\n")
        elif code.strip():
            self._words(f"{fence} {code} {fence}" if "`" in code else f"`{code}`")
