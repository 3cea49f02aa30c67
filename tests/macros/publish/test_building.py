"""The build as a user runs it, on a one-game project so that it is quick."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import site_build
from macros.project import Project
from macros.project.finding import open_project, what_is_built
from tests.support.questions import LIBRARY
from tests.support.sites import CHECKOUT, COMMAND, build_site, tableside, write_files

SMALL = {"tableside.toml": 'title = "<b>Us</b> & co"\ngames = ["hexagram"]'}
GAME = """from calculators import Result, calculator

@calculator("Own")
def own(rules, *, n: int = 1):
    return Result({"n": %s})
"""


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = write_files(tmp_path_factory.mktemp("project"), SMALL)
    build_site(project / "site", project)
    return project


@pytest.fixture
def project(built, tmp_path):
    return shutil.copytree(built, tmp_path / "project")


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs it in this process, which saves its imports. Gives the status, and all that it said."""

    def run(line, folder):
        monkeypatch.chdir(folder)
        status = site_build.main(line.split())
        return status, "".join(capsys.readouterr()).replace(os.sep, "/")

    return run


def test_a_project_has_only_its_games_and_its_title_stays_text(built):
    home = (built / "site/index.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Us&lt;/b&gt; &amp; co" in home
    assert "<b>Us" not in home
    assert {game for game in LIBRARY.games if (built / "site" / game).exists()} == {"hexagram", "dice"}
    assert sorted(path.name for path in built.iterdir()) == ["site", "tableside.toml"]


@pytest.mark.parametrize("game", [*sorted(LIBRARY.games.keys() - {"hexagram", "dice"}), None])
def test_any_one_game_or_none_makes_a_site_with_no_broken_link(tmp_path, game, command):
    write_files(tmp_path, {"tableside.toml": f"games = {[game] if game else []}\nmanual = {str(game is None).lower()}"})
    status, said = command("build --strict", tmp_path)
    assert status == 0, said
    assert (tmp_path / "site" / (game or "dice") / "index.html").exists()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"docs/a.md": "---\nhide: [toc]\n---\n\n# A\n{{ calculater('x') }}"},
            "docs/a.md:6: there is no macro “calculater”",
        ),
        ({"docs/a.md": "# A\n\n[b](hexagram/check.md)"}, "docs/a.md:3: the link “hexagram/check.md” leads to no page"),
        (
            {"docs/a.md": "# A\n[b](hexagram/checks.md#nope)"},
            "docs/a.md:2: the link “hexagram/checks.md#nope” leads to no heading",
        ),
        ({"docs/a.md": '# A\n\n<img src="gone.png">'}, "docs/a.md:3: the "),
        ({"docs/a.md": "# Café".encode("cp1252")}, "docs/a.md:1: save this file as UTF-8"),
        ({"tableside.toml": 'titel = "x"'}, "tableside.toml:1: titel is no setting. Did you mean “title”?"),
        ({"tableside.toml": 'colour = "x"'}, "colour is no setting. The settings are title, "),
        ({"tableside.toml": 'games = ["hexx"]'}, "Did you mean “hex”?"),
        ({"tableside.toml": 'title = "accent"\naccent = "red"'}, "tableside.toml:2: accent must be a colour"),
        ({"tableside.toml": 'pages = "vault"'}, "tableside.toml:1: pages names no folder"),
        ({"tableside.toml": "[words]\nNxt = 'x'"}, "tableside.toml:2: words.Nxt is not one of the site's words"),
        ({"house_rules.toml": "[hexagram]\nnope = 1"}, "house_rules.toml:2: hexagram.nope"),
        ({"games/own/rules.toml": "", "games/own/a.py": GAME % "1 +"}, "games/own/a.py:5: SyntaxError"),
        ({"games/own/rules.toml": "", "games/own/a.py": GAME % "1 // 0"}, "games/own/a.py:5: ZeroDivisionError"),
        (
            {"games/own/rules.toml": "", "games/own/a.py": GAME % "rules.nope"},
            "games/own/a.py:5: AttributeError: the rules have no “nope”",
        ),
        ({"games/own/rules.toml": "x = ", "games/own/a.py": GAME % "1"}, "rules.toml: Invalid value"),
        ({"games/own/rules.toml": "[about]\nx = 3", "games/own/a.py": GAME % "1"}, "rules.toml: about.x"),
        ({"games/own/a.py": GAME % "1"}, "games/own: a game needs a rules.toml"),
        ({"games/My Game/rules.toml": ""}, "games/My Game: rename this folder"),
    ],
)
def test_a_failed_build_names_the_cause_and_leaves_the_last_site(project, files, message, command):
    before = contents(project / "site")
    status, said = command("build --strict", write_files(project, files))
    assert status == 1
    assert message in said
    assert contents(project / "site") == before


@pytest.mark.parametrize("folder", ["mine", ".", "..", "docs/out", "mine/notes.txt"])
def test_a_folder_that_the_build_did_not_make_is_never_emptied(project, folder, command):
    before = contents(write_files(project, {"mine/notes.txt": "keep"}))
    assert command(f"build --site-dir {folder}", project)[0] == 1
    assert contents(project) == before


@pytest.mark.parametrize("option", ["--site-dir docs/out", "--site-dir ../vault/out", "--zip ../vault/rules.zip"])
def test_nothing_is_written_among_pages_that_are_linked_from_elsewhere(project, option, command):
    vault = write_files(project.parent / "vault", {"a.md": "# A"})
    (project / "docs").symlink_to(vault, target_is_directory=True)
    status, said = command(f"build {option}", project)
    assert (status, [each.name for each in vault.iterdir()]) == (1, ["a.md"])
    assert "apart from the site's sources" in said


