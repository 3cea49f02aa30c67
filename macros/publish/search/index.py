"""What can be found: a plain list of sections, rows and calculators. The browser splits it into words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from macros.pages.prose import HOUSE_RULES_PAGE
from macros.project import Project
from macros.publish.search.pages import SearchPage, Section
from macros.publish.search.words import Words

_MANUAL = "Manual"


class Place(NamedTuple):
    """Where a page stands in the menu, whether Tableside wrote it, and its front matter."""

    tab: str
    trail: Sequence[str]
    is_ours: bool
    meta: Mapping[str, Any]
    language: str


def search_index(
    project: Project, pages: Mapping[str, SearchPage], places: Mapping[str, Place], words: Mapping[str, Words]
) -> dict[str, Any]:
    terms_at = defaultdict(list)
    for each in words.values():
        for term, address in each.terms.items():
            terms_at[address].append(term)
    games = {
        name: {
            "label": game.short_title,
            "title": game.title,
            "synonyms": words[name].synonyms,
            "questions": words[name].questions,
        }
        for name, game in project.library.games.items()
    }
    has_rules = any(not game.details.get("always") for game in project.library.games.values())
    listed = []
    for address, page in pages.items():
        place, game = places[address], page.folder if page.folder in games else ""
        # Beside a book, the pages on dice notation are help.
        kind = _kind(page, place, is_of_game=bool(game) and (has_rules or not place.is_ours))
        sections = [_section(page, place, each, terms_at.get(page.at(each.id), [])) for each in page.sections.values()]
        where = {"game": game} if game else {"label": place.tab, "trail": place.trail}
        names = {"aliases": _texts(place.meta.get("aliases")), "tags": _texts(place.meta.get("tags"))}
        listed.append(_filled({"path": address, "kind": kind, "language": place.language, **where, **names}, sections))
    return {"games": games, "pages": listed}


def _filled(about: Mapping[str, Any], sections: list[dict[str, Any]]) -> dict[str, Any]:
    return {name: part for name, part in about.items() if part} | {"sections": sections}


def _kind(page: SearchPage, place: Place, is_of_game: bool) -> str:
    if is_of_game:
        if page.address.endswith("/rulings.html"):
            return "ruling"
        return str(layout) if (layout := place.meta.get("layout")) in ("calculator", "sheet") else "rule"
    # The list of house rules sums them up, as a quick reference does.
    if page.address == f"{HOUSE_RULES_PAGE}.html":
        return "sheet"
    return "rule" if not place.is_ours else "manual" if place.tab == _MANUAL else "help"


def _texts(value: object) -> list[str]:
    """Front matter gives one name or a list of them."""
    return [str(each) for each in (value if isinstance(value, list) else [value]) if isinstance(each, str | int)]


def _section(page: SearchPage, place: Place, section: Section, terms: list[str]) -> dict[str, Any]:
    tables: dict[tuple[str, ...], list[Any]] = defaultdict(list)
    for row in section.rows:
        tables[tuple(row.headings)].append([row.id, row.cells, int(row.is_signpost)])
    # A page of screens has no prose, only the description in its front matter.
    description = "" if section.id else " ".join(_texts(place.meta.get("description")))
    parts = {
        "id": section.id,
        "title": section.title,
        "above": section.above,
        "text": section.text or description,
        "aside": page.field_labels if place.meta.get("layout") == "calculator" else section.examples,
        "terms": terms,
        "tables": list(tables.items()),
    }
    return {name: part for name, part in parts.items() if part}
