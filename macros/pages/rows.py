"""Makes every table scroll by itself, and every row a place that a link can land on."""

import html
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.toc import render_inner_html, strip_tags
from markdown.treeprocessors import Treeprocessor

from macros.pages.page import Page, slug


class RowAnchors(Treeprocessor):
    def __init__(self, md: Markdown, page: Page) -> None:
        super().__init__(md)
        self.page = page

    def run(self, root: Element) -> None:
        for parent in list(root.iter()):
            for place, table in enumerate(parent):
                if table.tag == "table":
                    parent[place] = self._framed(table)

    def _framed(self, table: Element) -> Element:
        headings = table.findall("thead/tr/th")
        for heading in headings:
            heading.set("scope", "col")
        names = [self._text(heading) for heading in headings]
        for row in table.findall("tbody/tr"):
            first = row[0]
            first.tag = "th"
            first.set("scope", "row")
            wanted = first.attrib.pop("id", None) or f"{slug(names[0]) or 'row'}-{slug(self._text(first))}"
            row.set("id", self.page.unique_id(wanted))
        # A keyboard can scroll only what it can focus.
        frame = Element("div", {"class": "scroller", "tabindex": "0", "role": "group", "aria-label": ", ".join(names)})
        frame.tail = table.tail
        SubElement(frame, "table", {"class": "figures"}).extend(table)
        return frame

    def _text(self, cell: Element) -> str:
        inner = render_inner_html(cell, self.md) if len(cell) or "\x02" in (cell.text or "") else cell.text or ""
        return html.unescape(strip_tags(inner)).removesuffix(" house rule")
