"""Fills the page of a section that has nothing but a heading, with links to what the menu has under it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from macros.pages.playable.folders import LARGE_FOLDER
from macros.pages.prose import as_markdown
from macros.pages.source import Source
from macros.publish.menu import Entry, places
from macros.publish.sources.front_pages import HOME
from macros.publish.sources.redirects import is_elsewhere

_ONLY_A_HEADING = re.compile(r"\s*(?:#.*)?\s*")


def with_their_contents(pages: Mapping[str, Source], menu: Sequence[Entry], tabs: Sequence[Entry]) -> Iterator[Source]:
    """Each such page, with its list. The home page lists `tabs`. A large folder is left to its filtering index."""
    place_of = places(menu)
    for page in pages.values():
        if not _ONLY_A_HEADING.fullmatch(page.body) or page.address not in place_of:
            continue
        entries = (
            [tab for tab in tabs if tab.address != HOME] if page.address == HOME else place_of[page.address].children
        )
        has_index = page.leads and sum(entry.is_page for entry in entries) >= LARGE_FOLDER
        if entries and not has_index:
            yield replace(page, body="\n".join([page.body, "", *map(_list_item, entries), ""]))


def _list_item(entry: Entry) -> str:
    address = entry.first_address
    target = (
        re.sub(r"[\s()<>{}]", lambda mark: f"%{ord(mark[0]):02X}", address) if is_elsewhere(address) else f"/{address}"
    )
    return f"- [{as_markdown(entry.title)}]({target})"
