"""Renders a site's pages, and remembers each so that the next build renders only what has changed."""

import json
import logging
import pickle
import sys
from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib.metadata import version
from typing import NamedTuple

from calculators.core.wording import counted
from macros.pages.index import SiteIndex
from macros.pages.rendering import Rendered, Renderer
from macros.pages.source import Source
from macros.project import Project
from macros.publish.cache import fingerprint, recall, remember
from macros.publish.contents import Contents
from macros.publish.search import SearchPage, read_page
from macros.publish.workers import map_on_all_cores

log = logging.getLogger("tableside")

_LIBRARIES = ("jinja2", "markdown", "mkdocs-material", "pygments", "pymdown-extensions", "pyyaml")


class BuiltPage(NamedTuple):
    """All the work that a page needs by itself."""

    rendered: Rendered
    for_search: SearchPage


class _PageBuilder:
    def __init__(self, project: Project, index: SiteIndex) -> None:
        self._project, self._index = project, index

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(self._project, self._index)

    def __call__(self, source: Source) -> BuiltPage:
        with self._project.blaming_own_code():
            rendered = self._renderer.render(source)
        return BuiltPage(rendered, read_page(source.address, rendered.html, rendered.title))


def build_pages(contents: Contents) -> dict[str, BuiltPage]:
    """Every page but the redirects, by path."""
    project = contents.project
    sources = {path: page for path, page in contents.pages.items() if path not in contents.redirects.forwarded}
    entry = fingerprint("pages", str(project.root), str(project.own_pages))
    shared = fingerprint(contents.index.fingerprint, *_shared_inputs(project)).encode()
    stored = recall(entry) or b""
    earlier: Mapping[str, tuple[str, BuiltPage]] = (
        pickle.loads(stored.removeprefix(shared)) if stored.startswith(shared) else {}
    )

    def key(path: str, page: BuiltPage) -> str:
        return fingerprint(*_own_inputs(sources[path], page.rendered, contents))

    kept = {path: known for path, known in earlier.items() if path in sources and known[0] == key(path, known[1])}
    changed = [source for path, source in sources.items() if path not in kept]
    if changed:
        log.info("Writing %s%s", counted(len(changed), "page"), f" of {len(sources):,}" if kept else "")
        for source, page in zip(changed, map_on_all_cores(_PageBuilder(project, contents.index), changed), strict=True):
            kept[source.path] = key(source.path, page), page
        remember(entry, shared + pickle.dumps(kept))
    return {path: kept[path][1] for path in sources}


def _own_inputs(source: Source, rendered: Rendered, contents: Contents) -> Iterator[str]:
    """The page, those that it embeds, and the front matter of those that its folder's index would list."""
    for each in (source, *(contents.pages[path] for path in sorted(rendered.reads))):
        yield from (ascii((each.name, each.first_line, each.meta)), each.body)
    if source.leads is not None:
        yield ascii([each.meta for each in contents.index.pages_under(source.leads)])


def _shared_inputs(project: Project) -> Iterator[str | bytes]:
    """What any page may depend on, beside the other pages."""
    yield from (sys.version, *map(version, _LIBRARIES))
    yield repr((project.settings, project.is_book, (project.own_pages / ".obsidian").is_dir()))
    yield json.dumps(project.library.export())
    for file in sorted(project.code_and_rules()):
        yield from (str(file), file.read_bytes())
