"""A menu that its author has written out, in SUMMARY.md or in the setting `menu`."""

import html
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from macros.pages.source import Source
from macros.publish.limits import DEEPEST_FOLDER, MOST_PAGES
from macros.publish.menu import Entry, walk
from macros.publish.menu.outline import nested

_COMMENT = re.compile(r"<!--.*?(-->|\Z)|%%.*?%%", re.DOTALL)
_LINE = re.compile(r"(?P<indent>[ \t]*)(?:(?P<heading>#+) +|(?P<bullet>[-*+]|\d+[.)]) +)?(?P<text>.*)")
_LINK = re.compile(
    r"\[\[(?P<page>[^]|]+)(?:\|(?P<label>[^]]*))?\]\]"
    r"|(?<!!)\[(?P<title>(?:\\.|[^][]|\[[^][]*\])*+)\]"
    r"\(\s*(?:<(?P<spaced>[^>]*)>|(?P<target>(?:[^()]|\([^()]*\))*?))(?:\s+[\"'][^\"']*[\"'])?\s*\)"
)
_RULE = re.compile(r"([-*_] *){3,}")
_BOLD_LINE = re.compile(r"(\*\*|__).+\1:?")
_LONGEST_LINE = 2000
_PART_LEVEL = -1


class Listed(NamedTuple):
    """One line of such a menu. `target` is a link as written; without a `title`, the page gives its own."""

    level: int
    title: str
    target: str
    line: int = 0
    may_be_reversed: bool = False
    """A GitHub wiki puts a link's label first, and Obsidian puts it last."""


# A section with no name gives way to what is under it.
_END_OF_PART = Listed(_PART_LEVEL, "", "")


def read_summary(summary: Source) -> Iterator[Listed]:
    """List items nest by their indentation, under the headings or bold lines that part them. A rule ends a part."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), summary.body)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), summary.first_line) if line.strip()]
    for position, (number, written) in enumerate(lines):
        line = _LINE.match(written[:_LONGEST_LINE].rstrip())
        assert line
        is_part = line["heading"] or (not line["bullet"] and _BOLD_LINE.fullmatch(line["text"]))
        level = _PART_LEVEL if is_part else len(line["indent"].expandtabs(4)) if line["bullet"] else 0
        if _RULE.fullmatch(written.strip()):
            yield _END_OF_PART
        elif links := list(_LINK.finditer(line["text"])):
            yield from (_listed_link(link, level, number) for link in links)
        elif line["bullet"] or (is_part and not (position == 0 and _is_own_title(line, summary))):
            yield Listed(level, _plain(line["text"]), "", number)


def _is_own_title(first_line: re.Match[str], summary: Source) -> bool:
    """A summary opens with its title. A sidebar may open with the first of several parts."""
    opening = first_line["heading"] and f"\n{first_line['heading']} "
    return bool(opening) and (summary.path.endswith("SUMMARY.md") or opening not in summary.body.strip())


def _listed_link(link: re.Match[str], level: int, line: int) -> Listed:
    if link["page"]:
        return Listed(level, _plain(link["label"] or ""), link["page"], line, may_be_reversed=bool(link["label"]))
    return Listed(level, _plain(link["title"]), link["spaced"] or link["target"] or "", line)


def _plain(markdown: str) -> str:
    return html.unescape(re.sub(r"\\(.)|[*`]|</?[a-z][^>]*>", r"\1", markdown)).strip("_: ")


def read_setting(menu: object) -> Iterator[Listed]:
    """The setting `menu`, or MkDocs's `nav`, which has the same shape. YAML can repeat a list without end."""
    return islice(_read_level(menu, 0), 2 * MOST_PAGES)


def _read_level(menu: object, level: int) -> Iterator[Listed]:
    for entry in menu if isinstance(menu, list) and level <= DEEPEST_FOLDER else ():
        for title, inner in entry.items() if isinstance(entry, dict) and entry else [("", entry)]:
            yield Listed(level, title, inner if isinstance(inner, str) else "")
            yield from _read_level(inner, level + 1)


def _without_echo(entry: Entry) -> Entry:
    """A section with no page takes its first one for its own, if that would only repeat the section's name."""
    children = tuple(map(_without_echo, entry.children))
    first = children[0] if children and not entry.address else None
    if first and first.is_page and first.title.casefold() == entry.title.casefold():
        return Entry(entry.title, first.address, (*children[1:], *first.children))
    return entry._replace(children=children)


def arranged(
    listed: Sequence[tuple[int, Entry]], natural: Sequence[Entry], generated: Collection[str]
) -> tuple[Entry, ...]:
    """The `listed` entries, each with its level, and then those of the `natural` menu that are left.

    An unlisted page stays under its folder's front page. One of the `generated` addresses goes when it is empty,
    and joins a listed section that has its name.
    """
    wanted = {entry.address.partition("#")[0] for _, entry in listed}
    under = {entry.address: entry.children for entry, _ in walk(natural)}

    def unlisted(entries: Sequence[Entry]) -> tuple[Entry, ...]:
        left = (entry._replace(children=unlisted(entry.children)) for entry in entries if entry.address not in wanted)
        return tuple(entry for entry in left if entry.children or entry.address not in generated)

    rows = [(level, entry._replace(children=unlisted(under.pop(entry.address, ())))) for level, entry in listed]
    tabs = list(map(_without_echo, nested(rows)))
    sections = {tab.title.casefold(): number for number, tab in enumerate(tabs) if tab.children}
    for entry in unlisted(natural):
        number = sections.get(entry.title.casefold()) if entry.address in generated else None
        if number is None:
            tabs.append(entry)
        else:
            tabs[number] = tabs[number]._replace(children=(*tabs[number].children, *entry.children))
    return tuple(tabs)
