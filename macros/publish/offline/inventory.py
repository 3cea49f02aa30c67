"""A built site's files, sorted into those that every offline copy holds and the large ones that it may do without."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from macros.publish.runtime.archive import Files
from macros.publish.runtime.parts import RUNTIME

APP = "assets/app"
PACKS = "assets/packs"
ZIP = "assets/site.zip"
# A service worker can answer only for its own folder and those below.
WORKER = "service-worker.js"

_NEEDED_TYPES = (".html", ".css", ".js", ".mjs", ".woff", ".woff2")
_NEEDED_FOLDERS = (f"{APP}/", f"{RUNTIME}/", "assets/search/")
# Other files are stored with the pages, smallest first, within these limits.
_MOST_BYTES_EACH = 250_000
_MOST_BYTES_IN_ALL = 1_500_000


class Inventory(NamedTuple):
    essential: Files
    large: dict[str, int]
    """The size of each picture or download that is stored only when first seen, or on request."""


def take_inventory(site: Path) -> Inventory:
    paths = sorted(site_paths(site))
    optional = [path for path in paths if not (path.endswith(_NEEDED_TYPES) or path.startswith(_NEEDED_FOLDERS))]
    large, total = {}, 0
    for size, path in sorted(((site / path).stat().st_size, path) for path in optional):
        total += size
        if size > _MOST_BYTES_EACH or total > _MOST_BYTES_IN_ALL:
            large[path] = size
    essential = {path: (site / path).read_bytes() for path in paths if path not in large}
    return Inventory(essential, dict(sorted(large.items())))


def site_paths(site: Path) -> Iterator[str]:
    """Every file that a reader may want. Hidden files are left out, as many hosts refuse them."""
    for folder, _, names in os.walk(site):
        prefix = "".join(f"{part}/" for part in Path(folder).relative_to(site).parts)
        for path in (prefix + name for name in names):
            if path not in (ZIP, WORKER, "sitemap.xml") and "/." not in f"/{path}" and prefix != f"{PACKS}/":
                yield path
