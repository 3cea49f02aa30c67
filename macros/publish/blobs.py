"""Bytes that travel gzipped and named by their hash, so that a host's compression, types and caching do not matter."""

import gzip
import hashlib

from macros.publish.cache import cached, fingerprint

HASH_LENGTH = 32
# Below this, compressing is quicker than a look in the cache.
_WORTH_CACHING = 20_000


def hash_of(content: bytes) -> str:
    """As `hashOf` in macros/web/offline/store.js works it out."""
    return hashlib.sha256(content).hexdigest()[:HASH_LENGTH]


class Blob:
    def __init__(self, content: bytes) -> None:
        self.content, self.hash = content, hash_of(content)

    def gzipped(self, level: int = 6) -> bytes:
        def compress() -> bytes:
            # The header's tenth byte names the operating system, on some versions of Python.
            packed = gzip.compress(self.content, level, mtime=0)
            return packed[:9] + b"\xff" + packed[10:]

        if len(self.content) < _WORTH_CACHING:
            return compress()
        return cached(fingerprint("gzip", str(level), self.hash), compress)
