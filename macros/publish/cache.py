"""The per-user cache of downloads and of what was made from them. Any part of it may be deleted."""

import hashlib
import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path

from macros.errors import BuildError

_KEPT_SECONDS = 30 * 24 * 60 * 60
_CHECKSUM_SIZE = hashlib.sha256().digest_size


def cache_folder(name: str) -> Path:
    root = os.environ.get("TABLESIDE_CACHE") or user_cache_path("tableside", appauthor=False)
    folder = Path(root).absolute() / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from error
    return folder


def unwritable(folder: Path, error: OSError) -> BuildError:
    return BuildError(
        f"Cannot write to the cache, {folder}: {error.strerror}. Set TABLESIDE_CACHE to use another folder."
    )


def fingerprint(*inputs: str | bytes) -> str:
    digest = hashlib.sha256()
    for each in inputs:
        data = each.encode() if isinstance(each, str) else each
        digest.update(b"%d:" % len(data))
        digest.update(data)
    return digest.hexdigest()[:32]


def fingerprint_files(root: Path, files: Iterable[Path]) -> str:
    named = sorted((file.relative_to(root).as_posix(), file.read_bytes()) for file in files)
    return fingerprint(*(part for pair in named for part in pair))


def cached(key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` returns, remembered under `key`, a fingerprint of everything that it depends on."""
    content = recall(key)
    if content is None:
        remember(key, content := make())
    return content


def recall(key: str) -> bytes | None:
    """What was last remembered under `key`, unless it is gone or damaged."""
    entry = cache_folder("made") / key
    with suppress(OSError):
        stored = entry.read_bytes()
        checksum, content = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
        if hashlib.sha256(content).digest() == checksum:
            entry.touch()
            return content
    return None


def remember(key: str, content: bytes) -> None:
    """An entry carries its checksum and appears whole, so builds that race or are killed need no lock."""
    entry = cache_folder("made") / key
    draft = entry.with_name(f"{key}.{uuid4().hex}")
    # A full disk, or a reader that holds the entry open on Windows, costs only time at the next build.
    with suppress(OSError):
        draft.write_bytes(hashlib.sha256(content).digest() + content)
        draft.replace(entry)
        _forget_unused(entry.parent)


@cache
def _forget_unused(folder: Path) -> None:
    """Once in a process is enough."""
    for entry in folder.iterdir():
        if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
            entry.unlink()
