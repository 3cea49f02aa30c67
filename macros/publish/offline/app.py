"""The hosted site as an app: its manifest, and the service worker with the list of files that it keeps."""

import hashlib
import json
from collections.abc import Mapping
from mimetypes import MimeTypes
from pathlib import Path

from macros.publish.cache import fingerprint
from macros.publish.runtime.parts import RUNTIME, folder_only, hosted_only
from macros.publish.scripts import bundle

APP = "assets/app"
COPIES = "assets/copies"
# A service worker can answer only for its own folder and those below.
WORKER = "service-worker.js"

_START = f"{RUNTIME}/start.js"
_COLOUR = "#33415c"
_ICONS = (("icon-192.png", 192, "any"), ("icon-512.png", 512, "any"), ("maskable-512.png", 512, "maskable"))
_LARGEST_COPY = 1_000_000


def write_manifest(site: Path, title: str) -> None:
    # No `id`: it is relative to the origin, so two sites on one host would install as the same app.
    manifest = {
        "name": title,
        "short_name": title,
        "start_url": "../../index.html",
        "scope": "../../",
        "display": "standalone",
        "theme_color": _COLOUR,
        "background_color": _COLOUR,
        "icons": [
            {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for name, size, purpose in _ICONS
        ],
    }
    (site / APP / "manifest.json").write_bytes(json.dumps(manifest, indent=2).encode())


def write_worker(site: Path, files: Mapping[str, bytes]) -> None:
    """Small files are also copied as plain text, named by their hashes.

    The worker turns to a copy when a file arrives changed. No cache holds an older one, and no host rewrites it.
    """
    kept = {path: content for path, content in files.items() if not folder_only(path)}
    hashes = {path: _hash(content) for path, content in kept.items()}
    code = bundle("offline/worker.js")
    version = fingerprint(code, json.dumps(hashes))[:16]

    # Every page runs this script first, and so knows which version it belongs to.
    kept[_START] += b'globalThis.tablesideVersion="%b";' % version.encode()
    hashes[_START] = _hash(kept[_START])
    (site / _START).write_bytes(kept[_START])

    (site / COPIES).mkdir()
    types = MimeTypes()  # Python's own table, and not this machine's.
    listed = {}
    for path, content in kept.items():
        has_copy = len(content) <= _LARGEST_COPY and not hosted_only(path)
        if has_copy:
            # A zero byte first keeps Git from changing its line endings on the way to a host.
            (site / COPIES / f"{hashes[path]}.txt").write_bytes(b"\0" + content)
        listed[path] = [hashes[path], types.types_map[True].get(Path(path).suffix.lower(), ""), int(has_copy)]
    build = json.dumps({"version": version, "files": listed}, separators=(",", ":"))
    (site / WORKER).write_bytes(b"const BUILD=%b;%b" % (build.encode(), code))


def write_retiring_worker(site: Path) -> None:
    """No page registers this. It replaces the worker of a built site that was once shown at the same address."""
    (site / WORKER).write_bytes((Path(__file__).parents[2] / "web/offline/retiring.js").read_bytes())


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
