"""Gives a page one title to open with, and each heading its level, anchors and link."""

from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from markdown.extensions.toc import slugify, unique

from macros.pages.anchors import github_anchor, loosely
from macros.pages.dialects.rewriting import CONTENTS_MARK
from macros.pages.page import Page

LEVELS = {f"h{level}": level for level in range(1, 7)}


class Heading(NamedTuple):
    level: int
    id: str
    text: str


def arrange_headings(
    page: Page, root: Element, title: str, text_of: Callable[[Element], str]
) -> tuple[list[Heading], dict[str, str]]:
    """The page's headings, and for each older anchor of theirs, the one that it now stands for."""
    elements = [element for element in root.iter() if element.tag in LEVELS]
    if page.hosts:
        # An embedded page's headings are no part of this page's outline.
        for element in elements:
            element.tag = "p"
            element.set("class", "embed-heading")
        return [], {}
    if elements and elements[0] is root[0] and loosely(text_of(elements[0])) == loosely(title):
        elements[0].tag = "h1"
    if not _has_title(root, elements):
        elements.insert(0, Element("h1"))
        elements[0].text = title.replace("&", "&amp;")
        elements[0].tail = "\n"
        root.insert(0, elements[0])
    _close_gaps(elements)

    texts = [text_of(element) for element in elements]
    taken = set(page.found.ids)
    # Python-Markdown's own anchors are those of the first release, to which there are links.
    older = [
        element.get("id") or unique(slugify(text, "-"), taken) for element, text in zip(elements, texts, strict=True)
    ]
    headings = [_anchored(page, element, text) for element, text in zip(elements, texts, strict=True)]
    aliases = {}
    for element, heading, old in zip(elements, headings, older, strict=True):
        if old not in page.found.ids:
            aliases[page.unique_id(old)] = heading.id
            SubElement(element, "span", {"class": "old-anchor", "id": old})
        word = page.project.words
        link = {"class": "headerlink", "href": f"#{heading.id}", "title": word("Link to this section")}
        SubElement(element, "a", link).text = "&para;"
    _list_contents(root, headings)
    return headings, aliases


def _has_title(root: Element, headings: list[Element]) -> bool:
    """A page that opens with "### Fireball", and has only lesser headings after it, is titled so."""
    if not headings:
        return False
    first, *rest = headings
    return first.tag == "h1" or (first is root[0] and all(other.tag > first.tag for other in rest))


def _close_gaps(headings: list[Element]) -> None:
    """Authors choose a level for its size. Here each is one below the heading that it is under."""
    above: list[int] = []
    for heading in headings:
        written = LEVELS[heading.tag]
        above = [*(level for level in above if level < written), written]
        heading.tag = f"h{len(above)}"


def _anchored(page: Page, element: Element, text: str) -> Heading:
    if not (anchor := element.get("id")):
        anchor = wanted = github_anchor(text) or "section"
        while anchor in page.found.ids:
            page.found.repeats[f"#{wanted}"] = repeat = page.found.repeats.get(f"#{wanted}", 0) + 1
            anchor = f"{wanted}-{repeat}"
        element.set("id", page.unique_id(anchor))
    return Heading(LEVELS[element.tag], anchor, text)


def _list_contents(root: Element, headings: list[Heading]) -> None:
    for marker in [paragraph for paragraph in root.iter("p") if paragraph.text == CONTENTS_MARK]:
        marker.tag, marker.text = "div", None
        marker.attrib = {"class": "contents", "data-search-exclude": ""}
        for heading in headings[1:]:
            link = SubElement(marker, "a", {"href": f"#{heading.id}", "data-level": str(heading.level)})
            link.text = heading.text.replace("&", "&amp;")
