"""Marks a game's terms in its pages, and takes each one's definition from its rule."""

import html
import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any
from urllib.parse import quote, unquote

from macros.publish.search.pages import SearchPage, Section, split_prose
from macros.publish.search.words import Words

_SHORT_DEFINITION = 200
_LONGEST_DEFINITION = 420
_MOST_ROWS = 10

# A heading, an author's plain link, an element to leave alone, or any other tag. Text lies between them.
_MARKUP = re.compile(
    r'<h(?P<level>[1-6])\b[^>]*?\sid="(?P<anchor>[^"]*)".*?</h[1-6]>'
    r'|<a href="(?P<href>[^"]*)">(?P<words>[^<]*)</a>'
    r"|<(?P<whole>a|button|code|pre|table|label|summary|h[1-6])\b.*?</(?P=whole)>"
    r'|<div class="admonition example">.*?</div>'
    r'|<p class="(?:buttons|lead|admonition-title)">.*?</p>'
    r"|<[^>]*>|&#?\w+;",
    re.DOTALL,
)


def mark_terms(page: SearchPage, content: str, terms: Mapping[str, str]) -> str:
    """The page's content, with the first mention of each term in each section as a link to its rule."""
    marker = _Marker(page, terms)
    return "".join("".join(marker.marked(piece)) if is_prose else piece for piece, is_prose in split_prose(content))


@cache
def _mentions(terms: tuple[str, ...]) -> re.Pattern[str]:
    """A term with a capital needs it, which tells the rules' word from the everyday one."""
    spellings = {*terms, *(term[0].upper() + term[1:] for term in terms)}
    longest_first = sorted(spellings, key=lambda term: (-len(term), term))
    return re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, longest_first))})(?:e?s)?(?![\w-])")


class _Marker:
    def __init__(self, page: SearchPage, terms: Mapping[str, str]) -> None:
        self.page, self.terms = page, terms
        self.mentions = _mentions(tuple(terms))
        self.folder = posixpath.dirname(page.address)
        self._enter("")

    def _enter(self, anchor: str) -> None:
        """No section previews itself, or the term that its heading or its page is named after."""
        titles = (self.page.title, self.page.sections.get(anchor, self.page.sections[""]).title)
        named = (self._rule(found) for title in titles if (found := self.mentions.fullmatch(title)))
        self.seen = {self.page.at(anchor), *named}

    def _rule(self, mention: re.Match[str]) -> str:
        term = mention[1]
        return self.terms.get(term) or next(rule for each, rule in self.terms.items() if each.upper() == term.upper())

    def marked(self, prose: str) -> Iterator[str]:
        position = 0
        for markup in _MARKUP.finditer(prose):
            yield self.mentions.sub(self._link, prose[position : markup.start()])
            if markup["level"]:
                self._enter("" if markup["level"] == "1" else html.unescape(markup["anchor"]))
            yield self._authors_link(markup) if markup["href"] else markup[0]
            position = markup.end()
        yield self.mentions.sub(self._link, prose[position:])

    def _link(self, mention: re.Match[str]) -> str:
        rule = self._rule(mention)
        if rule in self.seen:
            return mention[0]
        self.seen.add(rule)
        path, mark, anchor = rule.partition("#")
        href = quote(posixpath.relpath(path, self.folder)) + mark + quote(anchor)
        return f'<a class="term" href="{href}" data-term="{html.escape(rule)}">{mention[0]}</a>'

    def _authors_link(self, link: re.Match[str]) -> str:
        """It is a term only if its words are one and it leads to that term's rule. Any other is for navigating."""
        path, mark, anchor = unquote(html.unescape(link["href"])).partition("#")
        rule = (posixpath.normpath(posixpath.join(self.folder, path)) if path else self.page.address) + mark + anchor
        self.seen.add(rule)
        mention = self.mentions.fullmatch(link["words"])
        if not mention or self._rule(mention) != rule:
            return link[0]
        return f'<a href="{link["href"]}" data-term="{html.escape(rule)}">{link["words"]}</a>'


def definitions(pages: Mapping[str, SearchPage], words: Mapping[str, Words]) -> dict[str, dict[str, Any]]:
    """Keyed by the rule's address."""
    found = {}
    for each in words.values():
        for address in each.terms.values():
            path, _, anchor = address.partition("#")
            found[address] = _definition(pages[path].sections[anchor])
    return found


def _definition(section: Section) -> dict[str, Any]:
    """The formula, the opening, and a small table if there is no formula."""
    paragraphs: list[str] = []
    for paragraph in section.paragraphs:
        if len(section.formula) + sum(map(len, paragraphs)) > _SHORT_DEFINITION:
            break
        paragraphs.append(paragraph)
    if paragraphs and len(paragraphs[-1]) > _LONGEST_DEFINITION:
        paragraphs[-1] = paragraphs[-1][:_LONGEST_DEFINITION].rpartition(" ")[0] + " …"
    rows = [row for row in section.rows if row.headings is section.rows[0].headings]
    fits = rows and not section.formula and len(rows) <= _MOST_ROWS and len(rows[0].cells) <= 3
    table = [rows[0].headings, *(row.cells for row in rows)] if fits else []
    return {"title": section.title, "formula": section.formula, "paragraphs": paragraphs, "table": table}
