import pytest

from macros.errors import BuildError
from macros.pages.source import parse_source
from macros.project import Project
from macros.publish import limits
from macros.publish.sources.languages import language_of
from macros.publish.sources.selection import LeftOut
from tests.support.books import book, completed, contents_of, front
from tests.support.sites import write_files


def own_addresses(contents):
    return {path: page.address for path, page in contents.pages.items() if not contents.is_stock(page)}


def test_only_finished_pages_assets_and_linked_files_are_published(tmp_path):
    files = {
        "index.md": '![Map](maps/town.png) <img src="maps/inn.png"> <!-- ![](maps/lair.png) -->',
        "plot.md": front("![](maps/twist.png)", draft="true"),
        "slip.md": "---\ntitle: Act 2: the end\ndraft: yes\n---\n",
        "late.md": "\n---\ntitle: Act 3\ndraft: true\n---\n",
        "jekyll.md": front(published="false"),
        "obsidian.md": front(publish="false"),
        **dict.fromkeys(
            ["maps/town.png", "maps/inn.png", "maps/lair.png", "maps/twist.png", "assets/a.pdf", "CNAME"], ""
        ),
        **dict.fromkeys(["assets/a.pdf.bak", "~$index.md", "index.md~", ".obsidian/a.md", "node_modules/a/a.md"], ""),
    }
    contents = completed(book(tmp_path, files))
    assert own_addresses(contents) == {"index.md": "index.html"}
    assert set(contents.files) == {"maps/town.png", "maps/inn.png", "assets/a.pdf", "CNAME"}
    assert contents.left_out == {
        LeftOut.DRAFT: ["jekyll.md", "late.md", "obsidian.md", "plot.md", "slip.md"],
        LeftOut.BACKUP: ["assets/a.pdf.bak", "index.md~", "~$index.md"],
        LeftOut.UNLINKED: ["maps/lair.png", "maps/twist.png"],
    }


def test_a_linked_page_of_html_brings_what_it_needs(tmp_path):
    files = {
        "index.md": "[Sheet](tools/sheet.html)",
        "tools/sheet.html": '<![y]><link href="sheet.css?v=2"><a href="sheet.html"><!-- <img src="old.png"> -->',
        "tools/sheet.css": "body { background: url(/art/paper.png) }",
        **dict.fromkeys(["art/paper.png", "tools/old.png"], ""),
    }
    assert set(completed(book(tmp_path, files)).files) == {"tools/sheet.html", "tools/sheet.css", "art/paper.png"}


def test_include_and_exclude_take_gitignore_patterns(tmp_path):
    files = {
        "tableside.toml": 'include = ["handouts/", ".well-known/"]\nexclude = ["gm/", "*.psd", "!keep.psd"]',
        "_config.yml": "exclude: [scripts]",
        "index.md": "[Plot](GM/plot.md) ![](GM/map.png)",
        **dict.fromkeys(["GM/plot.md", "GM/map.png", "scripts/a.md", ".well-known/security.txt"], ""),
        **dict.fromkeys(["handouts/a.pdf", "handouts/a.psd", "handouts/keep.psd", "handouts/.env"], ""),
    }
    contents = completed(book(tmp_path, files))
    assert list(own_addresses(contents)) == ["index.md"]
    assert set(contents.files) == {"handouts/a.pdf", "handouts/keep.psd", ".well-known/security.txt"}
    assert contents.left_out[LeftOut.EXCLUDED] == ["GM/", "handouts/a.psd", "scripts/"]


def test_links_in_the_file_system_are_followed_only_within_the_project(tmp_path):
    files = ["private/key.txt", "private/diary.md", "ours/.env", "ours/shared/rule.md", "ours/docs/assets/a.txt"]
    write_files(tmp_path, dict.fromkeys(files, "") | {"ours/tableside.toml": "games = []"})
    docs = tmp_path / "ours/docs"
    targets = {
        "assets/key.txt": tmp_path / "private/key.txt",
        "assets/env.txt": tmp_path / "ours/.env",
        "diary": tmp_path / "private",
        "shared": tmp_path / "ours/shared",
        "assets/up": docs,
        "loop.md": docs / "loop.md",
    }
    for link, target in targets.items():
        (docs / link).symlink_to(target, target_is_directory=target.is_dir())
    contents = completed(Project(tmp_path / "ours"))
    assert "shared/rule.md" in contents.pages
    assert set(contents.files) == {"assets/a.txt"}
    assert contents.left_out[LeftOut.OUTSIDE] == ["assets/env.txt", "assets/key.txt", "diary/"]
    assert contents.left_out[LeftOut.BROKEN] == ["assets/up/", "loop.md"]


