"""Reads [[Page#Heading|label]] and ![[picture.png]]."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor

# [[1]](address) is an ordinary link, with brackets in its text.
WIKI_LINK = r"\[\[(?P<target>[^][|\n]+?)(?:\\?\|(?P<label>[^][\n]*))?\]\](?!\()"
# Holds the label, as GitHub's wikis put it first and the page second.
WIKI_MARK = "data-wiki"
_PICTURE = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif|bmp)$", re.IGNORECASE)


class WikiLinks(InlineProcessor):
    def __init__(self, markdown: Markdown) -> None:
        super().__init__(rf"(?<!\\)(?P<embed>!?){WIKI_LINK}", markdown)

    def handleMatch(self, found: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override] # noqa: N802
        target, label = found["target"].strip(), (found["label"] or "").strip()
        if found["embed"] and _PICTURE.search(target):
            element = Element("img", src=target, alt=f"|{label}" if label[:1].isdigit() else label)
        else:
            element = Element("a", {"href": target, WIKI_MARK: label})
            page, _, heading = target.partition("#")
            element.text = label or " › ".join(filter(None, (page.rpartition("/")[2], heading.lstrip("^"))))
        return element, found.start(), found.end()
