"""Which of the files in an author's folder may be published, and why the others may not."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from pathlib import Path
from urllib.parse import unquote

from pathspec import GitIgnoreSpec

from calculators.core.errors import suggest
from macros.errors import BuildError, short_path
from macros.project import Project
from macros.project.book import Book
from macros.project.book.names import FOLDER_NOTES, is_another_tools, is_page
from macros.project.text import read_text
from macros.publish.limits import DEEPEST_FOLDER, MOST_FILES

_BACKUP = re.compile(r"~\$.*|.*~|#.*#|.*\.(bak|orig|rej|swp|tmp)|thumbs\.db|desktop\.ini", re.IGNORECASE)
# Hosts and browsers ask for these by name, so no page links to them.
_READ_BY_HOSTS = ("CNAME", "_headers", "_redirects", "robots.txt", "favicon.ico")
_NAMES_SHOWN = 5


class LeftOut(Enum):
    """Why a file is not in the site. The value follows "Left out"."""

    DRAFT = "as drafts"
    EXCLUDED = "as excluded"
    APART = "as they are outside the book's folder of pages"
    UNLINKED = "as no page links to them"
    BACKUP = "as backups or temporary files"
    OUTSIDE = "as links that lead outside the project"
    BROKEN = "as links that lead nowhere, or in a circle"
    MISNAMED = "as their names are not UTF-8"
    REPLACED = "as the site makes its own"


def left_out_lines(left_out: Mapping[LeftOut, Sequence[str]], *, in_full: bool = False) -> Iterator[str]:
    for reason in LeftOut:
        if paths := left_out.get(reason):
            shown = paths if in_full else paths[:_NAMES_SHOWN]
            more = f", and {len(paths) - len(shown):,} more (--verbose lists all)" if shown != paths else ""
            yield f"Left out, {reason.value}: {', '.join(shown)}{more}"


class Selection:
    """`pages` and `files` are keyed by path from the top of the folder. Hidden files are passed over in silence."""

    def __init__(self, project: Project) -> None:
        self.pages: dict[str, Path] = {}
        self.files: dict[str, Path] = {}
        self.left_out: dict[LeftOut, list[str]] = defaultdict(list)
        settings = project.settings
        self._excluded = _Patterns(project, "exclude", settings.exclude)
        self._included = _Patterns(project, "include", settings.include)
        # So that "maps/" does not bring maps/.git along, a hidden file needs a pattern that spells out its dot.
        self._included_hidden = _Patterns(project, "include", (each for each in settings.include if "/." in f"/{each}"))
        self._project, self._seen, self._met = project, 0, set[str]()
        book = project.book
        self._homes = project.own_pages.resolve(), project.root, *([book.folder.resolve()] if book else [])
        if book and not book.only_page:
            self._look_beside_pages(book)
        if project.only_page:
            self._take_one_page(project.own_pages / project.only_page)
        elif project.is_declared and project.own_pages.is_dir():
            for path, file in self._walk(project.own_pages, "", inside=(self._homes[0],)):
                (self.pages if is_page(path) else self.files)[path] = file

    def _look_beside_pages(self, book: Book) -> None:
        for path in book.other_markdown():
            self.left_out[LeftOut.APART].append(path)
        for folder, prefix in book.file_folders.items():
            found = self._walk(folder, prefix, inside=(folder.resolve(),))
            self.files |= {path: file for path, file in found if not is_page(path)}

    def _take_one_page(self, page: Path) -> None:
        """Its folder may be all of somebody's documents, so only what the page or the settings name is looked at."""
        self.pages[_composed(page.name)] = page
        settings = self._project.settings
        named = _composed(f"{unquote(read_text(page))} {settings.logo} {settings.stylesheet}").casefold()

        def is_named(entry: os.DirEntry[str]) -> bool:
            return _composed(entry.name).casefold() + ("/" if entry.is_dir() else "") in named

        found = self._walk(page.parent, "", inside=(self._homes[0],), is_wanted=is_named)
        self.files |= {path: file for path, file in found if not is_page(path)}

    def idle_exclusions(self) -> Iterator[str]:
        """A line for each name in `exclude` that is nothing's, since a slip there publishes what was to be hidden."""
        for pattern in self._project.own_exclusions:
            is_plain_name = pattern.strip() and not re.search(r"^[!#]|[*?[]|(^|/)\.", pattern)
            if is_plain_name and not any(map(_Patterns(self._project, "exclude", [pattern]).match, self._met)):
                problem = f"`exclude` has “{pattern}”, which is not in {short_path(self._project.own_pages)}."
                yield f"{problem} {suggest(pattern, self._met)}".strip()

    def needs_no_link(self, path: str) -> bool:
        """Whether this file is published even if no page links to it."""
        is_expected = path.startswith("assets/") or path in _READ_BY_HOSTS
        return (is_expected and not self._project.only_page) or self._included.match(path)

    def _walk(
        self,
        folder: Path,
        prefix: str,
        inside: tuple[Path, ...],
        is_wanted: Callable[[os.DirEntry[str]], bool] | None = None,
    ) -> Iterator[tuple[str, Path]]:
        """`inside` holds the real place of this folder and of each above it. `is_wanted` sifts this folder alone."""
        if len(inside) > DEEPEST_FOLDER:
            raise BuildError(f"{short_path(folder)}: folders can be nested {DEEPEST_FOLDER} deep at most")
        with os.scandir(folder) as listing:
            entries = sorted(filter(is_wanted, listing), key=lambda entry: entry.name)
        self._count(len(entries))
        for entry in entries:
            path, file = prefix + _composed(entry.name), folder / entry.name
            is_folder = os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()  # noqa: PTH112
            path += "/" if is_folder else ""
            self._met.add(path)
            if entry.name.startswith(".") and not self._included_hidden.match(path):
                continue
            if is_folder and is_another_tools(file) and not self._included.match(path):
                continue
            if reason := self._reason_against(entry, path, inside):
                self.left_out[reason].append(_as_text(path))
            elif is_folder:
                yield from self._walk(file, path, (*inside, file.resolve()))
            elif entry.is_file() and entry.name not in FOLDER_NOTES:
                yield path, file

    def _count(self, entries: int) -> None:
        self._seen += entries
        if self._seen > MOST_FILES:
            raise BuildError(
                f"{short_path(self._homes[0])}: this holds more than {MOST_FILES:,} files, the most that a book may. "
                "Name a folder inside it, or leave some out with the setting `exclude`."
            )

    def _reason_against(self, entry: os.DirEntry[str], path: str, inside: tuple[Path, ...]) -> LeftOut | None:
        if self._excluded.match(path):
            return LeftOut.EXCLUDED
        if _BACKUP.fullmatch(entry.name):
            return LeftOut.BACKUP
        if _as_text(entry.name) != entry.name:
            return LeftOut.MISNAMED
        return self._reason_against_link(Path(entry), inside) if entry.is_symlink() else None

    def _reason_against_link(self, link: Path, inside: tuple[Path, ...]) -> LeftOut | None:
        try:
            target = link.resolve(strict=True)
        except (OSError, RuntimeError):
            return LeftOut.BROKEN
        home = next((home for home in self._homes if target.is_relative_to(home)), None)
        if home is None or any(part.startswith(".") for part in target.relative_to(home).parts):
            return LeftOut.OUTSIDE
        if any(folder.is_relative_to(target) for folder in inside):
            return LeftOut.BROKEN
        return None


