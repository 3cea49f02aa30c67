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
from macros.project.book import SAYS_NOTHING, is_draft
from macros.publish.limits import MOST_PAGES, check_book_size
from macros.publish.sources.front_pages import HOME, addresses, folders_of, home_of_book, leaders, title_of, words_of
from macros.publish.sources.selection import LeftOut, Selection, check_letter_case
from macros.publish.sources.stock_pages import generated_page

# GitBook's and mdBook's, a GitHub wiki's, and docsify's. "Summary.md" is more likely a summary of the rules.
_SUMMARY = re.compile(r"(src/|docs/)?(SUMMARY|_[Ss]idebar)\.md")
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
        check_book_size(selection.pages, project.own_pages)
        shown = Path(short_path(project.own_pages))
        for path, file in selection.pages.items():
            page = _parsed(site_path(path), read_text(file), str(shown / path))
            if is_draft(page):
                selection.left_out[LeftOut.DRAFT].append(path)
            elif path == "404.md":
                selection.left_out[LeftOut.REPLACED].append(path)
            elif _SUMMARY.fullmatch(path) and _HAS_LINKS.search(page.body):
                self.summary = self.summary or page
            else:
                self.published_files.append(path)
                self.pages[page.path] = page
        check_letter_case(self.published_files, project.own_pages)
        if project.only_pages and not self.pages:
            raise BuildError(f"{project.own_pages}: there is no Markdown page to publish in this folder")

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
        if project.is_book:
            fronts[""] = home = home or self._add_front("", project.settings.title, stock)
            if title_of(self.pages[home]).lower() in SAYS_NOTHING:
                self.pages[home] = replace(self.pages[home], title=project.settings.title)

        taken = [*(page.address for page in stock.values()), *([HOME] if home else [])]
        address_of = addresses((path for path in self.pages if path != home), taken)
        folder_led_by = {path: folder for folder, path in fronts.items()}
        self.pages = {
            path: replace(page, title=title_of(page), address=address_of.get(path, HOME), leads=folder_led_by.get(path))
            for path, page in self.pages.items()
        }

    def _add_front(self, folder: str, title: str, stock: Mapping[str, Source]) -> str:
        names = (posixpath.join(folder, "index.md" if number == 1 else f"index-{number}.md") for number in count(1))
        path = next(name for name in names if name not in stock and name not in self.pages)
        self.pages[path] = generated_page(path, "", title=title)
        self.generated.add(path)
        return path


def read_text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BuildError(f"{short_path(file)}: save this file as UTF-8") from None
