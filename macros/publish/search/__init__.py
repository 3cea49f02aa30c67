"""Search and term previews, made from the rendered pages so that both follow house rules."""

import json
from collections.abc import Mapping
from pathlib import Path

from macros.project import Project
from macros.publish.search.index import Place, search_index
from macros.publish.search.pages import SearchPage, read_page
from macros.publish.search.terms import definitions, mark_terms
from macros.publish.search.words import read_words

__all__ = ["FOLDER", "Place", "Search", "SearchPage", "read_page"]

FOLDER = "assets/search"


class Search:
    """`pages` are keyed by their addresses. A mistake in a game's words.toml raises BuildError."""

    def __init__(self, project: Project, pages: Mapping[str, SearchPage]) -> None:
        self.project, self.pages = project, pages
        self.words = {name: read_words(project, game, pages) for name, game in project.library.games.items()}

    def marked(self, address: str, content: str) -> str:
        """The page's content, with its game's terms linked to their rules."""
        page = self.pages.get(address)
        words = self.words.get(page.folder) if page else None
        return mark_terms(page, content, words.terms) if page and words and words.terms else content

    def publish(self, site: Path, places: Mapping[str, Place]) -> None:
        """A page loads these files only when its reader first needs one."""
        (site / FOLDER).mkdir(parents=True, exist_ok=True)
        index = search_index(self.project, self.pages, places, self.words)
        (site / FOLDER / "index.js").write_bytes(_as_script(index))
        (site / FOLDER / "definitions.js").write_bytes(_as_script(definitions(self.pages, self.words)))


def _as_script(data: object) -> bytes:
    """A page in a folder may run a script, but may not fetch. Browsers parse JSON faster than a script's literals."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    literal = text.replace("\\", "\\\\").replace("'", "\\'")
    return f"document.currentScript.payload=JSON.parse('{literal}');".encode(errors="replace")


def publish_search(site: Path, contents) -> None:  # type: ignore[no-untyped-def]
    """Reads the pages back from a built folder."""
    import re

    from macros.project import PACKAGED

    pages, parts, places, tabs = {}, {}, {}, contents.tabs()
    for file in sorted(site.rglob("*.html")):
        address, text = file.relative_to(site).as_posix(), file.read_text(encoding="utf-8")
        if found := re.search(r'<div class="page"[^>]* data-layout="([^"]*)"[^>]*>', text):
            parts[address] = (
                text[: found.end()],
                text[found.end() : text.rfind("</article>")],
                text[text.rfind("</article>") :],
            )
            pages[address] = read_page(address, parts[address][1], file.stem)
            path = address.removesuffix(".html") + ".md"
            is_ours = path in contents.files and contents.files[path].is_relative_to(PACKAGED / "docs")
            places[address] = Place(tabs.get(path, ""), (), is_ours, {"layout": found[1]}, "en")
    search = Search(contents.project, pages)
    for address, (before, content, after) in parts.items():
        if "data-term" not in content:
            (site / address).write_bytes((before + search.marked(address, content) + after).encode())
    search.publish(site, places)
