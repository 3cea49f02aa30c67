"""A game's words.toml: the terms that get previews, what players call things, and how they ask for a sum."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from calculators.core.calculator import Calculator
from calculators.core.errors import suggest
from calculators.core.fields import Flag, Number, Text
from calculators.core.library import Game
from calculators.core.loading import read_toml
from calculators.core.phrases import tokens
from macros.errors import BuildError, short_path
from macros.project import Project
from macros.publish.search.pages import SearchPage

WORDS = "words.toml"


class Words(NamedTuple):
    terms: dict[str, str]
    """The address of each term's rule, from the top of the site."""
    synonyms: dict[str, list[str]]
    questions: dict[str, dict[str, list[str]]]
    """For a calculator's short name, the phrases of each input."""


def read_words(project: Project, game: Game, pages: Mapping[str, SearchPage]) -> Words:
    path = Path(game.folder) / WORDS
    if not path.exists():
        if (misnamed := path.with_name(f"{WORDS}.txt")).exists():
            raise BuildError(f"{short_path(misnamed)}: rename this to {WORDS}; an editor has added .txt")
        return Words({}, {}, {})
    terms, synonyms, questions = _tables(path)
    _check_questions(path, game, questions)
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
    return Words({term: address for term, address in addresses.items() if address in rules}, synonyms, questions)


def _address(game: Game, rule: str) -> str:
    page, mark, anchor = rule.strip().partition("#")
    return f"{game.name}/{page.removesuffix('.md').removesuffix('.html')}.html{mark}{anchor}"


def _tables(path: Path) -> Words:
    """As written, with the terms' rules not yet turned into addresses."""
    tables: dict[str, Any] = read_toml(short_path(path))
    for name, table in tables.items():
        if name not in Words._fields or not isinstance(table, dict):
            raise BuildError(f"{short_path(path)}: “{name}” must be under [terms], [synonyms] or [questions.NAME]")
        if any(not key.strip() for key in table):
            raise BuildError(f"{short_path(path)}: [{name}] has an empty name")
    terms = tables.get("terms", {})
    for term, rule in terms.items():
        if not isinstance(rule, str):
            raise _mistake(path, "terms", term, 'must be a page and heading in quotes, such as "combat#range"')
    synonyms = _lists(path, "synonyms", tables.get("synonyms", {}), '["hit points", "hp"]')
    questions = tables.get("questions", {})
    for name, phrases in questions.items():
        if not isinstance(phrases, dict):
            raise _mistake(path, "questions", name, "must be a table of inputs, as in [questions.roll]")
        questions[name] = _lists(path, f"questions.{name}", phrases, '["# dice"]')
    return Words(terms, synonyms, questions)


def _lists(path: Path, table: str, entries: Mapping[str, Any], example: str) -> dict[str, list[str]]:
    lists = {key: [said] if isinstance(said, str) else said for key, said in entries.items()}
    for key, said in lists.items():
        if not isinstance(said, list) or not all(isinstance(each, str) for each in said):
            raise _mistake(path, table, key, f"must be a list of words in quotes, such as {example}")
    return lists


def _check_questions(path: Path, game: Game, questions: Mapping[str, Mapping[str, list[str]]]) -> None:
    for name, phrases in questions.items():
        if (definition := game.definition(name)) is None:
            raise _mistake(path, "questions", name, f"is no calculator of this game. {suggest(name, game.index)}")
        fields, table = Calculator(game.name, definition, game.rules).fields, f"questions.{name}"
        for key, said in phrases.items():
            if not isinstance(fields.get(key), Number | Text | Flag):
                raise _mistake(
                    path, table, key, f"is no number, text or flag of that calculator. {suggest(key, fields)}"
                )
            numbers = int(isinstance(fields[key], Number))
            if any(not tokens(each) or each.count("#") != numbers for each in said):
                raise _mistake(path, table, key, f"needs words, and {'one #' if numbers else 'no #'}, in each phrase")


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
