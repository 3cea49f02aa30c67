"""Which page leads each folder, and the address at which each page is published."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from posixpath import basename, commonpath, dirname, join, splitext

from macros.pages.source import Source

HOME = "index.html"
_INDEX_NAMES = ("index", "_index", "readme")


def stem_of(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[0]


def words_of(name: str) -> str:
    """A file's or folder's name as a title. A number that only sets the order is dropped."""
    words = re.sub(r"^(0\d+|\d+(?=[._]))[-_. ]+(?=[^\W\d])", "", name)
    words = re.sub("_+" if " " in words else "[-_]+", " ", words).strip("# ") or name
    return words[:1].upper() + words[1:]


def title_of(page: Source) -> str:
    """Its own title, or else its file's name; an index has its folder's."""
    is_index = stem_of(page.path).lower() in _INDEX_NAMES and "/" in page.path
    return page.title or words_of(basename(dirname(page.path)) if is_index else stem_of(page.path))


def folders_of(paths: Iterable[str]) -> list[str]:
    """Every folder that holds one of these paths, at any depth."""
    folders: dict[str, None] = {}
    for path in paths:
        while (path := dirname(path)) and path not in folders:
            folders[path] = None
    return sorted(folders)


def leaders(paths: Collection[str]) -> dict[str, str]:
    """The path of the front page of each folder that has one. `Hacks.md` leads `Hacks/`, from inside or beside it."""
    by_name = {_loosely(splitext(path)[0]): path for path in paths}
    found: dict[str, str] = {}
    taken = set()
    for folder in folders_of(paths):
        names = (f"{folder}/index", f"{folder}/_index", folder, f"{folder}/{basename(folder)}", f"{folder}/readme")
        candidates = (by_name.get(_loosely(name)) for name in names)
        if leader := next((path for path in candidates if path and path not in taken), None):
            found[folder] = leader
            taken.add(leader)
    return found


def _loosely(name: str) -> str:
    return re.sub("[- ]+", " ", name.casefold())


def home_of_book(pages: Mapping[str, Source]) -> str | None:
    """The path of the page that opens a book, as its own tools would choose it."""
    at_top = {stem_of(path).lower(): path for path in pages if "/" not in path}

    def candidates() -> Iterator[str | None]:
        yield from (at_top.get(name) for name in ("index", "_index"))
        yield from (path for path, page in pages.items() if _claims_home(page))
        yield from (at_top.get(name) for name in ("home", "readme"))
        if len(pages) == 1:
            yield from pages
        if not at_top and pages:
            yield leaders(pages).get(commonpath([dirname(path) for path in pages]))

    return next(filter(None, candidates()), None)


def _claims_home(page: Source) -> bool:
    """As Jekyll, Docusaurus and Obsidian's Digital Garden let a page do."""
    meta = page.meta
    return meta.get("permalink") in ("/", "/index.html") or meta.get("slug") == "/" or meta.get("dg-home") is True


def addresses(paths: Iterable[str], taken: Iterable[str]) -> dict[str, str]:
    """Where each page goes. A README is its folder's index.html only where no other page is.

    A page whose address is `taken`, in any letter case, gets a number after its name.
    """
    used = {address.casefold() for address in taken}
    found = {}
    for path in sorted(paths, key=lambda path: stem_of(path).lower() == "readme"):
        # Netlify refuses a whole site that has one of these marks in a file's name.
        folder, name = re.sub("[#?]", "_", dirname(path)), re.sub("[#?]", "", stem_of(path)).strip() or "page"
        plain, index = join(folder, name), join(folder, "index")
        wanted = index if stem_of(path).lower() in _INDEX_NAMES and f"{index}.html".casefold() not in used else plain
        address, number = f"{wanted}.html", 1
        while address.casefold() in used:
            number += 1
            address = f"{wanted}-{number}.html"
        used.add(address.casefold())
        found[path] = address
    return found
