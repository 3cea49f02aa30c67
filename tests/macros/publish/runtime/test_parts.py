import base64
import gzip

import pytest

from calculators.core.library import Library
from calculators.core.loading import built_in_games
from macros.publish import cache
from macros.publish.runtime.archive import unpack
from macros.publish.runtime.parts import folder_only, hosted_only, publish_runtime
from tests.support.own_games import own_library


def published(site, library):
    publish_runtime(site, library)
    return {file.relative_to(site).as_posix(): file.read_bytes() for file in site.rglob("*") if file.is_file()}


def modules_in(files, *parts):
    prefixes = tuple(f"assets/runtime/hosted/{part}" for part in parts)
    contents = [content for path, content in files.items() if path.startswith(prefixes)]
    return {path for content in contents for path in unpack(gzip.decompress(content))}


def changed_parts(before, after):
    return {path.split("/")[-1].split(".")[0] for path in after if before.get(path) != after[path]}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return published(tmp_path_factory.mktemp("site"), Library(built_in_games()))


def test_a_host_and_a_folder_each_have_one_copy_of_the_same_bytes(files):
    hosted = sorted(content for path, content in files.items() if hosted_only(path))
    folder = sorted(base64.b64decode(content.split(b'"')[1]) for path, content in files.items() if folder_only(path))
    assert hosted == folder
    assert 3e6 < sum(map(len, hosted)) < 5e6
    shared = sorted(path for path in files if not hosted_only(path) and not folder_only(path))
    assert shared == ["assets/runtime/licences.txt", "assets/runtime/start.js"]


def test_only_what_runs_in_the_browser_is_shipped(files):
    shipped = modules_in(files, "stdlib", "core", "game-", "rest")
    assert {"fractions.pyc", "_pylong.pyc", "calculators/browser.pyc"} <= shipped
    assert all(path.endswith(".pyc") for path in shipped)
    assert not [path for path in shipped for word in ("tomllib", "asyncio", "loading", "house_rules") if word in path]


def test_a_first_answer_needs_no_screen_and_no_other_game(files):
    first = modules_in(files, "stdlib", "core", "game-hero.")
    assert "calculators/games/hero/roll.pyc" in first
    assert not [path for path in first for word in ("screens", "documents", "games/hex", "inspect") if word in path]


def test_a_book_ships_no_game_and_no_screen(tmp_path):
    files = published(tmp_path, Library(game for game in built_in_games() if game.name == "dice"))
    shipped = modules_in(files, "core", "game-", "rest")
    assert "calculators/dice/notation/parser.pyc" in shipped
    assert not [path for path in shipped for word in ("screens/", "documents/", "games/he") if word in path]


def test_the_licences_are_shipped(files):
    text = files["assets/runtime/licences.txt"].decode()
    assert "Mozilla Public License 2.0" in text
    assert "Python Software Foundation License" in text
    for name in ("Material for MkDocs", "minisearch", "morphdom", "lean-qr", "porter2", "@fontsource/alegreya"):
        notice = text.partition(f"\n\n{name}")[2].split("===\n\n")[1]
        assert "Permission is hereby granted" in notice


def test_a_rebuild_starts_no_program(files, tmp_path, monkeypatch):
    monkeypatch.delattr("subprocess.run")
    assert published(tmp_path, Library(built_in_games())) == files


def test_an_edit_changes_only_its_own_part(tmp_path):
    site = tmp_path / "site"
    first = published(site, own_library(tmp_path, "SIDES = 6"))
    second = published(site, library := own_library(tmp_path, "SIDES = 8"))
    assert changed_parts(first, second) == {"game-own", "start"}
    assert len(second) == len(first)

    library.games["own"].data = {"target": 14}
    assert changed_parts(second, published(site, library)) == {"rules", "start"}


def test_equal_input_builds_equal_bytes_from_an_empty_cache_and_another_folder(tmp_path, monkeypatch):
    source = "import colorsys\ndef is_face(name): return name in {'ace', 'king', 'queen', 'jack'}"
    first = published(tmp_path / "first", own_library(tmp_path / "here", source))
    (tmp_path / "empty").mkdir()
    monkeypatch.setattr(cache, "cache_folder", lambda _: tmp_path / "empty")
    assert published(tmp_path / "second", own_library(tmp_path / "there", source)) == first
    assert any((tmp_path / "empty").iterdir())
