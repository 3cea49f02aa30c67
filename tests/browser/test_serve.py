from playwright.sync_api import expect

from tests.support.chromium import value
from tests.support.manual import files_in
from tests.support.serving import serving
from tests.support.sites import write_files


def test_serve_follows_pages_rules_and_python_and_survives_a_broken_edit(page, tmp_path):
    files = {"tableside.toml": "games = []", **files_in("writing-a-game.md")}
    prose, code = "docs/lantern/index.md", "games/lantern/delve.py"
    with serving(write_files(tmp_path, files)) as address:
        page.goto(f"{address}lantern/index.html?flames=1")
        expect(value(page, "success")).to_have_attribute("value", "3/8")

        write_files(tmp_path, {prose: files[prose] + "\nA new line.\n"})
        expect(page.locator("article")).to_contain_text("A new line.")

        write_files(tmp_path, {"house_rules.toml": "[lantern]\nsides = 10"})
        expect(value(page, "success")).to_have_attribute("value", "1/2")

        write_files(tmp_path, {code: files[code] + "oops(\n"})
        expect(page.locator(".build-problem")).to_contain_text("delve.py:")
        expect(page.locator("article")).to_contain_text("A new line.")

        write_files(tmp_path, {code: files[code].replace(">=", ">")})
        expect(value(page, "success")).to_have_attribute("value", "2/5")
        expect(page.locator(".build-problem")).to_be_empty()

        write_files(tmp_path, {"docs/lantern/more.md": "# Further down"})
        expect(page.locator(".md-nav--primary")).to_contain_text("Further down")


def test_serve_shows_a_book_and_follows_it(page, tmp_path):
    files = {
        "README.md": "# Old Ways\n\nSee [[Saves]].",
        "Rules (core)/# Saves.md": "---\ntitle: Saves\nredirect_from: /old/saves/\n---\n## Luck\n\nFirst words.",
        "Lore.md": "# Lore",
    }
    book = write_files(tmp_path / "book", files)
    with serving(tmp_path, "--book", "book") as address:
        page.goto(f"{address}old/saves/#luck")
        expect(page).to_have_url(f"{address}Rules%20%28core%29/Saves.html#luck")
        expect(page).to_have_title("Saves · Old Ways")

        for words in ("Second words.", "Third words."):
            write_files(book, {"Rules (core)/# Saves.md": f"# Saves\n\n{words}"})
            expect(page.locator("article")).to_contain_text(words)

        write_files(book, {"Rules (core).md": "# Legends"})
        expect(page.locator("a[rel=prev]")).to_contain_text("Legends")

        assert page.goto(f"{address}Lore").status == 200
        assert page.goto(f"{address}no/such/page.html").status == 404
        expect(page.locator("h1")).to_have_text("Page not found")
    assert sorted(each.name for each in book.iterdir()) == ["Lore.md", "README.md", "Rules (core)", "Rules (core).md"]
