"""Books as their authors keep them for other tools, and as their editors save them."""

import pytest

from macros.errors import BuildError
from macros.project import Project
from macros.project.finding import open_book, what_is_built
from macros.publish.sources.selection import LeftOut
from tests.support.books import book, completed, contents_of, front, titles
from tests.support.sites import write_files


def own_menu(contents):
    return titles(contents.menu)[:-1]


def own_paths(contents):
    return sorted(path for path, page in contents.pages.items() if not contents.is_stock(page) and page.body)


def pages(*paths):
    return dict.fromkeys(paths, "Text")


MKDOCS = """\
site_name: &name Salt Road
site_description: *name
docs_dir: text
copyright: Copyright &copy; <b>Ann</b>, <a href="https://example.org/by">CC BY</a>
theme: {name: material, language: cs}
markdown_extensions:
  - pymdownx.emoji:
      emoji_index: !!python/name:material.extensions.emoji.twemoji
exclude_docs: |
  gm/
nav:
  - Start: index.md
  - Combat:
      - combat/index.md
      - Getting hurt: combat/wounds.md
      - combat/armour.md
  - Gone: gone.md
  - Shop: https://example.org/shop
"""


@pytest.mark.parametrize("named", ["", "repo", "repo/text"])
def test_mkdocs_gives_the_pages_folder_the_menu_and_the_settings(tmp_path, named):
    text = pages("index.md", "combat/index.md", "combat/wounds.md", "combat/armour.md", "gm/plot.md", "extra.md")
    write_files(write_files(tmp_path / "repo", {"mkdocs.yml": MKDOCS, "README.md": "pip install"}) / "text", text)
    project = open_book(tmp_path / named)
    contents, settings = contents_of(project), project.settings
    assert own_menu(contents) == ["Start", {"Combat": ["Getting hurt", "Armour"]}, "Shop", "Extra"]
    assert [entry.address for entry in contents.menu[:2]] == ["index.html", "combat/index.html"]
    assert (settings.title, settings.description, settings.language) == ("Salt Road", "Salt Road", "cs")
    assert settings.footer == "Copyright © Ann, [CC BY](https://example.org/by)"
    assert [each.rpartition("mkdocs.yml")[2] for each in contents.problems] == [
        ": the link “gone.md” leads to no page."
    ]
    assert what_is_built(project) == f"Building the MkDocs book in {tmp_path / 'repo/text'}"


def test_awesome_nav_orders_each_folder(tmp_path):
    files = pages("index.md", "a.md", "z.md", "gear/rope.md", "gear/axe.md")
    files |= {".pages": "nav: [index.md, z.md, gear, ...]", "gear/.nav.yml": "title: Kit\nnav: [{Cord: rope.md}]"}
    assert own_menu(contents_of(book(tmp_path, files))) == ["Home", "Z", {"Kit": ["Cord", "Axe"]}, "A"]


def test_mdbook_has_parts_and_chapters_before_and_after_them(tmp_path):
    summary = "# Summary\n[Foreword](foreword.md)\n# Play\n- [Dice (d6)](./dice.md)\n- [Later]()\n\n---\n[Thanks](t.md)"
    files = {"book.toml": '[book]\ntitle = "Delve"', "src/SUMMARY.md": summary, "theme/notes.md": ""}
    contents = contents_of(book(tmp_path, files | pages("src/foreword.md", "src/dice.md", "src/t.md", "README.md")))
    assert own_menu(contents) == ["Home", "Foreword", {"Play": ["Dice (d6)"]}, "Thanks"]
    assert (contents.project.settings.title, contents.pages["dice.md"].address) == ("Delve", "dice.html")
    assert contents.left_out[LeftOut.APART] == ["README.md", "theme/"]


def test_docusaurus_has_categories_partials_and_static_files(tmp_path):
    files = {
        "docusaurus.config.ts": "// title: 'No'\nconst c = {title: 'Ann\\'s Road', tagline: `Go`, n: {title: 'Bar'}}",
        "docs/intro.mdx": front("![](/img/map.png)", slug="/"),
        "docs/01-spells/_category_.json": '{"label": "Magic", "position": 2}',
        "docs/02-play/_category_.yml": "position: 1",
        "docs/02-play/b.md": front("# Making a character", sidebar_position=1, sidebar_label="Characters"),
        **pages("docs/01-spells/a.md", "docs/02-play/a.md", "docs/_partial.mdx", "blog/news.md"),
        **dict.fromkeys(["static/img/map.png", "static/img/other.png", "static/CNAME"], ""),
    }
    contents = completed(book(tmp_path, files))
    assert own_menu(contents) == ["Home", {"Play": ["Characters", "A"]}, {"Magic": ["A"]}]
    assert (contents.project.settings.title, contents.pages["01-spells/index.md"].title) == ("Ann's Road", "Magic")
    assert set(contents.files) == {"img/map.png", "CNAME"}


