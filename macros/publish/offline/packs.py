"""The site as a phone fetches it: a few dozen gzipped packs, each named by the hash of what it holds.

No cache holds an older pack under the same name, and no host rewrites one as it may a page.
"""

import hashlib
import zlib
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

from macros.publish.blobs import HASH_LENGTH, Blob
from macros.publish.offline.inventory import PACKS, Inventory
from macros.publish.runtime.archive import Files, pack
from macros.publish.runtime.parts import START, folder_only, hosted_only

# An edit sends its whole pack again, and opening a page reads it.
_PACK_BYTES = 256_000
_MOST_PACKS = 64


class Listing(NamedTuple):
    singles: dict[str, str]
    """The hash of each file that is stored by itself."""
    packs: dict[str, list[str]]
    """The paths in each pack, by its hash."""
    large: dict[str, tuple[str, int]]
    """The hash and size of each file that is stored only when first seen, or on request."""
    download_bytes: int
    stored_bytes: int


def write_packs(site: Path, inventory: Inventory, threads: Executor) -> Listing:
    """Packs all but start.js, which has yet to be given the version that these make."""
    files = {path: content for path, content in inventory.essential.items() if not folder_only(path)}
    # The runtime's parts are already gzipped, with their hashes in their names.
    parts = {path: path.split(".")[-2] for path in files if hosted_only(path)}
    alone = {path: Blob(content) for path, content in files.items() if _is_stored_alone(path, content)}
    rest = {path: content for path, content in files.items() if path not in parts and path not in alone}
    pages = {path: content for path, content in rest.items() if path.endswith(".html")}
    others = {path: content for path, content in rest.items() if path not in pages}
    groups = [*_divided(pages), *_divided(others)]
    packs = list(threads.map(lambda group: Blob(pack(group)), groups))

    distinct = {blob.hash: blob for blob in (*packs, *(alone[path] for path in alone if path != START))}
    written = sum(threads.map(lambda blob: write_pack(site, blob), distinct.values()))
    hashes = threads.map(lambda path: _hash_of_file(site / path), inventory.large)
    return Listing(
        singles=parts | {path: blob.hash for path, blob in alone.items()},
        packs={blob.hash: list(group) for blob, group in zip(packs, groups, strict=True)},
        large={path: (digest, size) for (path, size), digest in zip(inventory.large.items(), hashes, strict=True)},
        download_bytes=written + sum(len(files[path]) for path in parts),
        stored_bytes=sum(_inflated_size(content) if path in parts else len(content) for path, content in files.items()),
    )


def write_pack(site: Path, blob: Blob) -> int:
    """Returns its size."""
    return (site / PACKS / f"{blob.hash}.bin").write_bytes(blob.gzipped())


def _is_stored_alone(path: str, content: bytes) -> bool:
    """What pages need as they open is handed over as it is stored, so that a script keeps its compiled code."""
    if hosted_only(path) or path.endswith(".html"):
        return False
    if path.startswith("assets/search/"):
        return len(content) > _PACK_BYTES / 2
    return path.endswith((".css", ".js", ".woff2"))


def _divided(files: Files) -> list[Files]:
    """A file's path decides its pack, so that adding a page moves no other until the site doubles in size."""
    total, count = sum(map(len, files.values())), 1
    while count * _PACK_BYTES < total and count < _MOST_PACKS:
        count *= 2
    groups: list[Files] = [{} for _ in range(count)]
    for path, content in files.items():
        groups[zlib.crc32(path.encode()) % count][path] = content
    return [group for group in groups if group]


def _inflated_size(gzipped: bytes) -> int:
    return int.from_bytes(gzipped[-4:], "little")


def _hash_of_file(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()[:HASH_LENGTH]
