"""A game's words.toml: the terms that get previews, and what players call things."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from calculators.core.errors import suggest
from calculators.core.library import Game
from calculators.core.loading import read_toml
from macros.errors import BuildError, short_path
from macros.project import Project
from macros.publish.search.pages import SearchPage

WORDS = "words.toml"


class Words(NamedTuple):
    terms: dict[str, str]
    """The address of each term's rule, from the top of the site."""
    synonyms: dict[str, list[str]]


def read_words(project: Project, game: Game, pages: Mapping[str, SearchPage]) -> Words:
    path = Path(game.folder) / WORDS
    if not path.exists():
        if (misnamed := path.with_name(f"{WORDS}.txt")).exists():
            raise BuildError(f"{short_path(misnamed)}: rename this to {WORDS}; an editor has added .txt")
        return Words({}, {})
    terms, synonyms = _tables(path)
    own_pages = [page for page in pages.values() if page.folder == game.name]
    rules = {page.at(anchor) for page in own_pages for anchor in page.sections}
    addresses = {term: _address(game, rule) for term, rule in terms.items()}
    # A project may replace a built-in page, or house-rule a section away, and cannot edit that game's words.
    if path.is_relative_to(project.own_games):
        for term, address in addresses.items():
            if address not in rules:
                known = sorted(rule.partition("/")[2].replace(".html", "") for rule in rules)
                raise _mistake(path, "terms", term, f"leads to no page or heading. {suggest(terms[term], known)}")
        _check_are_used(path, synonyms, game, own_pages)
    return Words({term: address for term, address in addresses.items() if address in rules}, synonyms)


def _address(game: Game, rule: str) -> str:
    page, mark, anchor = rule.strip().partition("#")
    return f"{game.name}/{page.removesuffix('.md').removesuffix('.html')}.html{mark}{anchor}"


def _tables(path: Path) -> tuple[dict[str, str], dict[str, list[str]]]:
    tables: dict[str, Any] = read_toml(short_path(path))
    for name, table in tables.items():
        if name not in Words._fields or not isinstance(table, dict):
            raise BuildError(f"{short_path(path)}: “{name}” must be under [terms] or [synonyms], the only two tables")
        if any(not key.strip() for key in table):
            raise BuildError(f"{short_path(path)}: [{name}] has an empty name")
    terms = tables.get("terms", {})
    for term, rule in terms.items():
        if not isinstance(rule, str):
            raise _mistake(path, "terms", term, 'must be a page and heading in quotes, such as "combat#range"')
    synonyms = {word: [said] if isinstance(said, str) else said for word, said in tables.get("synonyms", {}).items()}
    for word, said in synonyms.items():
        if not isinstance(said, list) or not all(isinstance(each, str) for each in said):
            raise _mistake(path, "synonyms", word, 'must be a list of words in quotes, such as ["hit points", "hp"]')
    return terms, synonyms


def _check_are_used(path: Path, synonyms: Mapping[str, list[str]], game: Game, pages: list[SearchPage]) -> None:
    texts = [game.title, game.short_title]
    for page in pages:
        for section in page.sections.values():
            texts += [section.title, section.text, *(" ".join(row.headings + row.cells) for row in section.rows)]
    everything = " ".join(texts).casefold()
    for word in synonyms:
        if word.casefold() not in everything:
            problem = "is on none of this game's pages. Put the rules' word before the =, and players' words after it"
            raise _mistake(path, "synonyms", word, problem)


def _mistake(path: Path, table: str, key: str, problem: str) -> BuildError:
    return BuildError(f"{short_path(path)}: “{key}” under [{table}] {problem}")
