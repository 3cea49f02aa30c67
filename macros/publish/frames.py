"""Puts the theme's frame around each page: MkDocs's configuration, and its environment for Material's templates."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from jinja2 import pass_context
from jinja2.runtime import Context
from mkdocs.config.defaults import MkDocsConfig

from macros.pages.source import Source
from macros.project import MACROS
from macros.publish.cache import fingerprint
from macros.publish.chrome import template_names
from macros.publish.contents import Contents
from macros.publish.menu import Entry, Place, url_of
from macros.publish.offline.archive import folder_name
from macros.publish.sources.front_pages import HOME
from macros.publish.sources.languages import language_of

_TEMPLATES = MACROS / "theme"


class FramedPage(NamedTuple):
    """What a template knows as `page`. Only `content` is HTML."""

    title: str
    content: str
    meta: Mapping[str, Any]
    url: str
    is_homepage: bool
    is_index: bool
    language: str
    trail: tuple[Entry, ...]
    children: tuple[Entry, ...]
    previous_page: Entry | None
    next_page: Entry | None


FrameMemory = dict[str, tuple[object, str]]
"""By address: all that a document was made from, and the document. It lasts only while the templates are the same."""


class Frames:
    def __init__(self, contents: Contents, config: MkDocsConfig, memory: FrameMemory, *, serving: bool) -> None:
        self._contents, self._places = contents, contents.places()
        project, tabs = contents.project, [tab.link for tab in contents.menu]
        self._memory, self._shared = memory, fingerprint(ascii((project.settings, project.is_book, tabs, serving)))
        self.environment = config.theme.get_env()
        self.environment.loader.searchpath.insert(0, str(_TEMPLATES))  # type: ignore[union-attr]
        self.environment.filters["url"] = _from_this_page
        self.environment.globals.update(
            template_names(project.settings),
            config=config,
            site=project.settings,
            is_book=project.is_book,
            serving=serving,
            zip_name=f"{folder_name(project.settings.title)}.zip",
            tabs=tabs,
        )
        self._templates = {name: self.environment.get_template(name) for name in ("main.html", "offline.html")}

    def place_of(self, source: Source) -> Place:
        return self._places.get(source.address, Place())

    def around(self, source: Source, title: str, content: str) -> str:
        """The whole document."""
        page = FramedPage(
            title=title,
            content=content,
            meta=self._meta(source),
            url=url_of(source.address),
            is_homepage=source.address == HOME,
            is_index=f"/{source.address}".endswith("/index.html"),
            language=language_of(source, self._contents.project.settings.language),
            **self.place_of(source)._asdict(),
        )
        made_from, document = self._memory.get(source.address, (None, ""))
        if made_from != (self._shared, page):
            document = self._draw(source, page)
            self._memory[source.address] = (self._shared, page), document
        return document

    def _draw(self, source: Source, page: FramedPage) -> str:
        # Other tools use this key too, for templates of their own.
        name = source.meta.get("template")
        template = self._templates["offline.html" if name == "offline.html" else "main.html"]
        return template.render(page=page, base_url="/".join([".."] * source.address.count("/")) or ".")

    def not_found(self) -> str:
        """The page that a host shows for any missing address, so it stands by itself."""
        return self.environment.get_template("404.html").render()

    def _meta(self, source: Source) -> dict[str, Any]:
        """The front matter, with the keys that templates read in the shapes that they expect."""
        meta = dict(source.meta)
        hidden = meta.get("hide")
        meta["hide"] = [each for each in (hidden if isinstance(hidden, list) else [hidden]) if isinstance(each, str)]
        meta |= {key: meta[key] if isinstance(meta.get(key), str) else "" for key in ("layout", "description")}
        game = self._contents.game_of(source)
        return meta | {"game": game.name if game else "", "game_title": game.short_title if game else ""}


@pass_context
def _from_this_page(context: Context, address: object) -> str:
    """MkDocs's `url` filter, for addresses that are already tidy. Its own would take a tenth of a build."""
    url, base = str(address), context["base_url"]
    return url if base == "." or ":" in url or url.startswith("#") else f"{base}/{url}"
