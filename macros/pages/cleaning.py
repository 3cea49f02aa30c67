"""Makes what an author wrote safe to publish: nothing runs, nothing loads from another host, and links work."""

import html
import re
from collections import defaultdict
from html.parser import HTMLParser
from xml.etree.ElementTree import Element

from markdown.util import AMP_SUBSTITUTE

from calculators.view.html import escape
from macros.pages.dialects.parsing import Parsed
from macros.pages.dialects.wiki_links import WIKI_MARK
from macros.pages.links import elsewhere, local_href, report_dead
from macros.pages.page import Page
from macros.pages.playable.dice import is_dice

Attributes = dict[str, str]

_EMPTY_TAGS = {"br", "col", "hr", "img", "input", "source", "track", "wbr"}
_TAGS = _EMPTY_TAGS | set(
    """a abbr address article aside audio b bdi bdo big blockquote caption center cite code colgroup dd del details dfn
    div dl dt em figcaption figure font footer h1 h2 h3 h4 h5 h6 header i ins kbd label li mark nav ol p picture pre q
    rp rt ruby s samp section small span strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul
    var video svg g path circle ellipse line polygon polyline rect text tspan""".split()  # noqa: SIM905
)
_SELF_ENDING = {"p", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody"}
_FRAMES = {"iframe", "embed", "object"}
_REMOVED_WHOLE = {"script", "style", "template", "noscript", "textarea", "select", "title", "head"}
_UNWRAPPED = {"html", "body", "main", "form", "button", "link", "meta", "base", "param", "fieldset", "legend", "defs"}
_ATTRIBUTE = re.compile(
    r"(?:data|aria)-[a-z-]+|id|class|title|lang|dir|role|hidden|style|align|valign|width|height|colspan|rowspan|span"
    r"|scope|start|reversed|value|open|alt|name|target|rel|download|controls|loop|muted|type|checked|disabled|color"
    r"|size|datetime|viewbox|d|points|transform|fill|fill-rule|stroke(?:-[a-z]+)?|opacity|[cr]?[xy][12]?|r"
)
# Styles can fetch pictures, and can spell the words for it with escapes.
_MAY_FETCH = re.compile(r"(?:url|image|image-set|src)\s*\(|[\\&@]", re.IGNORECASE)
_STYLED = ("style", "fill", "stroke")
_INLINE_PICTURE = re.compile(r"data:image/[\w+.-]+[;,]")
_PICTURE_WIDTH = re.compile(r"(.*?)\\?\|(\d+)(?:x\d+)?", re.DOTALL)


def clean(page: Page, parsed: Parsed) -> None:
    """Cleans the tree and the HTML that was typed into it, and notes their ids and links."""
    cleaner = _Cleaner(page, parsed)
    linked = {inner for link in parsed.root.iter("a") for inner in link.iter("img")}
    for element in parsed.root.iter():
        if element.attrib or element.tag not in _TAGS:
            cleaner.clean_element(element, in_link=element in linked)
    typed = _TypedHtml(cleaner)
    for place in parsed.raw_in_order():
        if "<" in parsed.raw[place]:
            parsed.raw[place] = typed.cleaned(parsed.raw[place])
    # What the page leaves open would otherwise take in the rest of the site's frame.
    parsed.unclosed = "".join(
        ending for tag in sorted(typed.endings.keys() - _SELF_ENDING) for ending in typed.endings[tag]
    )


class _Cleaner:
    def __init__(self, page: Page, parsed: Parsed) -> None:
        self.page, self.parsed = page, parsed

    def clean_element(self, element: Element, in_link: bool) -> None:
        if element.tag not in _TAGS | _FRAMES:
            self.report_removed(element.tag)
            if element.tag in _REMOVED_WHOLE:
                element[:], element.text = [], None
            element.tag = "div"
        given = {name: self.plain((value or "").replace(AMP_SUBSTITUTE, "&")) for name, value in element.attrib.items()}
        element.tag, attributes, text = self.cleaned(element.tag, given, in_link)
        # Python-Markdown leaves what looks like an entity as it is.
        element.attrib = {name: value.replace("&", "&amp;") for name, value in attributes.items()}
        if text is not None:
            element.text = text.replace("&", "&amp;")

    def plain(self, value: str) -> str:
        """An attribute's value as text. A placeholder left in it would later put markup between its quotes."""
        value = re.sub("\x02wzxhzdk:[0-9]+\x03|\ue002[0-9]+\ue003", self._words_of, value)
        return re.sub("[\x02\x03\ue002\ue003]", "", html.unescape(value))

    def _words_of(self, placeholder: re.Match[str]) -> str:
        return html.escape(self.page.plain(self.parsed.with_raw(placeholder[0])))

    def report_removed(self, tag: str) -> None:
        if tag in ("script", "style", "form", "link"):
            self.page.report(f"<{tag}", f"<{tag}> is left out: a page cannot run code, or bring styles or forms")

    def cleaned(self, tag: str, given: Attributes, in_link: bool) -> tuple[str, Attributes, str | None]:
        """The tag and attributes to publish, and any text to show in place of what could not be."""
        kept = {
            name: value
            for name, value in given.items()
            if _ATTRIBUTE.fullmatch(name.lower()) and not (name.lower() in _STYLED and _MAY_FETCH.search(value))
        }
        self.page.found.ids.update(kept[name] for name in ("id", "name") if name in kept)
        if tag == "a" and "href" in given:
            return self._link(given["href"].strip(), kept)
        if tag == "input":
            return tag, kept | {"type": "checkbox", "disabled": ""}, None
        if tag in ("img", "audio", "video", "source", "track", *_FRAMES):
            return self._shown_file(tag, (given.get("src") or given.get("data") or "").strip(), kept, in_link)
        return tag, kept, None

    def _link(self, written: str, kept: Attributes) -> tuple[str, Attributes, str | None]:
        label = kept.pop(WIKI_MARK, None)
        if written in ("", "#"):
            return "span", kept, None
        if href := elsewhere(written) or local_href(self.page, written):
            return "a", kept | {"href": href}, None
        if label and (href := elsewhere(label) or local_href(self.page, label)):
            return "a", kept | {"href": href}, written
        # In Roll20, [[1d20+5]] is a roll.
        if label is None or not is_dice(written):
            report_dead(self.page, written)
        return "span", kept, None

    def _shown_file(
        self, tag: str, written: str, kept: Attributes, in_link: bool
    ) -> tuple[str, Attributes, str | None]:
        if tag == "img":
            # Obsidian gives a picture's width after its description.
            if sized := _PICTURE_WIDTH.fullmatch(kept.setdefault("alt", "")):
                kept |= {"alt": sized[1], "width": sized[2]}
            if _INLINE_PICTURE.match(written):
                return tag, kept | {"src": written}, None
        elif not written:
            return "span" if tag in _FRAMES else tag, kept, None
        away = elsewhere(written)
        href = away or (local_href(self.page, written) if written else None)
        if href and not away and tag not in _FRAMES:
            return tag, kept | {"src": href}, None
        description = kept.get("alt") or kept.get("title") or ""
        if not href:
            report_dead(self.page, written, "picture" if tag == "img" else "file")
            return "span", {"class": "missing-picture"}, description
        description = description or re.sub(r"^\w+://(?:www\.)?|[?#].*", "", href)
        return ("span", {}, description) if in_link else ("a", {"href": href}, description)


class _TypedHtml(HTMLParser):
    """Writes typed HTML out again. Within a sentence it comes a tag at a time, so open tags are remembered."""

    def __init__(self, cleaner: _Cleaner) -> None:
        super().__init__()
        self.cleaner = cleaner
        self.endings: dict[str, list[str]] = defaultdict(list)
        self.written: list[str] = []
        self.removing: str | None = None

    def cleaned(self, piece: str) -> str:
        self.written, self.removing = [], None
        self.reset()
        # html.parser raises on most of what can follow this.
        self.feed(piece.replace("<![", "&lt;!["))
        self.close()
        return "".join(self.written)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self.removing:
            return
        if tag in _REMOVED_WHOLE or tag in _UNWRAPPED:
            self.cleaner.report_removed(tag)
            self.removing = tag if tag in _REMOVED_WHOLE else None
        elif tag not in _TAGS and tag not in _FRAMES:
            # Such as <name> in "the Sword of <name>".
            self.handle_data(self.get_starttag_text() or "")
        else:
            given = {name: self.cleaner.plain(html.escape(value or "")) for name, value in attrs}
            new_tag, attributes, text = self.cleaner.cleaned(tag, given, in_link="</a>" in self.endings["a"])
            pairs = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
            self.written.append(f"<{new_tag}{pairs}>")
            ending = "" if new_tag in _EMPTY_TAGS else f"</{new_tag}>"
            if text is not None:
                self.written.append(escape(text) + ending)
                ending = ""
            self.endings[tag].append(ending)

    def handle_endtag(self, tag: str) -> None:
        if self.removing:
            self.removing = None if tag == self.removing else self.removing
        elif self.endings[tag]:
            self.written.append(self.endings[tag].pop())

    def handle_data(self, data: str) -> None:
        if not self.removing:
            self.written.append(escape(data))
