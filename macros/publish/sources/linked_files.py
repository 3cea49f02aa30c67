"""The files that an author's style sheet or page of HTML needs in its turn."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

from macros.project.text import read_text

_STYLE_URL = re.compile(r"""(?:url\(\s*["']?|@import\s+["'])([^"')]+)""")
_LINKING_ATTRIBUTES = ("href", "src", "poster", "data")


def with_needs(wanted: Iterable[str], files: Mapping[str, Path]) -> set[str]:
    """Those of `files` that are `wanted`, and those that they name, however indirectly."""
    found: set[str] = set()
    waiting = list(wanted)
    while waiting:
        path = waiting.pop()
        if path in files and path not in found:
            found.add(path)
            for link in _links_in(files[path]):
                written = unquote(re.split("[?#]", link.strip())[0])
                waiting.append(posixpath.normpath(posixpath.join(posixpath.dirname(path), written)).lstrip("/"))
    return found


def _links_in(file: Path) -> Iterator[str]:
    ending = file.suffix.lower()
    if ending not in (".css", ".html", ".htm"):
        return
    text = read_text(file)
    yield from _STYLE_URL.findall(text)
    if ending != ".css":
        parser = _Links()
        # Older Pythons give up on a marked section that they don't know, and Word writes such ones.
        parser.feed(text.replace("<![", "<!-["))
        yield from parser.links


class _Links(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.links: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.links += [value for name, value in attrs if name in _LINKING_ATTRIBUTES and value]
