"""The menu of an author's pages, as their folders and front matter arrange them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import inf, isnan
from posixpath import basename, dirname

from macros.errors import BuildError
from macros.pages.headings import Heading
from macros.pages.source import Source, texts_of
from macros.project.book.names import SAYS_NOTHING, is_back_matter
from macros.publish.limits import DEEPEST_FOLDER
from macros.publish.menu import Entry, url_of
from macros.publish.sources.front_pages import stem_of, title_of, words_of

# Jekyll's, Docusaurus's and Obsidian's words for the same thing.
_ORDER_KEYS = ("nav_order", "sidebar_position", "order")
_LABEL_KEYS = ("nav_title", "sidebar_label", "linkTitle")
_HEADING_LEVELS_IN_MENU = 3


@dataclass(eq=False)
class _Node:
    page: Source
    parent: "_Node | None" = None
    children: list["_Node"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return basename(self.page.leads) if self.page.leads else stem_of(self.page.path)

    def ancestors(self) -> Iterator["_Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent


def outline(pages: Iterable[Source], generated: Collection[str], link_to: Callable[[Source], str]) -> tuple[Entry, ...]:
    """Each page goes under the front page of its folder, or under the page that its `parent` names.

    A front page that is `generated` is listed only for the sake of what is under it.
    """
    nodes = [_Node(page) for page in pages]
    fronts = {node.page.leads: node for node in nodes if node.page.leads}
    for node in nodes:
        folder = dirname(node.page.leads or node.page.path)
        while folder and folder not in fronts:
            folder = dirname(folder)
        node.parent = fronts.get(folder)
    _follow_named_parents([node for node in nodes if node.page.path not in generated])
    top: list[_Node] = []
    for node in nodes:
        (node.parent.children if node.parent else top).append(node)

    def entries(siblings: list[_Node], depth: int) -> Iterator[Entry]:
        if depth > DEEPEST_FOLDER and siblings:
            raise BuildError(f"{siblings[0].page.name}: the menu can be nested {DEEPEST_FOLDER} deep at most")
        titles = Counter(title_of(node.page) for node in siblings)
        for node in sorted(siblings, key=_order):
            children = tuple(entries(node.children, depth + 1))
            is_generated = node.page.path in generated
            if is_generated and len(children) == 1 and children[0].children:
                yield children[0]
            elif (children or not is_generated) and node.page.meta.get("nav_exclude") is not True:
                yield Entry(_title(node, titles), link_to(node.page), children)

    return tuple(entries(top, depth=0))


def _title(node: _Node, siblings: Counter[str]) -> str:
    """The page's title, unless that is only a heading and the file's name says more."""
    title, name = title_of(node.page), words_of(node.name)
    if label := menu_label(node.page):
        return label
    if "title" in node.page.meta:
        return title
    if is_back_matter(node.page.path):
        return name.capitalize()
    return name if siblings[title] > 1 or (node.page.leads and title.casefold() in SAYS_NOTHING) else title


def menu_label(page: Source) -> str:
    """The shorter name that a page asks to have in the menu, if any."""
    return next((label for key in _LABEL_KEYS for label in texts_of(page.meta.get(key))), "")


def _follow_named_parents(nodes: list[_Node]) -> None:
    """Just the Docs names a parent by its title, and tells two of one title apart by `grand_parent`."""
    by_title = defaultdict(list)
    for node in nodes:
        by_title[title_of(node.page).casefold()].append(node)
    for node in nodes:
        parent, grandparent = _named(node, "parent"), _named(node, "grand_parent")
        candidates = by_title.get(parent, [])
        if grandparent:
            candidates = [each for each in candidates if _named(each, "parent") == grandparent] or candidates
        if candidates and node.parent not in candidates:
            around = set(node.ancestors())
            chosen = min(candidates, key=lambda each: (each not in around, "parent" in each.page.meta))
            if chosen is not node and node not in chosen.ancestors():
                node.parent = chosen


def _named(node: _Node, key: str) -> str:
    name = node.page.meta.get(key)
    return str(name).strip("[] ").casefold() if isinstance(name, str | int) else ""


def _order(node: _Node) -> tuple[float, bool, list[str | int]]:
    """Numbered pages first, then the rest by name, and a repository's papers last."""
    wanted = next((node.page.meta[key] for key in _ORDER_KEYS if key in node.page.meta), None)
    if isinstance(wanted, str | int | float):
        try:
            return inf if isnan(number := float(wanted)) else number, False, natural_key(node.name)
        except (ValueError, OverflowError):
            return inf, False, natural_key(str(wanted))
    return inf, is_back_matter(node.page.path), natural_key(node.name)


def natural_key(name: str) -> list[str | int]:
    """Sorts 2 before 10, and ignores letter case and accents. Text and numbers alternate, so keys always compare."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    parts = re.split("([0-9]{1,18})", re.sub("[-_ ]+", " ", letters.casefold()))
    return [int(part) if number % 2 else part for number, part in enumerate(parts)]


def heading_outline(address: str, headings: Sequence[Heading]) -> tuple[Entry, ...]:
    """The menu of a book in one file. Its first heading leads to the top of the page."""
    levels = sorted({heading.level for heading in headings[1:]})[:_HEADING_LEVELS_IN_MENU]
    if not levels:
        return ()
    first, *rest = headings
    # A lone title is one entry beside the chapters, and not a section that holds them all.
    rows = [(max(first.level, levels[0]), Entry(first.text, url_of(address)))]
    rows += [(each.level, Entry(each.text, url_of(address, each.id))) for each in rest if each.level in levels]
    return nested(rows)


def nested(rows: Iterable[tuple[int, Entry]]) -> tuple[Entry, ...]:
    """A tree from entries in reading order. Each goes under the last one before it with a lower level."""
    top: list[Entry] = []
    unfinished: list[tuple[int, Entry, list[Entry]]] = []

    def finish_down_to(level: float) -> None:
        while unfinished and (unfinished[-1][0] >= level or len(unfinished) >= DEEPEST_FOLDER):
            _, entry, children = unfinished.pop()
            siblings = unfinished[-1][2] if unfinished else top
            if not entry.title and not entry.address:
                siblings += children
            elif entry.address or children or entry.children:
                siblings.append(entry._replace(children=(*children, *entry.children)))

    for level, entry in rows:
        finish_down_to(level)
        unfinished.append((level, entry, []))
    finish_down_to(-inf)
    return tuple(top)
