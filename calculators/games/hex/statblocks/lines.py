"""Pasted text as lines, without the markup of wikis and forums."""

import json
import re
from typing import NamedTuple
from unicodedata import normalize

# The hyphen is last, so that these can end a character class.
DASHES = "−‐‑‒–—－-"
DASH = f"[{DASHES}]"
INTEGER = rf"{DASH}?\d{{1,9}}"
_LONGEST_EXCERPT = 40

_PLAIN = str.maketrans(
    {"\t": "  ", "|": "  ", "：": ":", "，": ",", "（": "(", "）": ")", "…": "...", "ﬁ": "fi", "ﬂ": "fl"}
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("\0\u00ad\u200b\u200e\u200f\u2060\ufeff*†‡`")
)
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_CELL_END = re.compile(r"</(?:t[dh]|p|li|div|h[1-6])>|<br ?/?>|\[/t[dh]\]|&nbsp;|!!", re.I)
_TAG = r"/?(?:[biu]|h[1-6]|p|br|em|strong|li|ul|t[rdh]|table|code|pre|quote|list|center|color|font|url|span|div)"
_MARKUP = re.compile(
    rf"<{_TAG}(?: [^<>]{{0,200}})?/?>|\[(?:{_TAG}|/?size)(?:=[^\[\]]{{0,200}})?\]|''+|__+|==+|\[\[|\]\]|\[\]", re.I
)
_BULLET = re.compile(rf"(?:[ #>•·◦▪!]|[+{DASHES}](?= ))*")
_GAP = re.compile(r"\s{3,}")
# A whole cell in quotes is text, even if it looks like a label or a figure.
_QUOTED = re.compile(r'(?:^ {0,8}|(?<=: ))("(?:[^"\\]|\\["\\bfnrt]|\\u[0-9a-f]{4})*")(?=  |\s*$)')
# While a line is read, each quoted cell stands as one private-use character.
_FIRST_STAND_IN = 0xF0000
_STAND_IN = re.compile("[\U000f0000-\U000fffff]")


class Line(NamedTuple):
    number: int
    indent: int
    text: str
    starred: bool


class Source:
    """The lines that say something."""

    def __init__(self, text: str) -> None:
        self._quoted: list[str] = []
        lines = (self._line(number, raw) for number, raw in enumerate(_STAND_IN.sub("", text).splitlines(), 1))
        self.lines = [line for line in lines if is_quoted(line.text) or any(map(str.isalnum, line.text))]

    def _line(self, number: int, raw: str) -> Line:
        text = normalize("NFC", _COLOUR.sub("", _QUOTED.sub(self._set_aside, raw)))
        text = _MARKUP.sub("", _CELL_END.sub("  ", text).translate(_PLAIN))
        bullet = _BULLET.match(text)
        indent = bullet.end() if bullet else 0
        return Line(
            number, indent, _GAP.sub("  ", text[indent:]).strip(), raw.lstrip(" \t>").startswith(("*", "†", "‡"))
        )

    def _set_aside(self, found: re.Match[str]) -> str:
        self._quoted.append(json.loads(found[1], strict=False).encode(errors="replace").decode())
        return found[0].removesuffix(found[1]) + chr(_FIRST_STAND_IN + len(self._quoted) - 1)

    def words(self, text: str) -> str:
        """A name or a phrase as its author meant it."""
        return _STAND_IN.sub(lambda found: self._quoted[ord(found[0]) - _FIRST_STAND_IN], " ".join(text.split()))

    def excerpt(self, text: str) -> str:
        words = self.words(text)
        return f"“{words[:_LONGEST_EXCERPT]}{'…' if len(words) > _LONGEST_EXCERPT else ''}”"


def quoted(text: str) -> str:
    escaped = json.dumps(text, ensure_ascii=False)
    return re.sub("[\x85\u2028\u2029\U000f0000-\U000fffff]", lambda found: json.dumps(found[0])[1:-1], escaped)


def is_quoted(text: str) -> bool:
    return bool(_STAND_IN.match(text))


def integer(text: str) -> int:
    return -int(text[1:]) if text[0] in DASHES else int(text)


def split_list(text: str) -> list[str]:
    """At the commas and semicolons outside brackets, other than the commas in a sum of money."""
    items, start, depth = [], 0, 0
    for mark in re.finditer(r"\$\d{1,3}(?:,\d{3})+|[,;•·(){}\[\]]", text):
        if mark[0].startswith("$"):
            continue
        if mark[0] in "({[":
            depth += 1
        elif mark[0] in ")}]":
            depth = max(depth - 1, 0)
        elif not depth:
            items.append(text[start : mark.start()])
            start = mark.end()
    return [item.strip() for item in (*items, text[start:]) if item.strip()]