def _composed(name: str) -> str:
    """macOS stores an accent apart from its letter, and links are typed with the two as one."""
    return unicodedata.normalize("NFC", name)


def _as_text(name: str) -> str:
    """A file's name, with a question mark for each byte that is not UTF-8."""
    return name.encode(errors="replace").decode()


class _Patterns:
    """Gitignore patterns. They ignore letter case, so that they mean the same on every system."""

    def __init__(self, project: Project, setting: str, lines: Iterable[str]) -> None:
        try:
            self._spec = GitIgnoreSpec.from_lines(_composed(line).casefold() for line in lines)
        except (ValueError, re.error) as error:
            raise BuildError(f"{short_path(project.root)}: `{setting}` has a faulty pattern. {error}") from None

    def match(self, path: str) -> bool:
        return len(self._spec) > 0 and self._spec.match_file(path.casefold())


def check_letter_case(paths: Iterable[str], folder: Path) -> None:
    """Refuses two files, or two folders, that Windows and macOS would take for one."""
    spellings: dict[str, str] = {}
    for path in paths:
        while path and spellings.get(path.casefold()) != path:
            if (other := spellings.setdefault(path.casefold(), path)) != path:
                raise BuildError(
                    f"{short_path(folder / path)}: rename this or {short_path(folder / other)}. "
                    "Their names differ only by letter case, so Windows and macOS would keep only one."
                )
            path = path.rpartition("/")[0]
