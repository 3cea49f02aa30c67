"""Makes `mkdocs build` in a clone give the same site as `tableside build`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import Files

from calculators.core.errors import TablesideError
from macros.project import Project
from macros.publish.building import build

log = get_plugin_logger("tableside")


class TablesidePlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """MkDocs's own loop renders every page, in one process, at every build. It is given none, and ours runs after."""

    def on_config(self, config: MkDocsConfig) -> None:
        # MkDocs empties its folder first, and a failed build must leave the last site as it was.
        self._unused = TemporaryDirectory(prefix="tableside-")
        self._site, config.site_dir = config.site_dir, self._unused.name
        self._nav, config.nav = config.nav, []
        config.theme.static_templates.clear()

    def on_files(self, files: Files, config: MkDocsConfig) -> Files:
        return Files([])

    def on_post_build(self, config: MkDocsConfig) -> None:
        self._unused.cleanup()
        config.site_dir, config.nav = self._site, self._nav
        try:
            report = build(
                Project(Path(config.config_file_path).parent, strict=config.strict), Path(self._site), config=config
            )
        except (TablesideError, OSError) as error:
            # MkDocs shows a traceback for any error but its own.
            raise PluginError(str(error)) from error
        for problem in report.problems:
            log.warning(problem)
        for line in (*report.notes(), report.summary()):
            log.info(line)
