"""Turns other tools' ways of naming and ordering a book's pages into our front matter."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from posixpath import join

from macros.pages.source import Source
from macros.project.book import Book
from macros.project.book.names import FOLDER_NOTES
from macros.project.book.settings_files import table, text

# A page's path, a key of its front matter, and the value, which may be missing.
_Wish = tuple[str, str, object]


def with_tools_order(pages: Mapping[str, Source], book: Book) -> dict[str, Source]:
    """A page's own `nav_order` and `nav_title` stand."""
    changed = dict(pages)
    for path, key, value in (*_from_notes(pages, book), *_from_front_matter(pages, book)):
        page = changed[path]
        if value is not None and value != "" and key not in page.meta:
            # A front page that was made for a folder is headed by the folder's label too.
            title = str(value) if key == "nav_title" and not page.body else page.title
            changed[path] = replace(page, meta={**page.meta, key: value}, title=title)
    return changed


def _from_front_matter(pages: Mapping[str, Source], book: Book) -> Iterator[_Wish]:
    for path, page in pages.items():
        yield path, "nav_order", page.meta.get(book.description.order_key)
        if starlight := table(page.meta.get("sidebar")):
            yield path, "nav_order", starlight.get("order")
            yield path, "nav_title", text(starlight.get("label"))


def _from_notes(pages: Mapping[str, Source], book: Book) -> Iterator[_Wish]:
    """A folder is named and ordered through its front page."""
    fronts = {page.leads: path for path, page in pages.items() if page.leads is not None}
    for folder, front in fronts.items():
        note = {key: value for name in FOLDER_NOTES for key, value in book.read(join(folder, name)).items()}
        if folder:
            yield front, "nav_title", text(note.get("label"), note.get("title"))
            yield front, "nav_order", note.get("position")
        listed = note.get("nav")
        for position, entry in enumerate(listed if isinstance(listed, list) else ()):
            title, name = next(iter(table(entry).items()), ("", entry))
            named = join(folder, text(name)).rstrip("/")
            if (path := fronts.get(named, named)) in pages and path != front:
                yield path, "nav_title", text(title)
                yield path, "nav_order", position
