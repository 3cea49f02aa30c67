"""Turns a link as it is written into an address that works from any folder or host."""

import posixpath
import re
from html.parser import HTMLParser
from urllib.parse import quote, unquote, urlsplit

from macros.pages.page import AnchorLink, Page

_ELSEWHERE = re.compile(r"(?:https?:)?//|www\.|mailto:|tel:", re.IGNORECASE)
# Another program's, such as obsidian://, unless a browser would run it or read a file by it.
_OTHER_PROGRAM = re.compile(r"(?!javascript:|vbscript:|data:|blob:|file:)[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_PARTS = re.compile(r"(?P<path>[^?#]*)(?P<query>\?[^#]*)?(?:#(?P<anchor>.*))?", re.DOTALL)


def elsewhere(written: str) -> str | None:
    """The address, if this leads out of the site."""
    if not _ELSEWHERE.match(written) and not _OTHER_PROGRAM.match(written):
        return None
    if written.lower().startswith("www."):
        written = f"//{written}"
    return f"https:{written}" if written.startswith("//") else written


def local_href(page: Page, written: str) -> str | None:
    """The href for a link within the site, or None if it leads nowhere. Notes the file or anchor that it needs."""
    parts = _PARTS.fullmatch(written)
    assert parts
    path, query, anchor = parts["path"], parts["query"] or "", unquote(parts["anchor"] or "")
    if query.startswith("?id=") and not anchor and page.index.resolve(path or f"/{quote(page.path)}", page.path):
        # As docsify names a heading.
        query, anchor = "", unquote(query.removeprefix("?id="))
    # A page's name may end in a question mark.
    address = page.index.resolve(path + query, page.path) if query else None
    if address:
        query = ""
    elif not (address := page.index.resolve(path or f"/{quote(page.path)}", page.path)):
        return None
    href = _href(page, address) if address != page.address or not anchor else ""
    href += quote(query, safe="?&=%+,;:/") + (f"#{quote(anchor, safe=':/=&')}" if anchor else "")
    _note_link(page, href, address, anchor, written)
    return href


def _note_link(page: Page, href: str, address: str, anchor: str, written: str) -> None:
    if address not in page.index.pages:
        page.found.files.add(address)
    elif anchor:
        page.found.links.append(AnchorLink(href, address, anchor, written, page.place_of(written)))


def report_dead(page: Page, written: str, kind: str = "link") -> None:
    path = written.partition("#")[0]
    is_file = kind != "link" or re.search(r"\.(?!md$|html$)\w{2,4}$", path)
    problem = "leads to no file" if is_file else f"leads to no page. {page.index.hint(path)}"
    page.report(written, f"the {kind} “{written[:200]}” {problem}".rstrip(" ."))


def _href(page: Page, address: str) -> str:
    here, there = page.address.split("/")[:-1], address.split("/")
    shared = len(posixpath.commonprefix([here, there[:-1]]))
    return "../" * (len(here) - shared) + quote("/".join(there[shared:]))


class MacroHtml(HTMLParser):
    """Notes the ids and checks the links in HTML of our own making, whose addresses are already final."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name == "id" and value:
                self.page.found.ids.add(value)
            elif name in ("href", "src") and value and not (parts := urlsplit(value)).scheme:
                folder = posixpath.dirname(self.page.address)
                path = posixpath.normpath(posixpath.join(folder, unquote(parts.path)))
                address = path if parts.path else self.page.address
                if address in self.page.index:
                    _note_link(self.page, value, address, unquote(parts.fragment), value)
                else:
                    report_dead(self.page, value)
