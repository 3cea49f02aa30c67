"""Writes the browser's Python into the site. docs/guide/runtime.md explains the parts."""

import json
import shutil
from base64 import b64encode
from pathlib import Path

from calculators.core.library import Library
from macros.publish.blobs import Blob
from macros.publish.cache import cached, fingerprint, fingerprint_files
from macros.publish.licences import licences
from macros.publish.runtime.archive import Files, pack, unpack
from macros.publish.runtime.bytecode import compiler
from macros.publish.runtime.code import code_parts
from macros.publish.runtime.engine import engine, toolchain
from macros.publish.runtime.modules import sources_fingerprint
from macros.publish.scripts import bundle

RUNTIME = "assets/runtime"
START = f"{RUNTIME}/start.js"
_HOSTED = f"{RUNTIME}/hosted"
_FOLDER = f"{RUNTIME}/folder"
# A snapshot holds nothing of the rules or of any game, so it outlives edits to them.
_IN_SNAPSHOT = ("wasm", "emscripten", "stdlib", "core")


def publish_runtime(site: Path, library: Library) -> None:
    """Writes each part twice: to be fetched from a host, and as a script, which is all that a folder can load."""
    rules = json.dumps(library.export(), separators=(",", ":")).encode()
    here = Path(__file__).parent
    publisher = fingerprint_files(here, here.glob("*.py"))
    key = fingerprint("code", toolchain(), compiler(), publisher, sources_fingerprint(library), rules)
    files = {
        **unpack(cached(fingerprint("engine parts", toolchain()), lambda: pack(_named(engine()._asdict())))),
        **unpack(cached(key, lambda: pack(_named(code_parts(library) | {"rules": rules})))),
    }

    shutil.rmtree(site / RUNTIME, ignore_errors=True)
    for folder in (_HOSTED, _FOLDER):
        (site / folder).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (site / _HOSTED / f"{name}.bin").write_bytes(content)
        (site / _FOLDER / f"{name}.js").write_bytes(b'document.currentScript.payload="%b";' % b64encode(content))

    names = {name.rpartition(".")[0]: name for name in files}
    worker = bundle("runtime/worker.js")
    snapshot = fingerprint(worker, *(names[part] for part in _IN_SNAPSHOT))
    build = json.dumps({"parts": names, "worker": worker.decode(), "snapshot": snapshot})
    (site / START).write_bytes(b"{const RUNTIME=%b;%b}" % (build.encode(), bundle("runtime/start.js")))
    (site / RUNTIME / "licences.txt").write_bytes(licences())


def _named(parts: Files) -> Files:
    """Each part gzipped, under its name and its hash."""
    blobs = {part: Blob(content) for part, content in parts.items()}
    return {f"{part}.{blob.hash}": blob.gzipped(level=9) for part, blob in blobs.items()}


def hosted_only(path: str) -> bool:
    """Whether a site opened from a folder can do without this file, given relative to the site."""
    return path.startswith(f"{_HOSTED}/")


def folder_only(path: str) -> bool:
    """Whether a hosted site's visitor never needs this file, given relative to the site."""
    return path.startswith(f"{_FOLDER}/")