def test_a_readme_is_a_front_page_only_where_there_is_no_other(tmp_path):
    names = ["README.md", "a/README.md", "b/README.md", "b/index.md", "hexagram/README.md"]
    write_files(tmp_path, {f"docs/{name}": "" for name in names} | {"tableside.toml": 'games = ["hexagram"]'})
    assert own_addresses(contents_of(Project(tmp_path))) == {
        "README.md": "README.html",
        "a/README.md": "a/index.html",
        "b/README.md": "b/README.html",
        "b/index.md": "b/index.html",
        "hexagram/README.md": "hexagram/README.html",
    }


@pytest.mark.parametrize(
    ("files", "home"),
    [
        ({"README.md": "", "index.md": ""}, "index.md"),
        ({"README.md": "", "a.md": ""}, "README.md"),
        ({"Home.md": "", "README.md": ""}, "Home.md"),
        ({"docs/01-intro.md": front(slug="/"), "docs/a.md": ""}, "docs/01-intro.md"),
        ({"README.md": "", "pages/start.md": front(permalink="/")}, "pages/start.md"),
        ({"srd.md": ""}, "srd.md"),
        ({"content/_index.md": "", "content/a/b.md": ""}, "content/_index.md"),
        ({"a.md": "", "b.md": ""}, "index.md"),
    ],
)
def test_a_books_home_page_is_its_own(tmp_path, files, home):
    assert own_addresses(contents_of(book(tmp_path, files)))[home] == "index.html"


@pytest.mark.parametrize(
    "names", [("Rules.md", "rules.md"), ("Spells/a.md", "spells/b.md"), ("assets/A.png", "assets/a.png")]
)
def test_names_that_differ_only_by_case_are_refused(tmp_path, names):
    project = book(tmp_path, dict.fromkeys([*names, "index.md"], ""))
    if (tmp_path / "INDEX.md").exists():
        pytest.skip("this file system cannot hold both names")
    with pytest.raises(BuildError, match="differ only by letter case"):
        completed(project)


def test_a_books_names_may_be_like_ours(tmp_path):
    files = {"README.md": "![](Assets/a.png)", "Credits.md": "", "Guide/Combat.md": "", "Assets/a.png": ""}
    contents = completed(book(tmp_path, files))
    addresses = [page.address.lower() for page in contents.pages.values()]
    assert len(set(addresses)) == len(addresses)
    assert {"credits.html", "credits-2.html", "guide/index.html", "guide/combat.html"} <= set(addresses)
    assert [entry.title for entry in contents.menu] == ["Home", "Credits", "Guide", "Help"]
    assert set(contents.files) == {"assets/a.png"}


def test_a_books_links_find_its_own_pages_before_those_of_help(tmp_path):
    names = ["index.md", "rules/Dice.md", "rules/Search.md", "z/Credits.md", "guide/combat.md"]
    index = contents_of(book(tmp_path, dict.fromkeys(names, ""))).index
    assert [index.resolve(link, "index.md") for link in ("Dice", "Search", "credits.md", "Offline")] == [
        "rules/Dice.html",
        "rules/Search.html",
        "z/Credits.html",
        None,
    ]
    assert index.resolve("guide/offline.md", "index.md") == "guide/offline.html"
    assert index.resolve("search.md", "guide/index.md") == "guide/search.html"
    assert "guide/search.md" not in [page.path for page in index.pages_under("guide")]


def test_a_page_gives_way_to_a_folder_or_a_made_file_at_its_address(tmp_path):
    files = dict.fromkeys(["index.md", "old.md", "old.html/a.md", "assets/menu.md"], "")
    assert {"old-2.html", "assets/menu-2.html"} <= set(own_addresses(contents_of(book(tmp_path, files))).values())


def test_an_address_has_no_mark_that_a_host_refuses(tmp_path):
    contents = contents_of(book(tmp_path, dict.fromkeys(["index.md", "# Spells.md", "## Spells.md"], "")))
    assert set(own_addresses(contents).values()) == {"index.html", "Spells.html", "Spells-2.html"}


