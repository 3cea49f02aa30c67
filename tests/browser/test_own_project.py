"""A game master's whole way, from the wheel to a folder with no network, following the manual."""

import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.chromium import live, value
from tests.support.manual import files_in
from tests.support.sites import CHECKOUT, write_files
from tests.support.table import Table


def run(*words, cwd):
    environment = {name: setting for name, setting in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(words, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    """`tableside` from the wheel. Its dependencies are borrowed by path, which leaves the checkout out of reach."""
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", CHECKOUT, cwd=folder)
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    scripts = folder / "venv" / Path(sysconfig.get_path("scripts")).name
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        scripts.parent,
        "install",
        "--no-deps",
        *folder.glob("*.whl"),
        cwd=folder,
    )
    (next(scripts.parent.rglob("site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    (scripts / "deno").symlink_to(Path(sysconfig.get_path("scripts")) / "deno")
    assert str(folder) in run(scripts / "python", "-c", "import macros; print(macros.__file__)", cwd=os.sep)
    return scripts / "tableside"


@pytest.fixture(scope="module")
def folder(command, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    run(command, "new", "our-table", cwd=home)
    project = home / "our-table"
    assert (project / ".github/workflows/pages.yml").exists()
    run(command, "build", "--strict", cwd=project)
    run(
        command,
        "build",
        "--zip",
        home / "site.zip",
        cwd=write_files(project, files_in("house-rules.md", "writing-a-game.md")),
    )
    with zipfile.ZipFile(home / "site.zip") as packed:
        packed.extractall(home / "unpacked")
    return next((home / "unpacked").glob("*/index.html")).parent.as_uri()


@pytest.fixture
def page(new_context):
    return new_context(offline=True).new_page()


def test_an_empty_folder_builds_the_whole_site(command, site, tmp_path):
    run(command, "build", cwd=tmp_path)
    pages = ({path.relative_to(each) for path in each.rglob("*.html")} for each in (site, tmp_path / "site"))
    assert next(pages) == next(pages)


def test_the_tutorials_game_answers_and_rolls(page, folder):
    page.goto(f"{folder}/index.html")
    page.get_by_role("link", name="Delve").click()
    page.get_by_label("Raise Flames").click()
    expect(value(live(page), "success")).to_have_attribute("value", "387/512")
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator(".ruling .die")).to_have_count(3)
    page.goto(f"{folder}/lantern/index.html")
    expect(page.locator("article")).to_contain_text("75.6% of the time")


def test_the_tutorials_sheet_keeps_a_character_and_rolls(page, folder):
    page.goto(f"{folder}/lantern/table.html")
    table = Table(page, f"{folder}/").settled().tap("Try the sample", "Raise Flames")
    page.reload()
    table.settled().tap("Cellar 6+")
    expect(value(live(page), "success")).to_have_attribute("value", "3471/4096")
    expect(table.tap("Roll").screen.locator(".ruling .die")).to_have_count(4)


def test_house_rules_reach_prose_tables_and_live_answers(page, folder):
    page.goto(f"{folder}/hexidecimate/calculators/check.html?bonus=0&difficulty=difficult")
    expect(value(live(page), "need")).to_have_attribute("value", "14")
    page.goto(f"{folder}/hexagram/calculators/abilities.html?perception=15")
    expect(value(live(page), "perception")).to_have_attribute("value", "1")
    page.goto(f"{folder}/hex/size.html")
    expect(page.locator("#sizes-3 .house-rule")).to_be_visible()
    page.goto(f"{folder}/hex/skill-list.html")
    expect(page.locator("#skills-sailing")).to_contain_text("Rigging, Storms")
    page.goto(f"{folder}/hex/creation.html")
    page.locator(".house-rule", has_text="18").first.click()
    expect(page.locator(".house-rules li", has_text="18").first).to_contain_text("15")
