"""Keeps a book's links in the book: its [[Dice]] and [[Search]] are not the pages of Help that have those names."""

from collections.abc import Mapping, Sequence

from macros.pages.index import SiteIndex
from macros.pages.source import Source


class BookIndex(SiteIndex):
    """A book's page reaches one of the `stock` pages only by a path or a file's name that the book has no use for."""

    def __init__(self, stock: Mapping[str, Source], own: Mapping[str, Source], files: Sequence[str]) -> None:
        super().__init__([*stock.values(), *own.values()], files)
        self._stock_paths, self._own = set(stock), SiteIndex(own.values(), files)

    def resolve(self, written: str, from_path: str = "") -> str | None:
        if from_path in self._stock_paths:
            return super().resolve(written, from_path)
        is_bare_name = "/" not in written.strip("/") and "." not in written
        return self._own.resolve(written, from_path) or (None if is_bare_name else super().resolve(written, from_path))

    def hint(self, written: str) -> str:
        return self._own.hint(written)

    def pages_under(self, folder: str) -> list[Source]:
        return self._own.pages_under(folder)