def test_a_build_finds_its_project_above_and_says_what_it_did(project, command):
    files = {
        "docs/lore/a.md": "---\nhide: true\ntemplate: splash\n---\n[Gone](gone.md) <!-- the butler did it -->",
        "docs/plot.md": "---\ndraft: true\n---\nthe butler did it",
        "docs/assets/tableside.js": "",
        "docs/assets/notes.bak": "the butler did it",
    }
    status, said = command("build", write_files(project, files) / "docs/lore")
    assert status == 0
    assert f"Building the project in {project.as_posix()}" in said
    assert "a.md:5: the link “gone.md” leads to no page" in said
    assert "Left out, as drafts: plot.md" in said
    assert "Left out, as the site makes its own: assets/tableside.js" in said
    assert "with 1 problem" in said
    assert "Gone" in (project / "site/lore/a.html").read_text("utf-8")
    assert not any(b"butler" in content for content in contents(project / "site").values())


def test_a_build_beside_a_project_says_that_it_is_not_that_one(project):
    said = what_is_built(open_project(project.parent))
    assert "Tableside's own games" in said
    assert "project, run the command there" in said


def test_a_book_that_is_built_as_a_project_is_told_of_the_option(tmp_path):
    assert "add --book" in what_is_built(Project(write_files(tmp_path, {"tableside.toml": "", "combat.md": ""})))


def test_a_folder_named_with_no_option_is_told_of_it(project):
    assert "write --book site" in tableside("serve", "site", cwd=project).stderr


def test_a_site_is_not_replaced_from_inside_it(project, command):
    status, said = command("build", project / "site/hexagram")
    assert status == 1
    assert "run the command from outside it" in said


def test_a_book_needs_no_project_runs_no_python_and_is_never_written_to(tmp_path, command):
    pages = {
        "README.md": "# Old Ways\n\nRoll 2d6. [[Saves]]",
        "rules/Saves.md": "![](map.svg)",
        "rules/map.svg": "<svg/>",
    }
    book = write_files(tmp_path / "book", pages | {"games/own/rules.toml": "", "games/own/a.py": "raise SystemExit"})
    before = contents(book)
    assert command("build --book . --site-dir out", book)[0] == 1
    assert command("build --strict --book .", book)[0] == 0
    assert contents(book) == before
    assert {game for game in LIBRARY.games if (tmp_path / "book-site" / game).exists()} == {"dice"}

    for setting, folder in (("", "docs"), ('pages = "../vault"', "../vault"), ('pages = "."', ".")):
        project = write_files(tmp_path / "project", {"tableside.toml": f"games = []\n{setting}"})
        write_files(project / folder, pages)
        assert command("build --strict", project)[0] == 0
        assert contents(project / "site") == contents(tmp_path / "book-site")
        shutil.rmtree(project / "docs", ignore_errors=True)


def test_a_rename_that_windows_refuses_for_a_moment_is_tried_again(project, command, monkeypatch):
    rename, refusals = Path.rename, iter([True, False, True, True])

    def reluctant(old, new):
        if next(refusals, False):
            raise PermissionError(13, "Access is denied")
        return rename(old, new)

    monkeypatch.setattr(Path, "rename", reluctant)
    assert command("build", write_files(project, {"docs/a.md": "# A"}))[0] == 0
    assert (project / "site/a.html").exists()


def test_a_calculator_that_answers_nothing_still_builds(project, command):
    files = {"games/own/rules.toml": "", "games/own/a.py": GAME.replace('{"n": %s}', "{}, []")}
    assert command("build --strict", write_files(project, files))[0] == 0


def test_new_projects_have_identities_of_their_own(tmp_path, command):
    assert [command(f"new {name}", tmp_path)[0] for name in "ab"] == [0, 0]
    first, second = (Project(tmp_path / name).settings for name in "ab")
    assert first.title == second.title
    assert "" != first.identity != second.identity


def test_a_reader_that_stops_early_gets_no_error():
    with subprocess.Popen([*COMMAND, "calc"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as listing:
        listing.stdout.close()
        assert listing.stderr.read() == b""


def test_a_rebuild_drops_old_pages_and_keeps_a_repository_and_a_domain(project, command):
    write_files(project, {"site/.git/HEAD": "ref", "site/CNAME": "rules.example", "site/old.html": ""})
    assert command("build", project)[0] == 0
    site = project / "site"
    assert (site / ".nojekyll").exists()
    assert (site / ".git/HEAD").read_text() == "ref"
    assert (site / "CNAME").read_text() == "rules.example"
    assert not (site / "old.html").exists()


def test_a_killed_build_and_two_at_once_end_well(project):
    before = contents(project / "site")
    with subprocess.Popen([*COMMAND, "build"], cwd=project) as doomed:
        while doomed.poll() is None and not list(project.glob(".site.tableside/fresh/*")):
            time.sleep(0.01)
        doomed.kill()
    assert contents(project / "site") == before
    rivals = [subprocess.Popen([*COMMAND, "build"], cwd=project) for _ in range(2)]
    assert [rival.wait() for rival in rivals] == [0, 0]
    assert contents(project / "site") == before
    assert not (project / ".site.tableside").exists()


def test_a_build_killed_between_its_two_renames_gets_the_site_back(project, command):
    before = contents(project / "site")
    (project / ".site.tableside").mkdir()
    (project / "site").rename(project / ".site.tableside/previous")
    assert command("build", write_files(project, {"docs/a.md": "{{ table('nope') }}"}))[0] == 1
    assert contents(project / "site") == before


def test_mkdocs_itself_builds_the_same_site(site, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path / "site"], cwd=CHECKOUT, check=True
    )
    assert contents(tmp_path / "site") == contents(site)
