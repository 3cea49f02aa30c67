"""The part of the menu that leads to the author's own pages."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from urllib.parse import unquote

from calculators.core.errors import suggest
from macros.errors import short_path
from macros.pages.index import SiteIndex
from macros.pages.source import Source
from macros.project import Project
from macros.project.book.names import is_back_matter
from macros.publish.menu import Entry, url_of
from macros.publish.menu.listed import Listed, arranged, read_setting, read_summary
from macros.publish.menu.outline import menu_label, outline
from macros.publish.sources.front_pages import title_of
from macros.publish.sources.redirects import is_elsewhere, redirect_target


class BookMenu:
    """`generated` has the paths of the front pages that were made for folders with none."""

    def __init__(
        self, project: Project, pages: Mapping[str, Source], generated: Collection[str], index: SiteIndex
    ) -> None:
        self._project, self._pages, self._generated, self._index = project, pages, generated, index
        self._by_address = {page.address: page for page in pages.values()}
        self.problems: list[str] = []
        self.is_listed = False
        self.omitted_folders: tuple[Entry, ...] = ()

    def link_to(self, page: Source) -> str:
        """A page that only sends its reader to another site is linked straight there."""
        target = redirect_target(page)
        return target if is_elsewhere(target) else url_of(page.address)

    def natural(self, paths: Iterable[str]) -> tuple[Entry, ...]:
        return outline((self._pages[path] for path in paths), self._generated, self.link_to)

    def entries(self, paths: Collection[str], summary: Source | None) -> tuple[Entry, ...]:
        """In the order of the setting `menu`, or else of the book's own menu, or else of the folders."""
        natural, book = self.natural(paths), self._project.book
        if self._project.settings.menu:
            listed = list(self._from_setting())
        elif book and book.settings_file and (rows := list(read_setting(book.description.menu))):
            listed = list(self._from_book(rows, short_path(book.settings_file), "index.md"))
        elif summary:
            listed = list(self._from_book(read_summary(summary), summary.name, summary.path))
        else:
            return self._unwrapped(natural) if book else natural
        self.is_listed, self.omitted_folders = True, natural
        generated = {url_of(self._pages[path].address) for path in self._generated}
        return arranged(listed, natural, generated)

    def _from_setting(self) -> Iterator[tuple[int, Entry]]:
        for row in read_setting(self._project.settings.menu):
            if (entry := self._entry(row, "index.md")) is None:
                hint = suggest(row.target, self._pages)
                raise self._project.refusal(("menu",), f"has “{row.target}”, which is no page of the site. {hint}")
            yield row.level, entry

    def _from_book(self, rows: Iterable[Listed], file: str, from_path: str) -> Iterator[tuple[int, Entry]]:
        """A menu that was written for another tool. A dead line in it is reported, as a dead link is."""
        for row in rows:
            entry = self._entry(row, from_path)
            if entry is None and row.may_be_reversed:
                entry = self._entry(row._replace(title=row.target, target=row.title), from_path)
            if entry is None:
                place = f"{file}:{row.line}" if row.line else file
                self.problems.append(f"{place}: the link “{row.target}” leads to no page.")
            yield row.level, entry or Entry(row.title)

    def _entry(self, row: Listed, from_path: str) -> Entry | None:
        if not row.target or is_elsewhere(row.target):
            return Entry(row.title or row.target, row.target)
        # docsify writes an anchor as a query.
        written, _, anchor = row.target.replace("?id=", "#").partition("#")
        for target, fragment in ((written, anchor), (url_of(row.target), "")):
            if target and (address := self._index.resolve(target, from_path)):
                page = self._by_address.get(address)
                title = row.title or (menu_label(page) or title_of(page) if page else re.sub(".*/", "", address))
                return Entry(title, self.link_to(page) if page and not fragment else url_of(address, unquote(fragment)))
        return None

    def _unwrapped(self, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        """A book that is all in one folder, such as docs/, has that folder's entries as its tabs."""
        main = [entry for entry in entries if not is_back_matter(unquote(entry.address))]
        if len(main) != 1 or not main[0].children:
            return entries
        front = self._by_address.get(unquote(main[0].address))
        opening = () if front and front.path in self._generated else (main[0]._replace(children=()),)
        return (*opening, *main[0].children, *(entry for entry in entries if entry is not main[0]))
