"""Small pages that send a reader on: Jekyll's `redirect_to`, `redirect_from` and `permalink`."""

import html
import posixpath
import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from macros.pages.index import SiteIndex
from macros.pages.source import Source, texts_of
from macros.publish.menu import url_of
from macros.publish.sources.front_pages import folders_of, title_of

_ELSEWHERE = re.compile(r"https?://\S|mailto:\S", re.IGNORECASE)
# A path that stays in the site, is not hidden, and that every system can store.
_NAME = r'[^./\\<>:"|?*\x00-\x1f][^/\\<>:"|?*\x00-\x1f]{0,80}'
_STORABLE = re.compile(f"({_NAME}/){{0,10}}{_NAME}")
# The script carries the anchor over, which a refresh cannot.
_PAGE = """<!doctype html>
<html lang="{language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>{title}</title><meta name="robots" content="noindex"><meta http-equiv="refresh" content="0; url={url}">
<p><a href="{url}">{title}</a></p>
<script>const to=document.links[0];location.replace(to.href+(to.hash?"":location.hash))</script></html>
"""


def is_elsewhere(link: str) -> bool:
    return _ELSEWHERE.match(link) is not None


def redirect_target(page: Source) -> str:
    """Its `redirect_to` as written, or nothing."""
    return next(iter(texts_of(page.meta.get("redirect_to"))), "")


class Redirects:
    """`forwarded` has the paths of the pages that are nothing but a redirect."""

    def __init__(self, pages: Iterable[Source], index: SiteIndex, language: str) -> None:
        self._pages, self._language = list(pages), language
        self.forwarded: dict[str, str] = {}
        self.files: set[str] = set()
        self.problems: list[str] = []
        addresses = {page.address for page in self._pages}
        for page in self._pages:
            target = redirect_target(page)
            written, _, anchor = target.partition("#")
            if is_elsewhere(target):
                self.forwarded[page.path] = target
            elif written and (address := index.resolve(written, page.path)) and address != page.address:
                self.forwarded[page.path] = _relative(url_of(address, unquote(anchor)), page.address)
                self.files |= {address} - addresses
            elif target:
                self.problems.append(f"{page.name}: redirect_to “{target}” leads to no other page.")

    def documents(self, taken: Iterable[str]) -> dict[str, bytes]:
        """Each redirect by its address. An old address that is `taken`, in any letter case, is passed over."""
        files = [*taken, *(page.address for page in self._pages)]
        spellings = {path.casefold(): path for path in (*(f"{each}/" for each in folders_of(files)), *files)}
        documents = {}
        for page in self._pages:
            if page.path in self.forwarded:
                documents[page.address] = self._document(page, self.forwarded[page.path])
            for address in _old_addresses(page):
                folders = folders_of([address])
                clashes = any(
                    each.casefold() in spellings
                    or spellings.setdefault(f"{each}/".casefold(), f"{each}/") != f"{each}/"
                    for each in folders
                )
                if not clashes and not {address.casefold(), f"{address.casefold()}/"} & spellings.keys():
                    spellings[address.casefold()] = address
                    documents[address] = self._document(page, _relative(url_of(page.address), address))
        return documents

    def _document(self, page: Source, url: str) -> bytes:
        return _PAGE.format(language=self._language, title=html.escape(title_of(page)), url=html.escape(url)).encode()


def _old_addresses(page: Source) -> Iterator[str]:
    """As Jekyll writes them: `/old/` is a folder's index, and `/old` is old.html."""
    for written in (*texts_of(page.meta.get("redirect_from")), *texts_of(page.meta.get("permalink"))):
        path = unquote(written).lstrip("/")
        address = f"{path}index.html" if path.endswith("/") else f"{path.removesuffix('.html')}.html"
        if _STORABLE.fullmatch(address) and not address.lower().startswith(("assets/", "service-worker.js/")):
            yield address


def _relative(url: str, from_address: str) -> str:
    return posixpath.join("../" * from_address.count("/"), url)
