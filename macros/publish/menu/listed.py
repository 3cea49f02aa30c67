"""A menu that its author has written out, in SUMMARY.md or in the setting `menu`."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from macros.pages.source import Source
from macros.project.settings import MenuSetting
from macros.publish.menu import Entry, walk
from macros.publish.menu.outline import nested

_COMMENT = re.compile(r"<!--.*?(-->|\Z)|%%.*?%%", re.DOTALL)
_LINE = re.compile(r"(?P<indent>[ \t]*)(?:(?P<heading>#+) +|(?P<bullet>[-*+]|\d+[.)]) +)?(?P<text>.*)")
_LINK = re.compile(r"\[(?P<title>.*?)\]\(\s*<?(?P<target>.*?)>?(?:\s+[\"'][^\"']*[\"'])?\s*\)[*_\s]*$")
_WIKI_LINK = re.compile(r"\[\[(?P<target>[^\]|]+)(?:\|(?P<title>[^\]]*))?\]\]")
_PART_LEVEL = -1


class Listed(NamedTuple):
    """One line of such a menu. `target` is a link as written; without a `title`, the page gives its own."""

    level: int
    title: str
    target: str
    line: int = 0


def read_summary(summary: Source) -> Iterator[Listed]:
    """List items nest by their indentation, under the headings that part them."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), summary.body)
    is_first = True
    for number, written in enumerate(text.split("\n"), summary.first_line):
        line = _LINE.match(written.rstrip())
        assert line
        link = _WIKI_LINK.search(line["text"]) or _LINK.search(line["text"])
        is_own_title = is_first and line["heading"] and not link
        if (link or line["heading"] or line["bullet"]) and not is_own_title:
            title, target = (link["title"] or "", link["target"]) if link else (line["text"], "")
            level = len(line["indent"].expandtabs(4)) if line["bullet"] else _PART_LEVEL
            yield Listed(level if line["bullet"] or line["heading"] else 0, _plain(title), target, number)
        is_first = is_first and not line["text"]


def _plain(markdown: str) -> str:
    return re.sub(r"\\(.)|[*`]", r"\1", markdown).strip("_ ")


def read_setting(menu: MenuSetting, level: int = 0) -> Iterator[Listed]:
    for entry in menu:
        if isinstance(entry, str):
            yield Listed(level, "", entry)
            continue
        for title, inner in entry.items():
            yield Listed(level, title, inner if isinstance(inner, str) else "")
            if not isinstance(inner, str):
                yield from read_setting(inner, level + 1)


def arranged(
    listed: Sequence[tuple[int, Entry]], natural: Sequence[Entry], generated: Collection[str]
) -> tuple[Entry, ...]:
    """The `listed` entries, each with its level, and then those of the `natural` menu that are left.

    An unlisted page stays under its folder's front page. One of the `generated` addresses goes when it is empty.
    """
    wanted = {entry.address for _, entry in listed}
    under = {entry.address: entry.children for entry, _ in walk(natural)}

    def unlisted(entries: Sequence[Entry]) -> tuple[Entry, ...]:
        left = (entry._replace(children=unlisted(entry.children)) for entry in entries if entry.address not in wanted)
        return tuple(entry for entry in left if entry.children or entry.address not in generated)

    rows = [(level, entry._replace(children=unlisted(under.pop(entry.address, ())))) for level, entry in listed]
    return (*nested(rows), *unlisted(natural))
