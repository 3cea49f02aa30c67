"""The author's pages: read, rid of drafts, and given their addresses."""

import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path

from macros.errors import BuildError, short_path
from macros.pages.source import Source, parse_source
from macros.project import Project
from macros.project.book import is_draft
from macros.project.book.names import SAYS_NOTHING
from macros.project.text import decode
from macros.publish.limits import MOST_PAGES, check_book_size
from macros.publish.sources.folder_notes import with_tools_order
from macros.publish.sources.front_pages import HOME, addresses, folders_of, home_of_book, leaders, title_of, words_of
from macros.publish.sources.selection import LeftOut, Selection, check_letter_case, left_out_lines
from macros.publish.sources.stock_pages import MADE_FILES, generated_page

# GitBook's and mdBook's, a GitHub wiki's, and docsify's. "Summary.md" is more likely a summary of the rules.
_SUMMARY = re.compile(r"(src/|docs/)?(SUMMARY|_[Ss]idebar)\.md")
# What those tools and Jekyll put around a page, or in place of a missing one.
_FRAME_PARTS = re.compile(r"_?404\.md|(.*/)?_([Hh]eader|[Ff]ooter|navbar)\.md")
_NOT_UTF_8 = "save this file as UTF-8. It was read as Windows-1252, so some letters may be wrong."
_HAS_LINKS = re.compile(r"\]\(|\[\[")
# Under `serve`, one process builds again and again.
_parsed = lru_cache(maxsize=2 * MOST_PAGES)(parse_source)


class OwnPages:
    """`pages` is keyed by `site_path` of each file's path. `generated` has the front pages that `place` made."""

    def __init__(self, project: Project, selection: Selection, site_path: Callable[[str], str]) -> None:
        self._project = project
        self.pages: dict[str, Source] = {}
        self.summary: Source | None = None
        self.generated: set[str] = set()
        self.published_files: list[str] = []
        self.problems: list[str] = []
        check_book_size(selection.pages, project.own_pages)
        shown = Path(short_path(project.own_pages))
        for path, file in selection.pages.items():
            text, faulty_line = decode(file.read_bytes())
            page = _parsed(site_path(path), text, str(shown / path))
            if is_draft(page):
                selection.left_out[LeftOut.DRAFT].append(path)
            elif _FRAME_PARTS.fullmatch(path):
                selection.left_out[LeftOut.REPLACED].append(path)
            elif _SUMMARY.fullmatch(path) and _HAS_LINKS.search(page.body):
                self.summary = self.summary or page
            elif path.lower().endswith("/_sidebar.md"):
                selection.left_out[LeftOut.REPLACED].append(path)
            else:
                self.published_files.append(path)
                self.pages[page.path] = page
                if faulty_line:
                    self.problems.append(f"{page.name}:{faulty_line}: {_NOT_UTF_8}")
        check_letter_case(self.published_files, project.own_pages)
        if project.only_pages and not self.pages:
            held_back = "".join(f"\n{line}" for line in left_out_lines(selection.left_out))
            raise BuildError(f"{project.own_pages}: there is no Markdown page to publish in this folder{held_back}")

    def place(self, stock: Mapping[str, Source]) -> None:
        """Gives each page an address that no `stock` page has, and each folder a front page."""
        project = self._project
        home = home_of_book(self.pages) if project.is_book else None
        inner_pages = [path for path in self.pages if path != home]
        found, fronts = leaders(inner_pages), {}
        for folder in folders_of(inner_pages):
            if project.is_book or folder not in project.library.games:
                fronts[folder] = found.get(folder) or self._add_front(
                    folder, words_of(posixpath.basename(folder)), stock
                )
        if project.book and project.book.is_wiki:
            named = (path for path in inner_pages if "title" not in self.pages[path].meta)
            self.pages |= {path: replace(self.pages[path], title="") for path in named}
        if project.is_book:
            fronts[""] = home = home or self._add_front("", project.settings.title, stock)
            if title_of(self.pages[home]).lower() in SAYS_NOTHING:
                self.pages[home] = replace(self.pages[home], title=project.settings.title)

        taken = [*MADE_FILES, *fronts, *(page.address for page in stock.values()), *([HOME] if home else [])]
        address_of = addresses((path for path in self.pages if path != home), taken)
        folder_led_by = {path: folder for folder, path in fronts.items()}
        self.pages = {
            path: replace(page, title=title_of(page), address=address_of.get(path, HOME), leads=folder_led_by.get(path))
            for path, page in self.pages.items()
        }
        if project.book:
            self.pages = with_tools_order(self.pages, project.book)

    def _add_front(self, folder: str, title: str, stock: Mapping[str, Source]) -> str:
        names = (posixpath.join(folder, "index.md" if number == 1 else f"index-{number}.md") for number in count(1))
        path = next(name for name in names if name not in stock and name not in self.pages)
        self.pages[path] = generated_page(path, "", title=title)
        self.generated.add(path)
        return path
