"""Finds what a link means, as GitHub, Obsidian and Jekyll would."""

import hashlib
import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from urllib.parse import unquote

from calculators.core.errors import suggest
from macros.pages.source import Source, texts_of

_PAGE_ENDING = re.compile(r"\.(?:md|mdx|markdown|mdown|mkdn?|html?)$")
_FRONT_PAGES = ("index", "_index", "readme")
_NAMING_KEYS = ("aliases", "alias", "permalink", "redirect_from", "slug", "id")
# Docusaurus orders files by a number ahead of their names, and leaves it out of their addresses.
_ORDERING_NUMBER = re.compile(r"(?<![^/])\d+[-_.]+(?=[^\W\d])")
_PICTURE = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif)$", re.IGNORECASE)
_MOST_TO_SUGGEST_FROM = 300


class SiteIndex:
    """The pages and other files that links can lead to. Nothing else is ever reached."""

    def __init__(self, sources: Iterable[Source], files: Iterable[str] = ()) -> None:
        self.pages = {source.address: source for source in sources}
        self._exact = {file: file for file in files} | {address: address for address in self.pages}
        self._exact |= {source.path: address for address, source in self.pages.items()}

    @cached_property
    def fingerprint(self) -> str:
        """Differs when any link could resolve differently."""
        facts = [(each.path, each.title, each.leads, *map(each.meta.get, _NAMING_KEYS)) for each in self.pages.values()]
        return hashlib.sha256(ascii((sorted(self._exact.items()), facts)).encode()).hexdigest()

    def __contains__(self, address: str) -> bool:
        return self._exact.get(address) == address

    def has_path(self, path: str) -> bool:
        return path in self._exact

    def resolve(self, written: str, from_path: str = "") -> str | None:
        """The address of the page or file that is meant by `written`, which has no #anchor, on that page."""
        # A tilde is how VuePress marks a file to publish.
        written = unquote(written).strip().replace("\\", "/").removeprefix("~")
        places = list(_places(written, from_path))
        for place in places:
            if found := self._exact.get(place) or self._loose.get(_key(place)):
                return found
        # A picture may be kept above the pages' folder, and is then known by its name.
        return self._by_name(written, from_path) if places or _PICTURE.search(written) else None

    def hint(self, written: str) -> str:
        """A sentence that offers the page with the nearest name."""
        name = _key(unquote(written).rstrip("/")).rpartition("/")[2]
        if moved := self._named.get(name):
            source = self.pages.get(self._loose[moved[0]])
            return f"Did you mean “{source.path}”?" if source else ""
        alike = [each for each in self._named if each[:2] == name[:2]]
        return suggest(name, alike[:_MOST_TO_SUGGEST_FROM])

    def pages_under(self, folder: str) -> list[Source]:
        return self._under.get(folder.strip("/"), [])

    @cached_property
    def _under(self) -> dict[str, list[Source]]:
        under = defaultdict(list)
        for source in self.pages.values():
            folder = source.path
            while folder:
                folder = posixpath.dirname(folder)
                under[folder].append(source)
        return under

    @cached_property
    def _loose(self) -> dict[str, str]:
        """Addresses by every whole path that means them. Of two that claim one, the later here wins."""
        loose = {}
        for address, source in self.pages.items():
            unnumbered = _ORDERING_NUMBER.sub("", _key(source.path))
            loose[unnumbered] = address
            for given in (*texts_of(source.meta.get("id")), *texts_of(source.meta.get("slug"))):
                loose[_key(posixpath.join(posixpath.dirname(unnumbered), given).strip("/"))] = address
        for address, source in self.pages.items():
            for given in (*texts_of(source.meta.get("redirect_from")), *texts_of(source.meta.get("permalink"))):
                loose[_key(given.strip("/"))] = address
        for address, source in self.pages.items():
            folder, _, name = _key(source.path).rpartition("/")
            if name in _FRONT_PAGES:
                loose[folder] = address
        loose |= {_key(source.leads): address for address, source in self.pages.items() if source.leads is not None}
        return loose | {_key(path): address for path, address in self._exact.items()}

    @cached_property
    def _named(self) -> dict[str, list[str]]:
        named = defaultdict(list)
        for key in self._loose:
            named[key.rpartition("/")[2]].append(key)
        return named

    @cached_property
    def _aliases(self) -> dict[str, str]:
        titles = {_key(source.title): address for address, source in self.pages.items() if source.title}
        return titles | {
            _key(alias.strip("/")): address
            for address, source in self.pages.items()
            for alias in texts_of(source.meta.get("aliases") or source.meta.get("alias"))
        }

    def _by_name(self, written: str, from_path: str) -> str | None:
        """The nearest path that ends as written; or one written with the folder that a host served it from."""
        wanted = _key(re.sub(r"^(?:\.{0,2}/)+", "", written).rstrip("/"))
        here = _key(from_path).split("/")
        matches = [key for key in self._named.get(wanted.rpartition("/")[2], ()) if f"/{key}".endswith(f"/{wanted}")]
        if matches:
            return self._loose[min(matches, key=lambda key: (-_shared(key.split("/"), here), key.count("/"), key))]
        within_host = self._loose.get(wanted.partition("/")[2]) if written.startswith("/") and "/" in wanted else None
        return self._aliases.get(wanted) or within_host


def _places(written: str, from_path: str) -> Iterator[str]:
    """The paths inside the site that a link can mean, the likeliest first."""
    # The last is for Jekyll, which serves each page as a folder.
    bases = [""] if written.startswith("/") else [posixpath.dirname(from_path), "", from_path.rpartition(".")[0]]
    for base in bases[:2] if written.endswith(".md") else bases:
        place = posixpath.normpath(posixpath.join(base, written.lstrip("/")))
        if place.partition("/")[0] != "..":
            yield "" if place == "." else place


def _key(path: str) -> str:
    """The same for paths that differ by letter case, a page's ending, or spaces for hyphens."""
    key = _PAGE_ENDING.sub("", unicodedata.normalize("NFC", path).casefold()).replace(" ", "-")
    # Hosts refuse hidden folders, so GitBook's is published without its dot.
    return key.replace(".gitbook/", "gitbook/")


def _shared(first: list[str], second: list[str]) -> int:
    return len(posixpath.commonprefix([first, second]))
