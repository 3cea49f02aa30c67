"""The hosted site as an app: its manifest, and the service worker with the list of files that it keeps."""

import json
from mimetypes import MimeTypes
from pathlib import Path

from macros.publish.blobs import Blob
from macros.publish.cache import fingerprint
from macros.publish.offline.archive import Zip
from macros.publish.offline.inventory import APP, WORKER
from macros.publish.offline.packs import Listing, write_pack
from macros.publish.runtime.parts import START, hosted_only
from macros.publish.scripts import WEB, bundle

_COLOUR = "#252c3f"
_ICONS = (("icon-192.png", 192, "any"), ("icon-512.png", 512, "any"), ("maskable-512.png", 512, "maskable"))
# Python's own table, and not this machine's. Its older versions lack some that browsers insist on.
_TYPES = MimeTypes().types_map[True] | {
    ".flac": "audio/flac",
    ".m4a": "audio/mp4",
    ".ogg": "audio/ogg",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
# Tells the worker that a part of the runtime comes inflated. See macros/web/inflate.js.
_INFLATED = "application/wasm"
# A browser also keeps a copy of Python's memory, of about this size. See macros/web/runtime/snapshot.js.
_SNAPSHOT_BYTES = 7_000_000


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


def write_worker(site: Path, listing: Listing, zipped: Zip) -> None:
    """Writes the service worker with its list of files, and tells every page its version and the site's size."""
    code = bundle("offline/worker.js")
    version = fingerprint(code, json.dumps([listing, zipped]))[:16]
    sizes = {
        "download": listing.download_bytes,
        "stored": listing.stored_bytes + _SNAPSHOT_BYTES,
        "largeCount": len(listing.large),
        "large": sum(size for _, size in listing.large.values()),
        "zip": zipped.size,
        "zipIsWhole": zipped.is_whole,
    }
    # Every page runs this script first, and so knows which version it belongs to.
    stamp = f"globalThis.tablesideOffline={json.dumps({'version': version, 'sizes': sizes})};"
    start = Blob((site / START).read_bytes() + stamp.encode())
    (site / START).write_bytes(start.content)
    write_pack(site, start)

    singles = listing.singles | {START: start.hash}
    endings = {path.rpartition(".")[2].lower() for paths in (listing.large, *listing.packs.values()) for path in paths}
    build = {
        "version": version,
        "files": {path: [digest, _type_of(path)] for path, digest in singles.items()},
        "packs": listing.packs,
        "large": {path: digest for path, (digest, _) in listing.large.items()},
        "types": {ending: _TYPES[f".{ending}"] for ending in sorted(endings) if f".{ending}" in _TYPES},
    }
    (site / WORKER).write_bytes(b"const BUILD=%b;%b" % (json.dumps(build, separators=(",", ":")).encode(), code))


def write_retiring_worker(site: Path) -> None:
    """No page registers this. It replaces the worker of a built site that was once shown at the same address."""
    (site / WORKER).write_bytes((WEB / "offline/retiring.js").read_bytes())


def _type_of(path: str) -> str:
    return _INFLATED if hosted_only(path) else _TYPES.get(Path(path).suffix.lower(), "")
