"""A page's file, split into its front matter and its Markdown."""

import html
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any

from macros.pages.code import CODE
from macros.pages.comments import close_cuts, without_comments
from macros.pages.plain_yaml import load_mapping

_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_TOML_FRONT_MATTER = re.compile(r"\+\+\+[ \t]*\n((?:.*\n)*?)\+\+\+[ \t]*(?:\n|\Z)")
_ENTRY = re.compile(r"^([\w-]+):(.*(?:\n[ \t-].*)*)", re.MULTILINE)
# The characters that stand for other things while a page is rendered.
_RESERVED = re.compile("[\x00\x02\x03\ue000-\ue003]")
_HEADING = re.compile(
    rf"{CODE.pattern}|^ {{0,3}}(?P<hashes>#{{1,6}})[ \t]+(?P<words>\S.*)|^(?P<underlined>\S.*)\n=+[ \t]*$", re.MULTILINE
)
_MARKUP = re.compile(
    r"\s\{[#.:][^}]*\}\s*$|\s#+\s*$|!\[[^]]*\]\([^)]*\)|\]\([^)]*\)|\[\[[^]|]*\||\[\^[^]]*\]|</?\w[^>]*>"
    r"|(?<!\\)(?:[][*`]|~~|(?<!\w)_+|_+(?!\w))|\\(?=[^\w\s])"
)


@dataclass(frozen=True)
class Source:
    path: str
    """As its author links to it, such as "faq/README.md"."""
    name: str
    """The file, for messages."""
    address: str
    """Where it is published, such as "faq/index.html"."""
    leads: str | None
    """The folder that it is the front page of."""
    meta: Mapping[str, Any]
    body: str
    first_line: int
    title: str
    """Plain text, from the front matter or the page's own heading, and otherwise empty."""


def parse_source(path: str, text: str, name: str = "", address: str | None = None, leads: str | None = None) -> Source:
    text = _RESERVED.sub("", text.removeprefix("\ufeff")).replace("\r\n", "\n").replace("\r", "\n")
    meta: dict[str, Any] = {}
    body = text
    # Between two rules there may be prose instead.
    if (found := _FRONT_MATTER.match(text)) and ((meta := _front_matter(found[1])) or not found[1].strip()):
        body = text[found.end() :]
    elif found := _TOML_FRONT_MATTER.match(text):
        meta, body = _toml_front_matter(found[1]), text[found.end() :]
    first_line = 1 + text.count("\n", 0, len(text) - len(body))
    title = ", ".join(texts_of(meta.get("title"))) or _title(close_cuts(without_comments(body)))
    address = address or f"{path.rpartition('.')[0]}.html"
    return Source(path, name or path, address, leads, meta, body, first_line, title)


def _front_matter(text: str) -> dict[str, Any]:
    with suppress(ValueError):
        return {str(key): value for key, value in load_mapping(text).items()}
    # One slip, such as a colon in a title, must not lose `draft: true`.
    meta = {}
    for entry in _ENTRY.finditer(text if _ENTRY.match(text) else ""):
        try:
            meta[entry[1]] = next(iter(load_mapping(entry[0]).values()))
        except ValueError:
            meta[entry[1]] = entry[2].strip()
    return meta


def _toml_front_matter(text: str) -> dict[str, Any]:
    """Hugo's and Zola's. After a slip, the lines that can be read by themselves are kept."""
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text)
    meta: dict[str, Any] = {}
    for line in text.split("\n"):
        with suppress(ValueError, RecursionError):
            meta |= tomllib.loads(line)
    return meta


def _title(body: str) -> str:
    """The first heading, if it is of the first level, or opens the page and has only lesser ones after it."""
    headings = (found for found in _HEADING.finditer(body) if not found["code"])
    first = next(headings, None)
    if first is None:
        return ""
    level = _level(first)
    if level > 1:
        # The first test is quick, and settles most pages.
        may_have_equals = re.search(rf"\n {{0,3}}(?:#{{1,{level}}}\s|=)", body[first.end() :])
        if body[: first.start()].strip() or (may_have_equals and any(_level(other) <= level for other in headings)):
            return ""
    words = first["words"] or first["underlined"]
    return "" if "{{" in words or "{%" in words else html.unescape(_MARKUP.sub("", words)).strip()


def _level(heading: re.Match[str]) -> int:
    return len(heading["hashes"] or "#")


def texts_of(value: object) -> list[str]:
    """The one or several plain values of a front matter key."""
    values = value if isinstance(value, list) else [value]
    return [text for each in values if isinstance(each, str | int | float | date) and (text := str(each).strip())]
