"""Markup inside a line: code, links, images, tags and emphasis."""

import html
import re

_TARGET = r"\]\([^()\s]*+(?:\([^()\s]*+\)[^()\s]*+)?(?:\s\"[^\"\n]{0,200}+\")?\)"
_IMAGE = rf"!\[[^\[\]\n]*+{_TARGET}"
_TAG = (
    r"(?<!\\)</?(?:a|b|i|u|s|p|em|strong|del|ins|sub|sup|kbd|br|hr|img|div|span|small|details|ul|ol|li|h[1-6])"
    r"(?:\s[^<>]{0,500}+)?/?>"
)
_CODE = r"(?<!`)`++[^`]++`++"
_NOT_WORDS = re.compile(rf"{_IMAGE}|{_TARGET}|<?https?://\S+|\bwww\.\S+|{_TAG}")
# A stop at the end of an address belongs to the sentence.
_OPAQUE = re.compile(rf"{_CODE}|{_IMAGE}|{_TARGET}|(?:https?://|\bwww\.)\S*[\w/]|{_TAG}")
_ANY_OPAQUE = re.compile(r"`|\]\(|://|www\.|<")
_ANY_MARK = re.compile(r"[`\[\]*\\<&_~’‘“”]|://|www\.")
_CODE_SPAN = re.compile(_CODE)
_UNDERSCORES = re.compile(r"(?<!\w)_++|(?<!_)_++(?!\w)|~~|>!(?=\w)|!<")
_ENTITY = re.compile(r"&#?\w{1,8};")
_EMPHASIS = str.maketrans("’‘“”", "''\"\"", "*[]\\")


def readable(text: str, code: str = "code") -> str:
    """The words of a unit as the models read them: no emphasis marks, inline code or link targets."""
    if not _ANY_MARK.search(text):
        return text
    text = _UNDERSCORES.sub("", _NOT_WORDS.sub("", _CODE_SPAN.sub(code, text)))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).translate(_EMPHASIS)


def opaque(text: str, filler: str = "x") -> str:
    """Of the same length, with code, addresses and tags filled in, so that nothing inside them is read as prose."""
    return _OPAQUE.sub(lambda found: filler * len(found[0]), text) if _ANY_OPAQUE.search(text) else text
