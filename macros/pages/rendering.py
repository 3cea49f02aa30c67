"""Turns a page's source into HTML, and says what it needs and what is wrong with it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from urllib.parse import quote
from xml.etree.ElementTree import Element

from calculators.core.errors import suggest
from calculators.view.html import Html, escape
from macros.pages.anchors import loose_names, loosely
from macros.pages.cleaning import clean
from macros.pages.comments import close_cuts, without_comments
from macros.pages.dialects.cards import with_cards
from macros.pages.dialects.embeds import with_embeds
from macros.pages.dialects.foreign_tags import with_foreign_tags_read
from macros.pages.dialects.parsing import Parsed, name_checkboxes
from macros.pages.dialects.rewriting import rewritten
from macros.pages.headings import Heading, arrange_headings
from macros.pages.index import SiteIndex
from macros.pages.links import MacroHtml
from macros.pages.page import HELD, AnchorLink, Page, Problem
from macros.pages.playable.dice import with_dice
from macros.pages.playable.folders import title_of, with_folder_index
from macros.pages.playable.tables import anchor_entries, frame_tables
from macros.pages.source import Source
from macros.pages.templating import expand_macros
from macros.project import Project

_HELD_PARAGRAPH = re.compile(f"<p>{HELD.pattern}</p>")
_STARTS_A_BLOCK = re.compile(r'<(?:div|form|ul|ol|dl|table|figure|section|details|nav|header|p|h\d)\b|<span id="\^')


@dataclass(frozen=True)
class Rendered:
    address: str
    html: str
    title: str
    headings: tuple[Heading, ...]
    anchors: frozenset[str]
    older_anchors: Mapping[str, str]
    """The heading's anchor that each of these stands for."""
    links: tuple[AnchorLink, ...]
    files: frozenset[str]
    """What it links to or shows, other than pages."""
    reads: frozenset[str]
    """The paths of the pages that it embeds."""
    problems: tuple[Problem, ...]


class Renderer:
    def __init__(self, project: Project, index: SiteIndex) -> None:
        self.project, self.index = project, index
        # Obsidian shows every line end, and a vault is written for that.
        self._line_breaks = (project.own_pages / ".obsidian").is_dir()

    def render(self, source: Source) -> Rendered:
        """Raises BuildError for a slip in one of our macros. Anything else that is wrong is a problem."""
        page = Page(self.project, source, self.index)
        markup, headings, older_anchors = self._convert(page, source.body)
        found = page.found
        return Rendered(
            source.address,
            markup,
            source.title or headings[0].text,
            tuple(headings),
            frozenset(found.ids),
            older_anchors,
            tuple(dict.fromkeys(found.links)),
            frozenset(found.files),
            frozenset(found.embedded),
            tuple(dict.fromkeys(found.problems)),
        )

    def _convert(self, page: Page, text: str) -> tuple[Html, list[Heading], dict[str, str]]:
        first_held = len(page.found.held)
        text = close_cuts(expand_macros(page, with_foreign_tags_read(without_comments(text), page.path)))
        for held in page.found.held[first_held:]:
            if isinstance(held, str):
                MacroHtml(page).feed(held)
        text = with_cards(page, rewritten(page, with_folder_index(page, text)))
        text = with_embeds(page, text, lambda inner, part: self._convert(inner, part)[0])

        parsed = Parsed(text, line_breaks=self._line_breaks, block_for=partial(_held_block, page))
        clean(page, parsed)
        text_of = partial(_text_of, page, parsed)
        name_checkboxes(parsed, text_of)
        frame_tables(page, parsed.root, text_of)
        headings, older_anchors = arrange_headings(page, parsed.root, title_of(page.source), text_of)
        anchor_entries(page, parsed.root, text_of)
        return Html(_with_held(page, with_dice(page, parsed.to_html()))), headings, older_anchors


def _held_block(page: Page, block: str) -> Element | None:
    mark = HELD.fullmatch(block.strip()) if len(block) < 20 else None
    held = page.held(mark) if mark else None
    return held if isinstance(held, Element) else None


def _text_of(page: Page, parsed: Parsed, element: Element) -> str:
    text = "".join(element.itertext()) if len(element) else element.text or ""
    if "\x02" in text or "\ue002" in text or "&" in text:
        text = page.plain(parsed.with_raw(text.replace("<", "&lt;")))
    return " ".join(text.split())


def _with_held(page: Page, markup: str) -> str:
    def unwrapped(paragraph: re.Match[str]) -> str:
        return paragraph[0][3:-4] if _STARTS_A_BLOCK.match(page.held_html(paragraph)) else paragraph[0]

    return HELD.sub(page.held_html, _HELD_PARAGRAPH.sub(unwrapped, markup))


def settle_anchors(pages: Mapping[str, Rendered]) -> dict[str, Rendered]:
    """Matches each link's #anchor to the page that it leads to, which could not be known one page at a time."""
    by_address = {page.address: page for page in pages.values()}

    @cache
    def names_in(address: str) -> dict[str, str]:
        target = by_address[address]
        return loose_names([*(heading.id for heading in target.headings), *sorted(target.anchors)])

    def meant(link: AnchorLink) -> str | None:
        target = by_address.get(link.address)
        if target is None:
            return link.anchor
        # Obsidian can name a heading under a heading.
        last = loosely(link.anchor.rpartition("#")[2])
        anchor = link.anchor if link.anchor in target.anchors else names_in(link.address).get(last)
        return anchor and target.older_anchors.get(anchor, anchor)

    def settled(page: Rendered) -> Rendered:
        hrefs, problems = {}, []
        for link in page.links:
            anchor = meant(link)
            if anchor != link.anchor:
                hrefs[escape(link.href)] = escape(link.href.partition("#")[0] + (f"#{quote(anchor)}" if anchor else ""))
            if anchor is None and link.place and link.anchor != "top":
                hint = suggest(link.anchor, [heading.id for heading in by_address[link.address].headings])
                problems.append(Problem(link.place, f"the link “{link.written}” leads to no heading. {hint}".strip()))
        if not hrefs:
            return page
        return replace(page, html=_relinked(page.html, hrefs), problems=(*page.problems, *problems))

    return {path: settled(page) for path, page in pages.items()}


def _relinked(markup: str, hrefs: Mapping[str, str]) -> str:
    """A link that is left with nowhere to lead becomes its text."""

    def relink(link: re.Match[str]) -> str:
        href = hrefs.get(link["href"], link["href"])
        return f"{link['before']}{href}{link['after']}{link['text']}</a>" if href else link["text"]

    link = r'(?P<before><a [^>]*?(?<= )href=")(?P<href>[^"]*)(?P<after>"[^>]*>)(?P<text>.*?)(?:</a>|\Z)'
    return re.sub(link, relink, markup, flags=re.DOTALL)
