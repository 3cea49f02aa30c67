"""Writes the browser's Python into the site. docs/guide/runtime.md explains the parts."""

import json
import shutil
from base64 import b64encode
from pathlib import Path

from calculators.core.library import Library
from macros.publish.cache import cached, fingerprint
from macros.publish.licences import licences
from macros.publish.runtime.engine import Engine, engine, toolchain
from macros.publish.runtime.library import gzipped, library_archives
from macros.publish.scripts import bundle

RUNTIME = "assets/runtime"
_HOSTED = f"{RUNTIME}/hosted"
_FOLDER = f"{RUNTIME}/folder"


def publish_runtime(site: Path, library: Library) -> None:
    """Each part is written twice: to be fetched from a host, and as a script, all that a folder can load.

    Parts are gzipped here, so that neither a host's compression nor its types matter.
    """
    parts = {
        **{part: _engine_part(part) for part in Engine._fields},
        **library_archives(library),
        "rules": gzipped(json.dumps(library.export(), separators=(",", ":")).encode()),
    }
    names = {part: f"{part}.{fingerprint(content)[:12]}" for part, content in parts.items()}

    shutil.rmtree(site / RUNTIME, ignore_errors=True)
    for folder in (_HOSTED, _FOLDER):
        (site / folder).mkdir(parents=True, exist_ok=True)
    for part, content in parts.items():
        (site / _HOSTED / f"{names[part]}.bin").write_bytes(content)
        (site / _FOLDER / f"{names[part]}.js").write_bytes(b'document.currentScript.payload="%b";' % b64encode(content))

    worker = bundle("runtime/worker.js")
    # A snapshot holds nothing of the rules or of an author's games, so it outlives edits to them.
    snapshot = fingerprint(worker, *(names[part] for part in (*Engine._fields, "stdlib", "calculators")))
    build = json.dumps({"parts": names, "worker": worker.decode(), "snapshot": snapshot})
    start = b"{const BUILD=%b;%b}" % (build.encode(), bundle("runtime/start.js"))
    (site / RUNTIME / "start.js").write_bytes(start)
    (site / RUNTIME / "licences.txt").write_bytes(licences())


def hosted_only(path: str) -> bool:
    """Whether a site opened from a folder can do without this file, given relative to the site."""
    return path.startswith(f"{_HOSTED}/")


def folder_only(path: str) -> bool:
    """Whether a hosted site's visitor never needs this file, given relative to the site."""
    return path.startswith(f"{_FOLDER}/")


def _engine_part(part: str) -> bytes:
    return cached(fingerprint(part, toolchain()), lambda: gzipped(getattr(engine(), part)))
