"""The thin edge that lets MkDocs call the rest."""

import html
import logging
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure import pages
from mkdocs.structure.files import File, Files, InclusionLevel

from calculators.core.errors import TablesideError
from calculators.core.wording import counted
from macros.pages.extension import TablesideExtension
from macros.pages.page import Page, accent_style
from macros.project import Project
from macros.publish.contents import Contents
from macros.publish.finish import finish
from macros.publish.offline.archive import folder_name
from macros.publish.staging import staged

log = logging.getLogger("mkdocs.plugins.tableside")
_THEME = Path(__file__).parent.parent / "theme"


class TablesidePlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    project_root: Path | None = None
    only_pages: Collection[Path] = ()
    """The source files to build again. The rest of the site is kept from the last build."""

    @contextmanager
    def _reported(self) -> Iterator[None]:
        # MkDocs shows a traceback for any error but its own.
        try:
            with self.project.blaming_own_code():
                yield
        except (TablesideError, OSError) as error:
            raise PluginError(str(error)) from error

    def on_config(self, config: MkDocsConfig) -> None:
        self.project = Project(self.project_root or Path(config.config_file_path).parent)
        self.staging = ExitStack()
        self.site_dir = config.site_dir
        with self._reported():
            self.contents = Contents(self.project, config.nav or [])
            folder = staged(Path(config.site_dir), self.project.root, from_last=bool(self.only_pages))
            config.site_dir = str(self.staging.enter_context(folder))
        self.extension = TablesideExtension(Page(self.project))
        config.markdown_extensions.append(self.extension)  # type: ignore[arg-type]
        config.nav = self.contents.menu
        config.site_name = html.escape(self.project.settings["title"])
        config.extra["zip_name"] = f"{folder_name(self.project.settings['title'])}.zip"
        config.theme.dirs.insert(0, str(_THEME))
        # A 404 page has to know the site's address, and this site works at any.
        config.theme.static_templates.discard("404.html")

    def on_files(self, files: Files, config: MkDocsConfig) -> None:
        for file in list(files):
            if file.src_dir == config.docs_dir or file.src_uri in self.contents.files:
                files.remove(file)
        for path, source in self.contents.files.items():
            files.append(self._file(File.generated(config, path, abs_src_path=str(source)), source))
        for path, page in self.contents.generated.items():
            files.append(self._file(File.generated(config, path, content=page.markdown), None))
        log.info("Writing %s", counted(len(self.only_pages or files.documentation_pages()), "page"))

    def _file(self, file: File, source: Path | None) -> File:
        file.inclusion = InclusionLevel.INCLUDED
        if self.only_pages:
            file.is_modified = lambda: source in self.only_pages  # type: ignore[method-assign]
        return file

    def on_page_markdown(self, markdown: str, page: pages.Page, config: MkDocsConfig, files: Files) -> None:
        path = page.file.src_uri
        front_matter_lines = self.contents.text(path).count("\n") - markdown.count("\n")
        self.extension.page = Page(self.project, path, self.contents.source(path), 1 + front_matter_lines)
        if game := self.extension.page.game:
            page.meta.update(game=game.name, game_title=html.escape(game.short_title), accent=accent_style(game))

    @event_priority(-100)
    def on_post_build(self, config: MkDocsConfig) -> None:
        with self._reported(), self.staging:
            finish(Path(config.site_dir), self.contents, serving=config.extra.get("serving", False))
        config.site_dir = self.site_dir

    def on_build_error(self, error: Exception) -> None:
        self.staging.__exit__(type(error), error, None)
        # One from inside a page's Markdown has met no `_reported` on its way.
        if isinstance(error, TablesideError):
            raise PluginError(str(error)) from error