def test_redirects_stay_in_the_site_and_replace_nothing(tmp_path):
    files = {
        "rules/core.md": front(
            redirect_from="[/old/srd/, /print, /../out, /SHOP, /.git/x, /assets/menu.js/]", permalink="/core/"
        ),
        "shop.md": front(redirect_to='https://example.org/?a=1&b="2"'),
        "moved.md": front(redirect_to="/rules/core/#saves"),
        "script.md": front("Text", redirect_to="javascript:alert(1)"),
    }
    contents = contents_of(book(tmp_path, files))
    documents = contents.redirects.documents(taken=())
    assert {address: text.decode().split('href="')[1].split('"')[0] for address, text in documents.items()} == {
        "old/srd/index.html": "../../rules/core.html",
        "print.html": "rules/core.html",
        "core/index.html": "../rules/core.html",
        "shop.html": "https://example.org/?a=1&amp;b=&quot;2&quot;",
        "moved.html": "rules/core.html#saves",
    }
    assert "script.md: redirect_to" in contents.problems[0]


def test_the_logo_and_what_the_stylesheet_names_are_published(tmp_path):
    files = {
        "tableside.toml": 'logo = "art/logo.svg"\nstylesheet = "css/book.css"',
        "css/book.css": "@font-face { src: url('../art/My%20Face.woff2?v=2') }",
        **dict.fromkeys(["a.md", "art/logo.svg", "art/My Face.woff2", "art/other.svg"], ""),
    }
    assert set(completed(book(tmp_path, files)).files) == {"art/logo.svg", "css/book.css", "art/My Face.woff2"}
    with pytest.raises(BuildError, match=r"tableside.toml:1: logo must be .* “art/logo.svg”"):
        contents_of(book(tmp_path, {"tableside.toml": 'logo = "docs/art/logo.svg"'}))


@pytest.mark.parametrize(
    ("files", "title"),
    [
        ({"_config.yml": "title: Cairn", "README.md": "# Other"}, "Cairn"),
        ({"Home.md": "# Welcome to the Delve wiki!", "README.md": "# Other"}, "Delve wiki"),
        ({"_config.yml": "[", "README.md": "## The **Old** Ways\n## Use"}, "The Old Ways"),
        ({"README.md": "# Introduction"}, "My rules"),
        ({"README.md": "# Faster. Better. Free!"}, "My rules"),
        ({"tableside.toml": 'title = "Ours"', "README.md": "# Other"}, "Ours"),
    ],
)
def test_a_book_is_named_as_it_names_itself(tmp_path, files, title):
    assert book(tmp_path / "my-rules", files).settings.title == title


def test_a_home_page_called_home_is_headed_by_the_sites_title(tmp_path):
    contents = contents_of(book(tmp_path, {"README.md": front(title="Home"), "_config.yml": "title: Cairn"}))
    assert contents.pages["README.md"].title == "Cairn"


@pytest.mark.parametrize(
    ("path", "text", "language"),
    [
        ("a.md", front(lang="pt_BR"), "pt-BR"),
        ("es/combat.md", "", "es"),
        ("README.zh-CN.md", "", "zh-CN"),
        ("localization/first-edition/brazilian-portuguese.md", "", "pt"),
        ("i18n/fr/docs/a.md", "", "fr"),
        ("localization/guide.md", "", "cs"),
        ("monsters/it.md", front(language="Orc"), "cs"),
        ("peoples/french.md", "", "cs"),
        ("gm/a.md", "", "cs"),
    ],
)
def test_a_translation_is_known_by_its_place(path, text, language):
    assert language_of(parse_source(path, text), "cs") == language


def test_a_book_past_a_limit_is_refused_before_it_is_read(tmp_path, monkeypatch):
    with pytest.raises(BuildError, match=r"big.md: 5.1 MB is over a page's limit of 5 MB"):
        contents_of(book(tmp_path / "big", {"big.md": b"\xff" * 5_100_000}))
    with pytest.raises(BuildError, match="nested 30 deep at most"):
        contents_of(book(tmp_path / "deep", {"a/" * 31 + "a.md": ""}))
    with pytest.raises(BuildError, match="no Markdown page"):
        contents_of(book(tmp_path / "empty", {"a.pdf": ""}))
    monkeypatch.setattr(limits, "MOST_PAGES", 2)
    with pytest.raises(BuildError, match="3 pages is over the limit of 2"):
        contents_of(book(tmp_path / "many", dict.fromkeys(["a.md", "b.md", "c.md"], b"\xff")))


def test_hosts_limits_are_warned_of_only_when_passed():
    at_limit = {f"{number}.html": 1 for number in range(999)} | {"map.png": 25 * 2**20}
    assert list(limits.host_warnings(at_limit)) == []
    large, many = limits.host_warnings(at_limit | {"song.mp3": 26 * 2**20})
    assert large.startswith("song.mp3 is 26.0 MiB")
    assert many.startswith("The site has 1,001 files")
