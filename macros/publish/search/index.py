"""What can be found: a plain list of sections, rows and calculators. The browser splits it into words."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from macros.pages.prose import HOUSE_RULES_PAGE
from macros.project import PACKAGED
from macros.publish.contents import MANUAL, Contents
from macros.publish.search.pages import BuiltPage, Section
from macros.publish.search.words import Words


def search_index(contents: Contents, pages: Mapping[str, BuiltPage], words: Mapping[str, Words]) -> dict[str, Any]:
    terms_at = defaultdict(list)
    for each in words.values():
        for term, address in each.terms.items():
            terms_at[address].append(term)
    games = {
        name: {"label": game.short_title, "title": game.title, "synonyms": words[name].synonyms}
        for name, game in contents.project.library.games.items()
    }
    tabs = contents.tabs()
    listed = [
        {
            "path": page.path,
            **_place(contents, tabs, page),
            "sections": [_section(page, each, terms_at[page.address(each.id)]) for each in page.sections.values()],
        }
        for page in pages.values()
    ]
    return {"games": games, "pages": listed}


def _place(contents: Contents, tabs: Mapping[str, str], page: BuiltPage) -> dict[str, str]:
    if page.game:
        return {"game": page.game, "kind": page.layout if page.layout in ("calculator", "sheet") else "rule"}
    path = page.path.removesuffix(".html") + ".md"
    label = tabs.get(path, "")
    if path in contents.files and contents.files[path].is_relative_to(PACKAGED / "docs"):
        return {"label": label, "kind": "manual" if label == MANUAL else "help"}
    # The list of house rules sums them up, as a quick reference does.
    return {"label": label, "kind": "sheet" if path == f"{HOUSE_RULES_PAGE}.md" else "rule"}


def _section(page: BuiltPage, section: Section, terms: list[str]) -> dict[str, Any]:
    tables: dict[tuple[str, ...], list[Any]] = defaultdict(list)
    for row in section.rows:
        tables[tuple(row.headings)].append([row.id, row.cells, int(row.is_signpost)])
    parts = {
        "id": section.id,
        "title": section.title,
        # A page of screens has no prose, only the description in its front matter.
        "text": section.text or (page.description() if "data-screens" in page.html and not section.id else ""),
        "aside": page.field_labels() if page.layout == "calculator" else section.examples,
        "terms": terms,
        "tables": list(tables.items()),
    }
    return {name: part for name, part in parts.items() if part}
