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
