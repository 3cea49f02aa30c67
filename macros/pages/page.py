"""The page that is being rendered, and what is found on the way."""

import html
import re
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element

from calculators.core.library import Game
from calculators.view.html import Html
from macros.pages.index import SiteIndex
from macros.pages.source import Source
from macros.project import Project

HELD = re.compile("\ue002([0-9]+)\ue003")
_TAG = re.compile("<[^>]*>")
_HOUSE_RULE_MARK = "<sup> house rule</sup>"


class Problem(NamedTuple):
    """Something for the author to mend, which the build can go on without. `place` is a file and line."""

    place: str
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class AnchorLink(NamedTuple):
    """A link to a place on the page at `address`, to check once every page is rendered."""

    href: str
    address: str
    anchor: str
    written: str
    place: str


@dataclass
class Findings:
    ids: set[str] = field(default_factory=set)
    held: list[Html | Element] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    links: list[AnchorLink] = field(default_factory=list)
    files: set[str] = field(default_factory=set)
    embedded: list[str] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    repeats: dict[str, int] = field(default_factory=dict)


@dataclass
class Page:
    project: Project
    source: Source
    index: SiteIndex
    found: Findings = field(default_factory=Findings)
    hosts: tuple[Source, ...] = ()
    """The pages that this one is embedded in, outermost first."""

    @property
    def path(self) -> str:
        """Its place among the pages, such as "game/size.md"."""
        return self.source.path

    @property
    def address(self) -> str:
        """Where what is being rendered will be published."""
        return (*self.hosts, self.source)[0].address

    @property
    def root(self) -> str:
        """The way from this page to the top of the site."""
        return "../" * self.address.count("/")

    @property
    def rolls(self) -> bool:
        """Whether its dice and tables are to be rolled with a tap."""
        return self.project.settings.tap_to_roll and self.source.meta.get("tap_to_roll") is not False

    @property
    def game(self) -> Game | None:
        return self.project.library.games.get(self.path.partition("/")[0])

    def unique_id(self, wanted: str) -> str:
        unique = wanted
        while unique in self.found.ids:
            self.found.repeats[wanted] = self.found.repeats.get(wanted, 1) + 1
            unique = f"{wanted}_{self.found.repeats[wanted]}"
        self.found.ids.add(unique)
        return unique

    def hold(self, made: Html | Element) -> str:
        """Keeps something of our own making, and gives the mark that stands for it in the Markdown."""
        self.found.held.append(made)
        return f"\ue002{len(self.found.held) - 1}\ue003"

    def held(self, mark: re.Match[str]) -> Html | Element:
        return self.found.held[int(mark[1])] if int(mark[1]) < len(self.found.held) else Html()

    def held_html(self, mark: re.Match[str]) -> str:
        held = self.held(mark)
        return held if isinstance(held, str) else ""

    def plain(self, markup: str) -> str:
        """The words of some HTML, with those of what is held in it."""
        return html.unescape(_TAG.sub("", HELD.sub(self.held_html, markup).replace(_HOUSE_RULE_MARK, "")))

    def place_of(self, written: str) -> str:
        """The file, and the line on which this is first written. Empty for embedded text: its own page answers."""
        if self.hosts:
            return ""
        if written not in self.found.places:
            self.found.places[written] = self._first_place_of(written)
        return self.found.places[written]

    def _first_place_of(self, written: str) -> str:
        spellings = dict.fromkeys((written, unquote(written), quote(written), html.escape(written)))
        for opening, closing in (("(", ")"), ("[[", "]"), ("[[", "|"), ('"', '"'), ("", "")):
            for spelling in spellings:
                if (position := self.source.body.find(opening + spelling + closing)) >= 0:
                    line = self.source.first_line + self.source.body.count("\n", 0, position)
                    return f"{self.source.name}:{line}"
        return self.source.name

    def report(self, written: str, message: str) -> None:
        if place := self.place_of(written):
            self.found.problems.append(Problem(place, message.strip()))
