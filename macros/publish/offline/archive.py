"""The site as a zip, to be opened from a folder."""

import re
import shutil
import zlib
from collections.abc import Iterable, Mapping
from io import BytesIO
from pathlib import Path
from stat import S_IFREG
from typing import NamedTuple
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from markdown.extensions.toc import slugify

from macros.errors import BuildError, short_path
from macros.publish.cache import cached, fingerprint
from macros.publish.offline.inventory import APP, ZIP, Inventory, site_paths
from macros.publish.runtime.parts import folder_only, hosted_only

_HOSTED_MARKUP = re.compile(rb"<!--hosted-->.*?<!--/hosted-->", re.DOTALL)
_FOLDER_MARKUP = re.compile(rb"<!--folder:(.*?)-->", re.DOTALL)
_DATE = (2020, 1, 1, 12, 0, 0)
_UNIX = 3
_LARGE = 100_000
_QUICK, _THOROUGH = 3, 9
_ALREADY_COMPRESSED = (".avif", ".gif", ".jpeg", ".jpg", ".mp3", ".mp4", ".ogg", ".png", ".webp", ".woff2", ".zip")
# With more, the site's own zip would pass the 25 MiB that some hosts allow a file.
_MOST_LARGE_BYTES = 12_000_000


class Zip(NamedTuple):
    size: int
    is_whole: bool
    """Whether it has the large pictures and downloads too."""


def folder_name(title: str) -> str:
    """Safe on any system. The ending also keeps it from being a name that Windows reserves."""
    return f"{slugify(title, '-')[:40].strip('-') or 'tableside'}-offline"


def write_zip(site: Path, inventory: Inventory, title: str) -> Zip:
    """Writes the zip that the site offers. `save_zip` adds any large files that it has no room for."""
    is_whole = sum(inventory.large.values()) <= _MOST_LARGE_BYTES
    large = {path: (site / path).read_bytes() for path in inventory.large if is_whole}
    return Zip((site / ZIP).write_bytes(packed(inventory.essential | large, title)), is_whole)


def packed(files: Mapping[str, bytes], title: str) -> bytes:
    """A zip of these files. The runtime's large parts seldom change, so they are compressed once."""
    folder = folder_name(title)
    wanted = {path: content for path, content in files.items() if _belongs_in_folder(path)}
    lasting = {path: content for path, content in wanted.items() if folder_only(path) and len(content) > _LARGE}
    rest = {path: _for_folder(path, content) for path, content in wanted.items() if path not in lasting}

    def extended(start: bytes, added: Mapping[str, bytes], level: int) -> bytes:
        buffer = BytesIO(start)
        with ZipFile(buffer, "a") as archive:
            _add(archive, folder, added.items(), level)
        return buffer.getvalue()

    # The parts' names hold their hashes.
    key = fingerprint(Path(__file__).read_bytes(), zlib.ZLIB_RUNTIME_VERSION, folder, *lasting)
    return extended(cached(key, lambda: extended(b"", lasting, _THOROUGH)), rest, _QUICK)


def _belongs_in_folder(path: str) -> bool:
    return not (hosted_only(path) or path.startswith(f"{APP}/") or path == "404.html")


def _for_folder(path: str, content: bytes) -> bytes:
    """The theme marks what is only for a host, and what is only for a folder."""
    return _FOLDER_MARKUP.sub(rb"\1", _HOSTED_MARKUP.sub(b"", content)) if path.endswith(".html") else content


def _add(archive: ZipFile, folder: str, files: Iterable[tuple[str, bytes]], level: int) -> None:
    for path, content in files:
        entry = ZipInfo(f"{folder}/{path}", _DATE)
        entry.create_system, entry.external_attr = _UNIX, (S_IFREG | 0o644) << 16
        method = ZIP_STORED if path.lower().endswith(_ALREADY_COMPRESSED) else ZIP_DEFLATED
        archive.writestr(entry, content, method, level)
    archive.comment = _seal(archive)


def _seal(archive: ZipFile) -> bytes:
    """It stops matching if somebody adds or edits a file, whose work must then not be replaced."""
    contents = fingerprint(*(f"{entry.filename} {entry.CRC}" for entry in archive.infolist()))
    return f"Unzip all of this, then open index.html. Made by Tableside: {contents}".encode()


def check_destination(file: Path) -> None:
    """Refuses a file that the zip must not replace."""
    if file.is_dir():
        raise BuildError(f"{short_path(file)}: this is a folder. Name a file, such as {file / 'rules.zip'}.")
    if file.exists() and not _is_replaceable(file):
        raise BuildError(
            f"{short_path(file)}: this is not a zip as Tableside made it, and will not be replaced. "
            "Choose another name, or delete it first."
        )


def _is_replaceable(file: Path) -> bool:
    if not file.is_file():
        return False
    try:
        with ZipFile(file) as archive:
            return archive.comment == _seal(archive)
    except BadZipFile:
        return file.stat().st_size == 0


def save_zip(site: Path, file: Path) -> None:
    """Copies the built site's zip to `file`, with every large file too. A failure leaves `file` as it was."""
    check_destination(file)
    target = file.resolve()
    draft = target.with_name(f".tableside-{uuid4().hex}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            shutil.copyfile(site / ZIP, draft)
            _add_missing(draft, site)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BuildError(f"{short_path(file)}: cannot write the zip: {error.strerror}") from error


def _add_missing(file: Path, site: Path) -> None:
    with ZipFile(file, "a") as archive:
        names = set(archive.namelist())
        folder = min(names).partition("/")[0]
        wanted = sorted(filter(_belongs_in_folder, site_paths(site)))
        if missing := [path for path in wanted if f"{folder}/{path}" not in names]:
            _add(archive, folder, ((path, (site / path).read_bytes()) for path in missing), _QUICK)
