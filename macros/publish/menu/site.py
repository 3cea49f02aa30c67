"""The whole menu: the home page, the author's pages, the games, and Help."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from calculators.core.library import Game
from macros.pages.index import SiteIndex
from macros.pages.rendering import Rendered
from macros.pages.source import Source
from macros.project import Project
from macros.project.book.names import is_back_matter
from macros.publish.menu import Entry, url_of
from macros.publish.menu.book import BookMenu
from macros.publish.menu.outline import heading_outline
from macros.publish.sources.front_pages import HOME, title_of
from macros.publish.sources.own_pages import OwnPages
from macros.publish.sources.stock_pages import HELP, StockPages, ordered_pages


class SiteMenu:
    """A book's own entries are the tabs. Beside games, they are under one tab of their own."""

    def __init__(
        self, project: Project, pages: Mapping[str, Source], stock: StockPages, own: OwnPages, index: SiteIndex
    ) -> None:
        self._project, self._pages, self._stock, self._own = project, pages, stock, own
        self._book = BookMenu(project, pages, own.generated, index)
        self._unplaced = {path: page for path, page in pages.items() if page.address != HOME}
        self.entries = tuple(self._tabs())
        self.problems, self.omitted_folders = self._book.problems, self._book.omitted_folders

    def _tabs(self) -> Iterator[Entry]:
        project, word = self._project, self._project.words
        games = [self._game(game) for game in project.games_in_order()]
        sections = [
            self._section(word(title), paths, games if project.is_book and title == HELP else ())
            for title, paths in self._stock.sections.items()
        ]
        own = self._book.entries(self._unplaced, self._own.summary)
        if not project.is_book or not own or own[0].address != HOME:
            yield Entry(word("Home"), HOME)
        if project.is_book:
            yield from own
        else:
            yield from [Entry(word("Our table"), "", own)] if own else []
            yield from games
        yield from sections

    def _take(self, paths: Iterable[str]) -> list[str]:
        """Those that are still to be placed. A book's page stays the book's, even where it replaces one of ours."""
        books = self._own.pages if self._project.is_book else ()
        taken = [path for path in dict.fromkeys(paths) if path in self._unplaced and path not in books]
        for path in taken:
            del self._unplaced[path]
        return taken

    def _listed(self, paths: Iterable[str]) -> tuple[Entry, ...]:
        return tuple(Entry(title_of(self._pages[path]), self._book.link_to(self._pages[path])) for path in paths)

    def _section(self, title: str, paths: Sequence[str], extra: Sequence[Entry]) -> Entry:
        entries = [*self._listed(self._take(paths)), *extra]
        has_front = entries and entries[0].address.endswith("/index.html") and not entries[0].children
        front = entries.pop(0).address if has_front else ""
        return Entry(title, front, tuple(entries))

    def _game(self, game: Game) -> Entry:
        address = f"{game.name}/index.html"
        front = self._take(path for path, page in self._unplaced.items() if page.address == address)
        calculators = self._listed(self._take(self._stock.calculators_of(game)))
        ordered = self._listed(self._take(ordered_pages(game, self._pages)))
        rest = self._book.natural(self._take(path for path in self._unplaced if path.startswith(f"{game.name}/")))
        section = [Entry(self._project.words("Calculators"), "", calculators)] if calculators else []
        return Entry(game.short_title, address if front else "", (*section, *ordered, *rest))

    def with_headings(self, rendered: Mapping[str, Rendered]) -> tuple[Entry, ...]:
        """The entries, where a book in one file has its headings in place of its page."""
        page = self._only_chapter()
        chapters = heading_outline(page.address, rendered[page.path].headings) if page and page.path in rendered else ()
        if not page or not chapters:
            return self.entries
        if page.address == HOME:
            chapters = (chapters[0]._replace(title=self.entries[0].title), *chapters[1:])
        url = url_of(page.address)
        return tuple(each for entry in self.entries for each in (chapters if entry.address == url else [entry]))

    def _only_chapter(self) -> Source | None:
        """The page that is the whole book, if there is no other beside a home page and a repository's papers."""
        own = self._own
        if not self._project.is_book or self._book.is_listed:
            return None
        written = [page for path, page in own.pages.items() if path not in own.generated and not is_back_matter(path)]
        chapters = [page for page in written if page.address != HOME] or written
        return chapters[0] if len(chapters) == 1 else None
