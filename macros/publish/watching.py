"""Notices when a file that a site is made from changes."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from pathlib import Path

from calculators.core.errors import TablesideError
from macros.project import HOUSE_RULES, MACROS, PACKAGED, SETTINGS, Project
from macros.project.book.names import FOLDER_NOTES, is_another_tools

_SHORTEST_PAUSE = 0.05
# However large the book, looking takes no more than about a tenth of the time.
_PAUSE_PER_LOOK = 8

Stamps = dict[str, tuple[int, int]]


def changes(project: Project) -> Iterator[set[str]]:
    """Yields nothing at once, and then the paths that have changed, each time that any has.

    It polls, as events are lost on network drives and in containers.
    """
    watched = _watched(project)
    seen = _stamps(watched)
    yield set()
    while True:
        start = time.monotonic()
        now = _stamps(watched)
        changed = {path for path, _ in now.items() ^ seen.items()}
        if not changed:
            time.sleep(max(_SHORTEST_PAUSE, _PAUSE_PER_LOOK * (time.monotonic() - start)))
            continue
        # Any file that is watched by name may be settings, which say where the pages are.
        if changed & set(map(str, watched)):
            now = _stamps(watched := _watched(project))
        seen = now
        yield changed


def _watched(project: Project) -> list[Path]:
    own = [project.root / SETTINGS, project.root / HOUSE_RULES, project.own_games]
    # A copy reads the settings afresh. While they are faulty, they are all that matters.
    with suppress(TablesideError, OSError):
        own += _pages_and_their_settings(copy(project))
    return [*own, PACKAGED / "mkdocs.yml", PACKAGED / "docs", MACROS, MACROS.parent / "calculators"]


def _pages_and_their_settings(project: Project) -> list[Path]:
    book = project.book
    if book is None:
        return [project.own_pages]
    return [book.pages / book.only_page, *book.file_folders, *filter(None, [book.settings_file])]


def _stamps(watched: list[Path]) -> Stamps:
    stamps: Stamps = {}
    visited: set[str] = set()
    for path in watched:
        if path.is_dir():
            _stamp_folder(str(path), stamps, visited)
            continue
        with suppress(OSError):
            status = path.stat()
            stamps[str(path)] = status.st_mtime_ns, status.st_size
    return stamps


def _stamp_folder(folder: str, stamps: Stamps, visited: set[str]) -> None:
    """A file or folder that vanishes meanwhile is passed over. `visited` keeps links from leading in a circle."""
    real = os.path.realpath(folder)
    if real in visited:
        return
    visited.add(real)
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.name.startswith(".") and entry.name not in FOLDER_NOTES:
                    continue
                if not entry.is_dir():
                    status = entry.stat()
                    stamps[entry.path] = status.st_mtime_ns, status.st_size
                elif not is_another_tools(Path(entry)):
                    _stamp_folder(entry.path, stamps, visited)
