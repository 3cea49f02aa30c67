"""A site is built beside its folder and swapped in whole, so a failed build leaves the last one as it was."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from macros.errors import BuildError, short_path
from macros.project import PACKAGED, Project
from macros.project.book.names import SITE_MARKER
from macros.publish.cache import cache_folder, fingerprint

_RENAME_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6)


@contextmanager
def staged(site: Path, project: Project) -> Iterator[Path]:
    """Yields an empty folder to build in."""
    site = site.resolve()
    if Path.cwd().is_relative_to(site) and (site / SITE_MARKER).exists():
        # Windows would not let it be moved, and elsewhere the terminal would be left in a folder that is gone.
        raise BuildError(f"{site}: a build replaces this folder, so run the command from outside it")
    work = site.with_name(f".{site.name}.tableside")
    fresh, previous = work / "fresh", work / "previous"
    # A second build of the same site waits here, so whatever is lying about was left by a killed one.
    with FileLock(cache_folder("locks") / fingerprint(str(site))):
        _check_is_ours(site, project)
        if previous.exists():
            _settle(site, previous)
        shutil.rmtree(work, ignore_errors=True)
        try:
            fresh.mkdir(parents=True, exist_ok=True)
            yield fresh
            (fresh / SITE_MARKER).write_text("Tableside made this folder, and replaces it at each build.\n")
            if site.exists():
                _rename(site, previous)
            _rename(fresh, site)
        finally:
            if previous.exists():
                _settle(site, previous)
            shutil.rmtree(work, ignore_errors=True)


def _settle(site: Path, previous: Path) -> None:
    """Finishes a swap, or undoes one that got only halfway."""
    if not site.exists():
        _rename(previous, site)
        return
    # Such as the .git of someone who publishes from this folder, and the CNAME that GitHub adds there.
    for kept in (*previous.glob(".*"), *previous.glob("CNAME")):
        if not (site / kept.name).exists():
            _rename(kept, site / kept.name)
    shutil.rmtree(previous)


def _rename(old: Path, new: Path) -> None:
    """Windows refuses while a virus scanner or an indexer has a new file open, which is never for long."""
    for pause in _RENAME_PAUSES:
        try:
            old.rename(new)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    try:
        old.rename(new)
    except PermissionError as error:
        problem = f"cannot be moved ({error.strerror}). Close any program that has it open, and build again."
        raise BuildError(f"{short_path(old)}: {problem}") from None


def check_is_apart(output: Path, project: Project) -> None:
    """Refuses a site or a zip that would hold the sources, or lie among them. Links are followed on both sides."""
    output, pages = output.resolve(), project.own_pages.resolve()
    if project.only_pages and not project.only_page and output.is_relative_to(project.root):
        raise BuildError(
            f"{short_path(output)}: this is inside the book, which is never written to. Name another place."
        )
    sources = [project.own_games.resolve(), PACKAGED / "docs", *(project.book.file_folders if project.book else ())]
    # Where the project is itself among the pages, the site has nowhere else to go, and is known by its marker.
    if not project.root.is_relative_to(pages):
        sources.append(pages)
    holds_sources = any(folder.is_relative_to(output) for folder in (project.root, *sources))
    if holds_sources or any(output.is_relative_to(folder) for folder in sources):
        raise BuildError(f"{short_path(output)}: this needs a place of its own, apart from the site's sources")


def _check_is_ours(site: Path, project: Project) -> None:
    check_is_apart(site, project)
    if not site.exists() or (site / SITE_MARKER).exists():
        return
    if site.is_file() or any(each.name not in (".git", ".nojekyll", "CNAME") for each in site.iterdir()):
        raise BuildError(
            f"{short_path(site)}: Tableside did not make this, and will not replace it. Choose a new or empty folder."
        )
