"""Reads a rendered page as sections and table rows of plain text.

This runs on every page, so it uses patterns: Python's HTML parser is many times slower.
"""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

_UNSPOKEN_TAGS = re.compile(
    r"<(form|script|style|svg|select|textarea|noscript|template|button(?![^>]*(?:data-roll|dice-roll))"
    r"|\w+(?= [^<>]*data-(?:screens|search-exclude)))\b|<!--"
)
_SELF_LINK = re.compile(r'<a class="(?:headerlink|row-link)".*?</a>|<p class="admonition-title">Example</p>')
_HEADING = re.compile(r'<h([1-6])\b[^>]*?\sid="([^"]*)"[^>]*>(.*?)</h\1>', re.DOTALL)
_TABLE = re.compile(r"<table\b.*?</table>", re.DOTALL)
_ROW = re.compile(r"<tr\b([^>]*)>(.*?)</tr>", re.DOTALL)
_CELL = re.compile(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", re.DOTALL)
_ID = re.compile(r'\sid="([^"]*)"')
_EXAMPLE = re.compile(r'<div class="admonition example">.*?</div>', re.DOTALL)
_PARAGRAPH = re.compile(r"<(p|ul|ol)\b([^>]*)>(.*?)</\1>", re.DOTALL)
_LABEL = re.compile(r"<(label|legend)\b[^>]*>(.*?)</\1>", re.DOTALL)
_ONLY_A_LINK = re.compile(r"<a href[^>]*>[^<]*</a>")
_UNFINISHED = re.compile(r"</p>(?<![.:;,!?>\s]</p>)")
_HOUSE_RULE = re.compile(r"<sup>\s*house rule</sup>")
_INLINE_TAG = re.compile(r"</?(?:a|b|i|em|strong|code|span|data|mark|abbr|button|kbd)\b[^>]*>")
_TAG = re.compile(r"</?[a-zA-Z][^>]*>")


class Row(NamedTuple):
    id: str
    headings: list[str]
    cells: list[str]
    is_signpost: bool
    """Whether it only leads to the rule, as in a table of contents."""


class Section(NamedTuple):
    """`id` is empty for the section that opens its page."""

    id: str
    title: str
    above: str
    """The heading that this one stands under, unless that is the page's."""
    formula: str
    paragraphs: list[str]
    text: str
    examples: str
    rows: list[Row]


class SearchPage(NamedTuple):
    address: str
    sections: dict[str, Section]
    field_labels: str
    """Those of the calculators on the page."""

    @property
    def title(self) -> str:
        return self.sections[""].title

    @property
    def folder(self) -> str:
        """The top folder, which for a game's page is the game's name."""
        return self.address.partition("/")[0]

    def at(self, anchor: str) -> str:
        return f"{self.address}#{anchor}" if anchor else self.address


def read_page(address: str, content: str, title: str) -> SearchPage:
    """`content` is the page's HTML without the theme. `title` serves if that does not open with a heading."""
    prose = "".join(piece for piece, is_prose in split_prose(content) if is_prose)
    sections = {section.id: section for section in _sections(_SELF_LINK.sub("", prose), title)}
    labels = (plain(label) for _, label in _LABEL.findall(content))
    return SearchPage(address, sections, ", ".join(dict.fromkeys(labels)))


def split_prose(markup: str) -> Iterator[tuple[str, bool]]:
    """Every piece in order, and whether it is prose. Screens, and calculators with their baked answers, are not."""
    position = 0
    while found := _UNSPOKEN_TAGS.search(markup, position):
        end = _end_of(found, markup)
        yield markup[position : found.start()], True
        yield markup[found.start() : end], False
        position = end
    yield markup[position:], True


def _end_of(opening: re.Match[str], markup: str) -> int:
    depth = 1
    for edge in re.compile(rf"<{opening[1]}\b|(</{opening[1]}>)" if opening[1] else "(-->)").finditer(
        markup, opening.end()
    ):
        depth += -1 if edge[1] else 1
        if not depth:
            return edge.end()
    return len(markup)


def plain(markup: str) -> str:
    if "<" in markup:
        markup = _TAG.sub(" ", _INLINE_TAG.sub("", _HOUSE_RULE.sub(" (house rule)", markup)))
    return " ".join(html.unescape(markup).split())


def _sections(prose: str, fallback_title: str) -> Iterator[Section]:
    opening, *parts = _HEADING.split(prose)
    headed = list(zip(parts[0::4], parts[1::4], parts[2::4], parts[3::4], strict=True))
    if headed and headed[0][0] == "1":
        _, _, title, body = headed.pop(0)
        yield _section("", title, "", opening + body)
    else:
        yield _section("", html.escape(fallback_title), "", opening)
    outer: list[tuple[str, str]] = []
    for level, anchor, title, body in headed:
        outer = [each for each in outer if each[0] < level]
        section = _section(html.unescape(anchor), title, outer[-1][1] if outer else "", body)
        outer.append((level, section.title))
        yield section


def _section(anchor: str, title: str, above: str, body: str) -> Section:
    rows = [row for table in _TABLE.findall(body) for row in _rows(table)]
    # A table whose rows cannot be linked to is read as text.
    body = _TABLE.sub("", body) if rows else body
    examples = plain(" ".join(_EXAMPLE.findall(body)))
    body = _EXAMPLE.sub("", body)
    blocks = [("formula" in attributes, plain(inner)) for _, attributes, inner in _PARAGRAPH.findall(body)]
    formula = next((text for is_formula, text in blocks if is_formula), "")
    paragraphs = [text for is_formula, text in blocks if text and not is_formula]
    # Run together, a formula needs a full stop to part it from what follows.
    text = plain(_UNFINISHED.sub(".</p>", _INLINE_TAG.sub("", body)))
    return Section(anchor, plain(title), above, formula, paragraphs, text, examples, rows)


def _rows(table: str) -> Iterator[Row]:
    headings: list[str] = []
    for attributes, inner in _ROW.findall(table):
        cells = _CELL.findall(inner)
        texts = [plain(cell) for cell in cells]
        if not headings:
            headings = texts
        elif cells and (anchor := _ID.search(attributes)):
            is_signpost = any(_ONLY_A_LINK.match(cell) for cell in cells)
            yield Row(html.unescape(anchor[1]), headings, texts, is_signpost)
