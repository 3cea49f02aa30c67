"""A later build renders only what has changed, and gives what a first build would."""

import logging
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pytest

from macros.errors import BuildError
from macros.project import Project
from macros.publish import workers
from macros.publish.page_cache import build_pages
from tests.support.books import book, contents_of, front
from tests.support.sites import write_files

BOOK = {"index.md": "[[Ogre]] [[Troll]]", "embeds.md": "![[rule]]", "rule.md": "Old words", "ogre.md": "# Ogre"}
BOOK |= {f"spells/{number}.md": front(level=number % 2) for number in range(20)}


def html_of(project):
    return {path: page.rendered.html for path, page in build_pages(contents_of(project)).items()}


@pytest.mark.parametrize(
    "edit",
    [
        {"rule.md": "New words"},
        {"troll.md": "# Troll"},
        {"spells/1.md": front(level=9)},
        {"rule.md": front("Old words", statblock="true", name="Ogre")},
        {"rule.md": front("Old words", aliases="[Troll]")},
        {"ogre.md": front("# Ogre", draft="true")},
        {"ogre.md": "# Ogre\n\nHits for 2d6.", "tableside.toml": "tap_to_roll = false"},
    ],
)
def test_a_rebuild_equals_a_first_build(tmp_path, edit):
    before = html_of(book(tmp_path / "edited/book", BOOK))
    after = html_of(book(tmp_path / "edited/book", edit))
    assert after == html_of(book(tmp_path / "fresh/book", BOOK | edit))
    assert after != before


def test_an_edit_renders_its_page_and_those_that_embed_it(tmp_path, caplog):
    html_of(book(tmp_path, BOOK))
    with caplog.at_level(logging.INFO, "tableside"):
        caplog.clear()
        html_of(book(tmp_path, {}))
        html_of(book(tmp_path, {"rule.md": "New words"}))
    assert [message.partition(" of ")[0] for message in caplog.messages] == ["Writing 2 pages"]


def test_pages_follow_house_rules_and_an_authors_python(tmp_path):
    code = (
        "from calculators import Result, calculator\n@calculator('Own')\ndef own(rules):\n    return Result({'n': %s})"
    )
    files = {
        "tableside.toml": "games = []",
        "games/own/rules.toml": "base = 1",
        "games/own/a.py": code % "rules.base",
        "docs/a.md": "n={{ calculate('own.own').n }}",
    }
    for edit, shown in ((files, 1), ({"house_rules.toml": "[own]\nbase = 2"}, 2), ({"games/own/a.py": code % 3}, 3)):
        assert f"n={shown}" in html_of(Project(write_files(tmp_path, edit)))["a.md"]


@pytest.mark.parametrize("method", sorted({"spawn", multiprocessing.get_all_start_methods()[0]}))
def test_several_processes_give_what_one_gives_and_name_a_slip(tmp_path, monkeypatch, method):
    alone = html_of(book(tmp_path / "alone/book", BOOK))
    monkeypatch.setattr(workers, "_ITEMS_WORTH_A_PROCESS", 1)
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    context = multiprocessing.get_context(method)
    monkeypatch.setattr(workers, "ProcessPoolExecutor", partial(ProcessPoolExecutor, mp_context=context))
    assert html_of(book(tmp_path / "shared/book", BOOK)) == alone
    with pytest.raises(BuildError, match=r"slip\.md:1: "):
        html_of(book(tmp_path / "shared/book", {"slip.md": "{{ calculator('dice.nope') }}"}))
