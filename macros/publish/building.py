"""A build, step by step."""

import logging
import os
import shutil
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException

from calculators.core.wording import counted
from macros.errors import BuildError
from macros.pages.rendering import Rendered, settle_anchors
from macros.project import PACKAGED, Project
from macros.publish.chrome import publish_chrome
from macros.publish.contents import Contents
from macros.publish.frames import FrameMemory, Frames
from macros.publish.offline import publish_offline
from macros.publish.page_cache import build_pages
from macros.publish.report import Report
from macros.publish.runtime.parts import publish_runtime
from macros.publish.scripts import publish_scripts
from macros.publish.search import Place, Search
from macros.publish.sources.front_pages import folders_of
from macros.publish.sources.languages import language_of
from macros.publish.sources.selection import LeftOut
from macros.publish.sources.stock_pages import MADE_FILES
from macros.publish.staging import staged


def build(
    project: Project,
    site: Path,
    *,
    config: MkDocsConfig | None = None,
    serving: bool = False,
    memory: FrameMemory | None = None,
) -> Report:
    """Replaces the folder `site` with the project's site.

    `config` is mkdocs.yml, if MkDocs has read it already. Builds that share a `memory` frame only changed pages again.
    """
    config = config or read_config()
    with project.blaming_own_code(), staged(site, project) as folder:
        contents = Contents(project, config.nav or [])
        built = build_pages(contents)
        rendered = settle_anchors({path: page.rendered for path, page in built.items()})
        contents.complete(rendered)
        problems = [*contents.problems, *(str(problem) for page in rendered.values() for problem in page.problems)]
        if problems and project.strict:
            verdict = f"Stopped for {counted(len(problems), 'problem')}, as --strict asks."
            raise BuildError("\n".join([*problems, verdict]))

        search = Search(project, {contents.pages[path].address: page.for_search for path, page in built.items()})
        frames = Frames(contents, config, {} if memory is None else memory, serving=serving)
        _write_files_and_redirects(folder, contents)
        copied = {path: _stamp(folder / path) for path in contents.files}
        _write_pages(folder, contents, rendered, search, frames)
        publish_scripts(folder)
        publish_chrome(folder, contents, frames.environment)
        search.publish(folder, {contents.pages[path].address: _search_place(contents, frames, path) for path in built})
        publish_runtime(folder, project.library)
        publish_offline(folder, project.settings.title, serving=serving)
        contents.left_out[LeftOut.REPLACED] += [path for path in copied if _stamp(folder / path) != copied[path]]
        return Report(len(built), problems, contents.left_out, contents.idle_exclusions, _sizes(folder))


def _write_files_and_redirects(site: Path, contents: Contents) -> None:
    """Also makes every folder that a page needs."""
    files = contents.stock_files | contents.files
    redirects = contents.redirects.documents(taken=(*files, *MADE_FILES))
    for folder in folders_of([*files, *redirects, *(page.address for page in contents.pages.values())]):
        (site / folder).mkdir()
    for path, file in files.items():
        shutil.copyfile(file, site / path)
    for address, redirect in redirects.items():
        (site / address).write_bytes(redirect)
    # Without this, GitHub Pages drops any name that starts with an underscore from a site on a branch.
    (site / ".nojekyll").touch()


def _write_pages(site: Path, contents: Contents, pages: Mapping[str, Rendered], search: Search, frames: Frames) -> None:
    for path, page in pages.items():
        document = frames.around(contents.pages[path], page.title, search.marked(page.address, page.html))
        (site / page.address).write_bytes(document.encode(errors="replace"))
    (site / "404.html").write_bytes(frames.not_found().encode())


def _stamp(file: Path) -> tuple[int, int] | None:
    """Changes if a later step writes a file of its own in this one's place."""
    return (file.stat().st_size, file.stat().st_mtime_ns) if file.is_file() else None


@cache
def read_config() -> MkDocsConfig:
    try:
        return load_config(str(PACKAGED / "mkdocs.yml"))
    except MkDocsException as error:
        raise BuildError(f"{PACKAGED / 'mkdocs.yml'}: {error}") from None


def _search_place(contents: Contents, frames: Frames, path: str) -> Place:
    source = contents.pages[path]
    tab, *trail = [entry.title for entry in frames.place_of(source).trail] or [""]
    language = language_of(source, contents.project.settings.language)
    return Place(tab=tab, trail=tuple(trail), is_ours=contents.is_stock(source), meta=source.meta, language=language)


def _sizes(site: Path) -> dict[str, int]:
    sizes: dict[str, int] = {}
    for folder, _, names in os.walk(site):
        inner = Path(folder).relative_to(site).parts
        sizes |= {"/".join((*inner, name)): Path(folder, name).stat().st_size for name in names}
    return sizes


def show_progress() -> None:
    logger = logging.getLogger("tableside")
    logger.setLevel(logging.INFO)
    logger.handlers = [logging.StreamHandler(sys.stderr)]
