"""Which pages and files a site has, where each comes from, and the menu that leads to them."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from calculators.core.errors import suggest
from calculators.core.library import Game
from macros.errors import short_path
from macros.pages.index import SiteIndex
from macros.pages.rendering import Rendered
from macros.pages.source import Source
from macros.project import Project
from macros.publish.menu import Place, places
from macros.publish.menu.site import SiteMenu
from macros.publish.sources.book_index import BookIndex
from macros.publish.sources.front_pages import folders_of
from macros.publish.sources.linked_files import with_needs
from macros.publish.sources.own_pages import OwnPages
from macros.publish.sources.redirects import Redirects
from macros.publish.sources.selection import LeftOut, Selection, check_letter_case
from macros.publish.sources.stock_pages import MADE_FILES, StockPages


class Contents:
    """`pages` is keyed by path, as links know it. An author's file replaces Tableside's own at the same path.

    `files` has the author's pictures and downloads, by their paths in the site. It is empty until `complete`.
    """

    def __init__(self, project: Project, nav: Sequence[Mapping[str, Any]]) -> None:
        self.project = project
        stock, self._selection = StockPages(project, nav), Selection(project)
        self._stock_folders = {folder.casefold(): folder for folder in folders_of(stock.files)}
        self.left_out, self.idle_exclusions = self._selection.left_out, list(self._selection.idle_exclusions())

        self._own = OwnPages(project, self._selection, self._site_path)
        stock_pages = stock.pages(self._own.pages)
        self._own.place(stock_pages)
        self.pages = stock_pages | self._own.pages

        self.stock_files = {path: file for path, file in stock.files.items() if not path.endswith(".md")}
        self.files: dict[str, Path] = {}
        self._linkable = dict(self._linkable_files())
        self._named_in_settings = set(self._files_in_settings())
        files = [*self._linkable, *self.stock_files, *MADE_FILES]
        self.index = (
            BookIndex(stock_pages, self._own.pages, files) if project.is_book else SiteIndex(self.pages.values(), files)
        )
        self.redirects = Redirects(self.pages.values(), self.index, project.settings.language)

        self._menu = SiteMenu(project, self.pages, stock, self._own, self.index)
        self.menu = self._menu.entries
        of_book = project.book.problems if project.book else []
        self.problems = [*of_book, *self._own.problems, *self._menu.problems, *self.redirects.problems]

    def complete(self, rendered: Mapping[str, Rendered]) -> None:
        """Settles what depends on the pages' links and headings: the files, and the menu of a book in one file."""
        linkable = {site_path: self._selection.files[path] for site_path, path in self._linkable.items()}
        unasked = (site_path for site_path, path in self._linkable.items() if self._selection.needs_no_link(path))
        linked = (path for page in rendered.values() for path in page.files)
        wanted = with_needs([*self._named_in_settings, *self.redirects.files, *unasked, *linked], linkable)
        self.files = {site_path: file for site_path, file in linkable.items() if site_path in wanted}
        published = [path for site_path, path in self._linkable.items() if site_path in wanted]
        if unlinked := [path for site_path, path in self._linkable.items() if site_path not in wanted]:
            self.left_out[LeftOut.UNLINKED] = unlinked
        check_letter_case([*self._own.published_files, *published], self.project.own_pages)
        self.menu = self._menu.with_headings(rendered)

    def places(self) -> dict[str, Place]:
        """The links around each page, by address. A folder that the menu omits still leads to what it holds."""
        return places(self._menu.omitted_folders) | places(self.menu)

    def is_stock(self, page: Source) -> bool:
        """Whether the page is Tableside's, and not the author's."""
        return page.path not in self._own.pages

    def game_of(self, page: Source) -> Game | None:
        """A book's own folder is no game's, whatever its name."""
        if self.project.is_book and not self.is_stock(page):
            return None
        return self.project.library.games.get(page.path.partition("/")[0])

    def _site_path(self, path: str) -> str:
        """`Guide/` joins our `guide/`, as the two are one folder on Windows and macOS. Links ignore letter case."""
        top, slash, rest = path.partition("/")
        return f"{self._stock_folders.get(top.casefold(), top)}/{rest}" if slash else path

    def _linkable_files(self) -> Iterator[tuple[str, str]]:
        """The path in the site and in the author's folder of each file that is published if a page links to it."""
        made = {address.casefold() for address in (*MADE_FILES, *(page.address for page in self.pages.values()))}
        for path in self._selection.files:
            if path.casefold() in made or path.casefold() in self._stock_folders:
                self.left_out[LeftOut.REPLACED].append(path)
            else:
                yield self._site_path(path), path

    def _files_in_settings(self) -> Iterator[str]:
        settings = self.project.settings
        for key, path in (("logo", settings.logo), ("stylesheet", settings.stylesheet)):
            if path and path not in self._linkable:
                problem = f"must be the path of a file inside {short_path(self.project.own_pages)}."
                raise self.project.refusal((key,), f"{problem} {suggest(path, self._linkable)}")
            yield path
