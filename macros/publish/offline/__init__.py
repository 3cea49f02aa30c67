"""What lets a site work with no signal: a zip for folders, and an app for phones."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from macros.publish.offline.app import write_manifest, write_retiring_worker, write_worker
from macros.publish.offline.archive import write_zip
from macros.publish.offline.inventory import PACKS, take_inventory
from macros.publish.offline.packs import write_packs


def publish_offline(site: Path, title: str, *, serving: bool) -> None:
    """Runs after every other step that writes, as it records the site's files as they stand."""
    if serving:
        write_retiring_worker(site)
        return
    shutil.rmtree(site / PACKS, ignore_errors=True)
    (site / PACKS).mkdir(parents=True)
    write_manifest(site, title)
    inventory = take_inventory(site)
    # Compressing and hashing let other threads run.
    with ThreadPoolExecutor() as threads:
        zipping = threads.submit(write_zip, site, inventory, title)
        write_worker(site, write_packs(site, inventory, threads), zipping.result())
