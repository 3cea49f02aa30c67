"""The site's menu as a plain tree, and each page's place in it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote


class Entry(NamedTuple):
    """One line of the menu. A section's own page is its `address`, and is not repeated among its children.

    `address` is a URL from the top of the site. It may have an anchor, lead to another site, or be empty.
    """

    title: str
    address: str = ""
    children: tuple["Entry", ...] = ()

    @property
    def first_address(self) -> str:
        """Its own address, or else the first one under it."""
        return self.address or next(filter(None, (child.first_address for child in self.children)), "")

    @property
    def link(self) -> "Entry":
        """The entry as a bare link, without what is under it."""
        return Entry(self.title, self.first_address)

    @property
    def is_page(self) -> bool:
        """Whether it leads to a whole page of this site. A quoted path has neither of these marks."""
        return bool(self.address) and ":" not in self.address and "#" not in self.address


class Place(NamedTuple):
    """The links around a page. `trail` runs from its tab down to its parent."""

    trail: tuple[Entry, ...] = ()
    children: tuple[Entry, ...] = ()
    previous_page: Entry | None = None
    next_page: Entry | None = None


def url_of(address: str, anchor: str = "") -> str:
    """A file's address in the site, as it is written in a link."""
    return quote(address) + (f"#{quote(anchor)}" if anchor else "")


def places(menu: Sequence[Entry]) -> dict[str, Place]:
    """By unquoted address. A page that is listed twice belongs where it comes first."""
    first: dict[str, tuple[Entry, tuple[Entry, ...]]] = {}
    for entry, trail in walk(menu):
        if entry.is_page:
            first.setdefault(unquote(entry.address), (entry, trail))
    in_order = [None, *(entry.link for entry, _ in first.values()), None]
    return {
        address: Place(trail, tuple(child.link for child in entry.children), in_order[number], in_order[number + 2])
        for number, (address, (entry, trail)) in enumerate(first.items())
    }


def walk(menu: Sequence[Entry], trail: tuple[Entry, ...] = ()) -> Iterator[tuple[Entry, tuple[Entry, ...]]]:
    """Every entry in reading order, with links to the entries above it."""
    for entry in menu:
        yield entry, trail
        if entry.children:
            yield from walk(entry.children, (*trail, entry.link))
