"""The steps that turn a folder of built pages into a working site."""

import shutil
from pathlib import Path

from macros.publish.contents import Contents
from macros.publish.links import check_links
from macros.publish.offline import publish_offline
from macros.publish.runtime.parts import publish_runtime
from macros.publish.scripts import publish_scripts
from macros.publish.search import publish_search


def finish(site: Path, contents: Contents, *, serving: bool = False) -> None:
    _drop_unused(site)
    publish_scripts(site)
    publish_search(site, contents)
    publish_runtime(site, contents.project.library)
    publish_offline(site, contents.project.settings.title, serving=serving)
    check_links(site, contents)


def _drop_unused(site: Path) -> None:
    """Every file is one more for a phone to keep. The packed sitemap also holds the date of the build."""
    for stock_search in ("lunr", "workers"):
        shutil.rmtree(site / "assets/javascripts" / stock_search, ignore_errors=True)
    for unused in (*site.glob("assets/**/*.map"), site / "sitemap.xml.gz", site / "assets/images/favicon.png"):
        unused.unlink(missing_ok=True)