def test_weight_orders_a_hugo_book_but_not_a_list_of_gear(tmp_path):
    gear = {"content/axe.md": front("Text", weight=7), "content/rope.md": front("Text", weight=2)}
    assert own_menu(contents_of(book(tmp_path, gear))) == ["Home", "Axe", "Rope"]
    hugo = {"hugo.toml": "title = 'Kit'", **pages("themes/book/exampleSite/content/a.md", "archetypes/default.md")}
    assert own_menu(contents_of(book(tmp_path, hugo))) == ["Home", "Rope", "Axe"]


@pytest.mark.parametrize(
    ("files", "published"),
    [
        (
            {"quartz.config.ts": 'x = {pageTitle: "Delve",\nignorePatterns: [\n"private", "templates"]}'}
            | pages("content/a.md", "content/private/plot.md", "docs/quartz.md"),
            ["a.md"],
        ),
        ({"astro.config.mjs": "starlight({title: 'Delve'})"} | pages("src/content/docs/a.md", "README.md"), ["a.md"]),
        ({"docs/.vitepress/config.mts": "x({title: 'Delve'})"} | pages("docs/a.md", "README.md"), ["a.md"]),
        ({".gitbook.yaml": "root: ./text/", "text/README.md": "# Delve"} | pages("notes.md"), ["README.md"]),
        ({"_config.yml": "title: Delve"} | pages("_rules/a.md", "vendor/bundle/gem/README.md"), ["_rules/a.md"]),
        (
            {".obsidian/templates.json": '{"folder": "z [meta]"}', "Home.md": "# Delve"}
            | pages("z [meta]/NPC.md", "Map.excalidraw.md"),
            ["Home.md"],
        ),
    ],
    ids=["Quartz", "Starlight", "VitePress", "GitBook", "Jekyll", "Obsidian"],
)
def test_only_what_its_own_tool_would_publish_is_published(tmp_path, files, published):
    contents = contents_of(book(tmp_path, files))
    assert (contents.project.settings.title, own_paths(contents)) == ("Delve", published)


def test_a_tool_that_has_only_one_of_a_books_folders_does_not_take_it_over(tmp_path):
    files = {"app/mkdocs.yml": "site_name: App", **pages("app/docs/install.md", "rules/combat.md")}
    assert own_paths(contents_of(book(tmp_path, files))) == ["app/docs/install.md", "rules/combat.md"]


def test_a_wiki_has_its_sidebar_and_its_footer(tmp_path):
    sidebar = "### Play\n[[How to fight|Combat-Rules]] · [Loot](Treasure)\n\n### World\n**Far**\n* [[Old Towns]]"
    footer = "---\n![badge](https://example.org/b.png) [[Home]] is *ours*: [terms](https://example.org/) <!-- x -->"
    files = pages("Home.md", "Combat-Rules.md", "Treasure.md", "Old-Towns.md", "_Header.md")
    project = book(tmp_path / "salt-road.wiki", files | {"_Sidebar.md": sidebar, "_Footer.md": footer})
    contents = contents_of(project)
    assert own_menu(contents) == ["Home", {"Play": ["How to fight", "Loot"]}, {"Far": ["Old Towns"]}]
    assert contents.problems == []
    assert project.settings.title == "Salt road"
    assert project.settings.footer == "Home is *ours*: [terms](https://example.org/)"


def test_a_wikis_pages_are_named_by_their_files(tmp_path):
    files = {"Home.md": "", "Combat-Rules.md": "# Overview\n# Damage", "Gear.md": "## Weapons"}
    assert own_menu(contents_of(book(tmp_path / "salt.wiki", files))) == ["Home", "Combat Rules", "Gear"]


