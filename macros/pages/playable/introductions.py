"""The text that leads up to each table of a page, which may say what to roll on it."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from macros.pages.headings import LEVELS

_TEXT = ("p", "ul", "ol", "summary")


class Introduction(NamedTuple):
    """Headings, and the first and last paragraphs under each, in the page's order."""

    near: list[Element]
    """From the table's own section."""
    far: list[Element]
    """From the sections that that one is part of."""


def introductions(root: Element) -> dict[Element, Introduction]:
    found = {}
    sections: list[tuple[int, list[Element]]] = [(0, [])]

    def read(parent: Element) -> None:
        for child in parent:
            if child.tag in LEVELS:
                sections[:] = [section for section in sections if section[0] < LEVELS[child.tag]]
                sections.append((LEVELS[child.tag], [child]))
            elif child.tag == "table":
                *outer, own = (blocks[:2] + blocks[2:][-2:] for _, blocks in sections)
                found[child] = Introduction(own, [block for blocks in outer for block in blocks])
            elif child.tag in _TEXT and child.find(".//table") is None:
                sections[-1][1].append(child)
            else:
                read(child)

    read(root)
    return found
