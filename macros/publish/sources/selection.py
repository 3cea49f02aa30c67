"""Which of the files in an author's folder may be published, and why the others may not."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum
from pathlib import Path

from pathspec import GitIgnoreSpec

from macros.errors import BuildError, short_path
from macros.project import Project
from macros.publish.limits import DEEPEST_FOLDER, MOST_FILES
from macros.publish.staging import MARKER

_PAGE_ENDINGS = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
_BACKUP = re.compile(r"~\$.*|.*~|#.*#|.*\.(bak|orig|rej|swp|tmp)|thumbs\.db|desktop\.ini", re.IGNORECASE)
_OTHER_TOOLS_FOLDERS = ("node_modules", "__pycache__", "__MACOSX", "_site", "_includes", "_layouts", "_drafts")
# Hosts and browsers ask for these by name, so no page links to them.
_READ_BY_HOSTS = ("CNAME", "_headers", "_redirects", "robots.txt", "favicon.ico")


class LeftOut(Enum):
    """Why a file is not in the site. The value follows "Left out"."""

    DRAFT = "as drafts"
    EXCLUDED = "as excluded"
    UNLINKED = "as no page links to them"
    BACKUP = "as backups or temporary files"
    OUTSIDE = "as links that lead outside the project"
    BROKEN = "as links that lead nowhere, or in a circle"
    REPLACED = "as the site makes its own"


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
        self._homes = project.own_pages.resolve(), project.root
        self._seen = 0
        if project.is_declared and project.own_pages.is_dir():
            for path, file in self._walk(project.own_pages, "", inside=(self._homes[0],)):
                (self.pages if path.lower().endswith(_PAGE_ENDINGS) else self.files)[path] = file

    def needs_no_link(self, path: str) -> bool:
        """Whether this file is published even if no page links to it."""
        return path.startswith("assets/") or path in _READ_BY_HOSTS or self._included.match(path)

    def _walk(self, folder: Path, prefix: str, inside: tuple[Path, ...]) -> Iterator[tuple[str, Path]]:
        """`inside` holds the real place of this folder and of each above it."""
        if len(inside) > DEEPEST_FOLDER:
            raise BuildError(f"{short_path(folder)}: folders can be nested {DEEPEST_FOLDER} deep at most")
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
        self._count(len(entries))
        for entry in entries:
            # macOS stores an accent apart from its letter, and links are typed with the two as one.
            path, file = prefix + unicodedata.normalize("NFC", entry.name), folder / entry.name
            is_folder = os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()  # noqa: PTH112
            path += "/" if is_folder else ""
            if entry.name.startswith(".") and not self._included_hidden.match(path):
                continue
            if is_folder and is_another_tools(file) and not self._included.match(path):
                continue
            if reason := self._reason_against(entry, path, inside):
                self.left_out[reason].append(path)
            elif is_folder:
                yield from self._walk(file, path, (*inside, file.resolve()))
            elif entry.is_file():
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
        if not entry.name.isprintable() and not _is_text(entry.name):
            raise BuildError(f"{entry.path!r}: rename this; its name is not UTF-8")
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


def _is_text(name: str) -> bool:
    return name.encode(errors="replace").decode() == name


def is_another_tools(folder: Path) -> bool:
    """A built site and a Python environment count too, as the pages may be the project's whole folder."""
    return folder.name in _OTHER_TOOLS_FOLDERS or (folder / MARKER).exists() or (folder / "pyvenv.cfg").exists()


class _Patterns:
    """Gitignore patterns. They ignore letter case, so that they mean the same on every system."""

    def __init__(self, project: Project, setting: str, lines: Iterable[str]) -> None:
        try:
            self._spec = GitIgnoreSpec.from_lines(unicodedata.normalize("NFC", line).casefold() for line in lines)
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