def test_docsify_has_its_sidebar_and_anchors(tmp_path):
    files = {
        "docs/index.html": "<script>window.$docsify = {name: 'Ash'}</script>",
        "docs/_sidebar.md": "- [Start](/)\n- Rules\n  - [Fight](/combat.md 'Tip')\n  - [Spells](combat?id=spells)",
        **pages("README.md", "docs/README.md", "docs/combat.md", "docs/_coverpage.md", "docs/_navbar.md"),
    }
    contents = contents_of(book(tmp_path, files))
    assert own_menu(contents) == ["Start", {"Rules": ["Fight", "Spells"]}]
    assert (contents.project.settings.title, contents.menu[1].children[1].address) == ("Ash", "combat.html#spells")


def test_a_folder_that_the_menu_omits_still_leads_to_its_pages(tmp_path):
    contents = contents_of(book(tmp_path, {"SUMMARY.md": "- [A](gear/a.md)", **pages("gear/a.md", "README.md")}))
    assert titles(contents.places()["gear/index.html"].children) == ["A"]


@pytest.mark.parametrize(
    "settings",
    [
        {"mkdocs.yml": "docs_dir: ../private"},
        {"book.toml": '[book]\nsrc = "/"'},
        {"tableside.toml": 'pages = "../private"'},
        {"mkdocs.yml": "site_name: [1]\ndocs_dir: .\ntheme: 3\nnav: [[[]], {}, {a: {b: c}}]"},
        {"mkdocs.yml": "docs_dir: .\na: &a [[], []]\nb: &b [" + "*a," * 999 + "]\nnav: [" + "*b," * 999 + "]"},
        {"_config.yml": "- a list"},
    ],
)
def test_a_books_settings_never_lead_out_of_it_or_stop_it(tmp_path, settings):
    write_files(tmp_path, pages("private/diary.md"))
    assert own_paths(contents_of(book(tmp_path / "book", settings | pages("a.md")))) == ["a.md"]


def test_settings_that_cannot_be_read_are_reported(tmp_path):
    (problem,) = contents_of(book(tmp_path, {"_config.yml": "exclude: [gm\ntitle: x", "a.md": ""})).problems
    assert "_config.yml: " in problem
    assert "(at line 2), so its settings are not used" in problem


def test_a_project_that_names_another_tools_book_reads_it_the_same(tmp_path):
    files = {"ours/tableside.toml": 'games = []\npages = "../repo"', "repo/book.toml": "", "repo/src/a.md": "Text"}
    assert own_paths(contents_of(Project(write_files(tmp_path, files) / "ours"))) == ["a.md"]


def test_one_file_is_a_book_and_its_neighbours_stay_private(tmp_path):
    files = {"Old ways.md": "## One\n![](my%20art/map.png) [Tax](tax.md)\n## Two", **pages("tax.md", "diary/a.md")}
    write_files(tmp_path, files | dict.fromkeys(["my art/map.png", "my art/b.png", "assets/a.pdf", "CNAME"], ""))
    contents = completed(open_book(tmp_path / "Old ways.md"))
    assert (own_paths(contents), list(contents.files)) == (["Old ways.md"], ["my art/map.png"])
    assert own_menu(contents) == ["Home", "One", "Two"]
    with pytest.raises(BuildError, match="a folder, or one Markdown file"):
        open_book(tmp_path / "assets/a.pdf")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_page_reads_the_same_however_it_was_saved(tmp_path, encoding):
    contents = contents_of(book(tmp_path, {"a.md": "---\r\ntitle: “Café”\r\n---\r\n1–3".encode(encoding)}))
    assert (contents.pages["a.md"].title, contents.pages["a.md"].body) == ("“Café”", "1–3")
    assert ["a.md:2: save this file as UTF-8" in each for each in contents.problems] == [True] * (encoding == "cp1252")


def test_one_stray_byte_spoils_no_other_letter(tmp_path):
    assert contents_of(book(tmp_path, {"a.md": "Бой ".encode() + b"\x96"})).pages["a.md"].body == "Бой –"


def test_a_name_in_exclude_that_hides_nothing_is_pointed_out(tmp_path):
    setting = 'exclude = ["gm-note/", "docs/plot.md", "maps/", "*.psd"]'
    contents = contents_of(
        book(tmp_path, {"tableside.toml": setting, **pages("gm-notes/a.md", "plot.md", "maps/a.md")})
    )
    slip, misplaced = contents.idle_exclusions
    assert slip.startswith("`exclude` has “gm-note/”")
    assert slip.endswith("Did you mean “gm-notes/”?")
    assert "“docs/plot.md”" in misplaced
