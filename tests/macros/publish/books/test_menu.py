import pytest

from macros.errors import BuildError
from macros.project import Project
from macros.publish.menu import places, walk
from tests.support.books import book, completed, contents_of, front, titles
from tests.support.sites import write_files


@pytest.fixture
def menu(tmp_path):
    """The titles between Home and Help."""

    def of(files):
        home, *own, help_ = titles(contents_of(book(tmp_path, files)).menu)
        assert (home, list(help_)) == ("Home", ["Help"])
        return own

    return of


def test_pages_and_folders_are_in_natural_order_with_a_repositorys_papers_last(menu):
    names = ["10-end.md", "2-play/a.md", "2-play/b.md", "1-start.md", "LICENSE.md", "zebra.md", "Éclair.md", "apple.md"]
    assert menu(dict.fromkeys(names, "Text")) == [
        "1 start",
        {"2 play": ["A", "B"]},
        "10 end",
        "Apple",
        "Éclair",
        "Zebra",
        "License",
    ]


def test_front_matter_names_orders_and_hides(menu):
    files = {
        "a.md": front("# Heading", title="From front matter"),
        "b.md": front("# Second", nav_order=10),
        "c.md": front("# First", nav_order=2.5),
        "d.md": front("# Hidden", nav_exclude="true"),
        "e.md": front("# Odd", nav_order="[1]"),
        "03_last_of_all.md": front(nav_order=".nan"),
    }
    assert menu(files) == ["First", "Second", "Last of all", "From front matter", "Odd"]


@pytest.mark.parametrize("leader", ["Hacks.md", "hacks.md", "Hacks/Hacks.md", "Hacks/index.md", "Hacks/README.md"])
def test_a_page_leads_its_folder(menu, leader):
    assert menu({leader: "# All hacks", "Hacks/one.md": "", "other.md": ""}) == [{"All hacks": ["One"]}, "Other"]


def test_a_folder_with_no_front_page_gets_one(tmp_path):
    contents = completed(book(tmp_path, {"Spells (Alt)/Aid.md": "", "a.md": ""}))
    assert contents.menu[2][:2] == ("Spells (Alt)", "Spells%20%28Alt%29/index.html")
    assert contents.pages["Spells (Alt)/index.md"].leads == "Spells (Alt)"


def test_a_named_parent_moves_a_page_and_a_circle_of_them_loses_none(menu):
    files = {
        "one.md": front(title="One"),
        "two.md": front(title="Two"),
        "rules-1.md": front(title="Rules", parent="One"),
        "rules-2.md": front(title="Rules", parent="Two"),
        "saves.md": front(parent="Rules", grand_parent="Two"),
        "x.md": front(parent="Y"),
        "y.md": front(parent="X"),
    }
    assert menu(files) == [{"One": ["Rules"]}, {"Two": [{"Rules": ["Saves"]}]}, {"Y": ["X"]}]


def test_a_book_deep_in_one_folder_has_that_folders_entries_as_tabs(menu):
    names = ["README.md", "LICENSE.md", "Vault/SRD/Classes/Bard.md", "Vault/SRD/Combat.md"]
    assert menu(dict.fromkeys(names, "")) == [{"Classes": ["Bard"]}, "Combat", "License"]


def test_pages_with_one_heading_are_told_apart_by_their_files(menu):
    assert menu({"lists.md": "# Spells", "lists-linked.md": "# Spells"}) == ["Lists", "Lists linked"]


SUMMARY = """# Summary

[Start](README.md)

# Playing

- [The **fight**](rules/combat.md)
    - [Wounds](<rules/hit points.md#wounds> "Hurt")
    - [[magic]]
<!-- - [Secret](plot.md) -->
- Tables
  * [Gone](gone.md)
  * [Chat](https://example.org/chat)
"""


def test_a_summary_is_the_menu_and_what_it_omits_follows(tmp_path):
    pages = dict.fromkeys(["README.md", "rules/combat.md", "rules/hit points.md", "rules/magic.md", "extra.md"], "")
    pages |= dict.fromkeys(["rules/hiding.md", "playing/luck.md"], "")
    contents = contents_of(book(tmp_path, pages | {"SUMMARY.md": SUMMARY}))
    assert titles(contents.menu)[:-1] == [
        "Start",
        {"Playing": [{"The fight": ["Wounds", "Magic"]}, {"Tables": ["Chat"]}, "Luck"]},
        "Extra",
        {"Rules": ["Hiding"]},
    ]
    addresses = {entry.title: entry.address for entry, _ in walk(contents.menu)}
    assert (addresses["Wounds"], addresses["Chat"]) == ("rules/hit%20points.html#wounds", "https://example.org/chat")
    assert "SUMMARY.md" not in contents.pages
    assert [problem.rpartition("SUMMARY.md")[2] for problem in contents.problems] == [
        ":12: the link “gone.md” leads to no page."
    ]


def test_a_summary_of_the_rules_is_a_page(menu):
    assert menu({"Summary.md": "- [A](a.md)", "a.md": ""}) == ["A", "Summary"]


def test_the_setting_orders_pages_folders_and_sections(menu):
    setting = 'menu = ["z.md", { Magic = ["spells/", { Cantrips = "spells/b.md" }] }]'
    pages = dict.fromkeys(["a.md", "z.md", "spells/a.md", "spells/b.md"], "")
    assert menu(pages | {"tableside.toml": setting}) == ["Z", {"Magic": [{"Spells": ["A"]}, "Cantrips"]}, "A"]
    with pytest.raises(BuildError, match=r"tableside.toml:1: menu has “spels/a.md”.*“spells/a.md”"):
        menu({"tableside.toml": 'menu = ["spels/a.md"]'})


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"README.md": "About", "srd.md": "# One\n## A\n# Two"}, ["Home", {"One": ["A"]}, "Two"]),
        ({"srd.md": "# Title\n## One\n### A\n## Two"}, ["Home", {"One": ["A"]}, "Two"]),
        ({"README.md": "# Title\n## One\n## Two", "LICENSE.md": ""}, ["Home", "One", "Two", "License"]),
    ],
)
def test_a_book_in_one_file_gets_its_menu_from_its_headings(tmp_path, files, expected):
    contents = completed(book(tmp_path, files))
    assert titles(contents.menu)[:-1] == expected
    assert next(entry for entry in contents.menu if entry.title == "Two").address.endswith(".html#two")


def test_neighbours_pass_over_links_to_other_sites(tmp_path):
    files = {"a/b.md": "", "a/c.md": front(redirect_to="https://example.org/"), "d.md": ""}
    place = places(contents_of(book(tmp_path, files)).menu)["a/b.html"]
    assert (titles(place.trail), place.previous_page.title, place.next_page.title) == (["A"], "A", "D")


def test_beside_games_own_pages_have_a_tab_and_a_games_folder_joins_it(tmp_path):
    files = dict.fromkeys(["docs/README.md", "docs/notes.md", "docs/hexagram/ours/luck.md"], "")
    contents = contents_of(Project(write_files(tmp_path, files | {"tableside.toml": 'games = ["hexagram"]'})))
    home, table, game, *_ = titles(contents.menu)
    assert (home, table) == ("Home", {"Our table": ["Notes", "README"]})
    assert game["Hexagram"][-1] == {"Ours": ["Luck"]}


def test_a_books_help_has_nothing_about_characters_or_house_rules(tmp_path):
    contents = contents_of(book(tmp_path, {"a.md": ""}))
    assert {path for path in contents.pages if path.startswith("guide/")} == {
        "guide/index.md",
        "guide/offline.md",
        "guide/search.md",
    }
