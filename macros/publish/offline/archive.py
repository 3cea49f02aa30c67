"""The site as a zip, to be opened from a folder."""

import re
import shutil
import zlib
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from stat import S_IFREG
from uuid import uuid4
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from markdown.extensions.toc import slugify

from macros.errors import BuildError, short_path
from macros.publish.cache import cached, fingerprint
from macros.publish.offline.app import APP
from macros.publish.runtime.parts import folder_only, hosted_only

ZIP = "assets/site.zip"

_HOSTED_MARKUP = re.compile(rb"<!--hosted-->.*?<!--/hosted-->", re.DOTALL)
_FOLDER_MARKUP = re.compile(rb"<!--folder:(.*?)-->", re.DOTALL)
_DATE = (2020, 1, 1, 12, 0, 0)
_UNIX = 3
_LARGE = 100_000
_QUICK, _THOROUGH = 3, 9


def folder_name(title: str) -> str:
    """Safe on any system. The ending also keeps it from being a name that Windows reserves."""
    return f"{slugify(title, '-')[:40].strip('-') or 'tableside'}-offline"


def packed(files: Mapping[str, bytes], title: str) -> bytes:
    """The runtime's large parts seldom change, so they are packed once, and each build adds the rest."""
    folder = folder_name(title)
    wanted = {path: files[path] for path in files if not hosted_only(path) and not path.startswith(f"{APP}/")}
    lasting = {path: content for path, content in wanted.items() if folder_only(path) and len(content) > _LARGE}
    rest = {path: _for_folder(path, content) for path, content in wanted.items() if path not in lasting}
    # The parts' names hold their hashes.
    key = fingerprint(Path(__file__).read_bytes(), zlib.ZLIB_RUNTIME_VERSION, folder, *lasting)
    return _extended(cached(key, lambda: _extended(b"", folder, lasting, _THOROUGH)), folder, rest, _QUICK)


def _for_folder(path: str, content: bytes) -> bytes:
    """The theme marks what is only for a host, and what is only for a folder."""
    return _FOLDER_MARKUP.sub(rb"\1", _HOSTED_MARKUP.sub(b"", content)) if path.endswith(".html") else content


def _extended(start: bytes, folder: str, files: Mapping[str, bytes], level: int) -> bytes:
    buffer = BytesIO(start)
    with ZipFile(buffer, "a") as archive:
        for path, content in files.items():
            entry = ZipInfo(f"{folder}/{path}", _DATE)
            entry.create_system, entry.external_attr = _UNIX, (S_IFREG | 0o644) << 16
            archive.writestr(entry, content, ZIP_DEFLATED, level)
        archive.comment = _seal(archive)
    return buffer.getvalue()


def _seal(archive: ZipFile) -> bytes:
    """It stops matching if somebody adds or edits a file, whose work must then not be replaced."""
    contents = fingerprint(*(f"{entry.filename} {entry.CRC}" for entry in archive.infolist()))
    return f"Unzip all of this, then open index.html. Made by Tableside: {contents}".encode()


def check_destination(file: Path, project_root: Path) -> None:
    if any(file.resolve().is_relative_to(project_root.resolve() / name) for name in ("docs", "games")):
        raise BuildError(f"{short_path(file)}: the next build would pack this zip too. Put it outside the sources.")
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


def save_zip(site: Path, file: Path, project_root: Path) -> None:
    """Copies the built site's zip to `file`, whole or not at all."""
    check_destination(file, project_root)
    target = file.resolve()
    draft = target.with_name(f".tableside-{uuid4().hex}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            shutil.copyfile(site / ZIP, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BuildError(f"{short_path(file)}: cannot write the zip: {error.strerror}") from error
