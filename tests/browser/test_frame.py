"""What surrounds a page: the search box, the menu, the colours, and moving between pages."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import control_faults, serious_violations
from tests.support.chromium import DESKTOP, PHONE
from tests.support.hosts import MeddlingHost
from tests.support.sites import build_site, hosting, write_files

SEARCH_BUTTON = ".md-header__button[for=__search]"
RESULTS = ".md-search-result__list a"
IS_AT_END = "scrollY + innerHeight >= document.documentElement.scrollHeight - 4"
SPELLS = 250
CALLOUTS = ("note", "example", "tip", "question", "quote", "success", "warning", "danger")


def right_edge(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"]


def test_search_on_a_phone_fits_the_screen_and_keeps_the_readers_place(page, address):
    width = PHONE["viewport"]["width"]
    page.goto(f"{address}hex/combat.html")
    page.evaluate("scrollTo(0, 900)")
    page.tap(SEARCH_BUTTON)
    page.keyboard.type("total defense")
    expect(page.locator(RESULTS).first).to_contain_text("Total Defense")
    assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [width, width]
    assert right_edge(page.locator(RESULTS).first) <= width
    assert serious_violations(page) == []

    page.get_by_role("button", name="Clear").tap()
    expect(page.locator(".md-search__input")).to_have_value("")
    expect(page.locator(".md-search__input")).to_be_focused()
    page.get_by_role("button", name="Close").tap()
    expect(page.locator(".md-search-result__meta")).to_be_hidden()
    assert page.evaluate("scrollY") == 900

    page.tap(SEARCH_BUTTON)
    page.keyboard.type("total defense")
    page.locator(RESULTS).filter(has_text=re.compile("^Total Defense")).first.tap()
    expect(page.locator("#total-defense:target")).to_be_in_viewport()
    # Just under the header, unless the page ends too soon for that.
    top, is_at_end = page.locator("#total-defense").bounding_box()["y"], page.evaluate(IS_AT_END)
    assert 48 <= top < (300 if is_at_end else 100)


def test_the_drawer_leads_to_headings_and_pages_from_a_host_and_a_folder(new_context, root):
    page = new_context(reduced_motion="reduce").new_page()
    page.goto(f"{root}hex/combat.html")
    drawer = page.get_by_role("dialog", name="Menu")
    page.tap(".menu-button")
    expect(drawer.locator("[aria-current=page]")).to_have_text("Combat")
    expect(drawer.locator("[aria-current=page]")).to_be_in_viewport()
    expect(drawer.locator(".outline a").nth(5)).to_be_in_viewport()
    drawer.get_by_role("link", name="Cover", exact=True).tap()
    expect(drawer).to_have_count(0)
    expect(page.locator("#cover")).to_be_in_viewport()

    page.tap(".menu-button")
    drawer.get_by_role("button", name="HERO", exact=True).tap()
    drawer.locator("a[href$='hero/contests.html']").tap()
    expect(page.locator("body")).to_have_attribute("data-game", "hero")
    page.tap(".menu-button")
    expect(drawer.locator("[aria-current=page]")).to_have_attribute("href", f"{root}hero/contests.html")
    assert control_faults(page, 320) + serious_violations(page) == []
    page.keyboard.press("Escape")
    expect(page.locator(".menu-button")).to_be_focused()


def test_a_desktop_has_the_menu_beside_a_page_and_the_whole_width_for_a_screen(new_context, address):
    page = new_context(**DESKTOP, is_mobile=False, has_touch=False).new_page()
    page.goto(f"{address}hex/size.html")
    page.keyboard.press("n")
    expect(page.locator(".md-nav--primary [aria-current=page]")).to_have_text("Move")
    expect(page.locator(".md-tabs [aria-current]")).to_have_text("HEX")
    page.locator(".md-nav--primary").get_by_role("link", name="Combat").click()
    page.get_by_role("navigation", name="On this page").get_by_role("link", name="Cover").click()
    expect(page.locator(".md-nav--secondary [aria-current]")).to_have_text("Cover")

    page.locator(".md-nav--primary a[href$='hex/table.html']").click()
    expect(page.locator(".md-sidebar--primary")).to_be_hidden()
    assert page.locator(".page").bounding_box()["width"] > 1280
    page.go_back()
    expect(page.locator(".md-sidebar--primary")).to_be_visible()
    expect(page.locator("#cover")).to_be_in_viewport()


def test_the_choice_of_colours_is_kept_until_it_is_the_devices_again(new_context, address):
    page = new_context(color_scheme="light").new_page()
    page.goto(f"{address}hex/size.html")
    body = page.locator("body")
    page.tap(".scheme-button")
    page.goto(f"{address}index.html")
    expect(body).to_have_attribute("data-md-color-scheme", "slate")
    page.tap(".scheme-button")
    expect(body).to_have_attribute("data-md-color-scheme", "default")
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.endsWith('__palette'))") == []
    page.emulate_media(color_scheme="dark")
    expect(body).to_have_attribute("data-md-color-scheme", "slate")


def test_the_browsers_own_bar_has_the_headers_colour(page, address):
    is_matched = """document.querySelector("meta[name=theme-color]").content
        === getComputedStyle(document.querySelector(".md-header")).backgroundColor"""
    page.goto(address)
    page.get_by_role("link", name="HERO System").tap()
    expect(page.locator("body")).to_have_attribute("data-game", "hero")
    page.wait_for_function(is_matched)
    page.tap(".scheme-button")
    page.wait_for_function(is_matched)


def test_back_and_forward_return_to_the_readers_place(page, address):
    page.goto(f"{address}hex/combat.html")
    page.evaluate("scrollTo(0, 700); document.querySelector('.neighbours [rel=next]').click()")
    expect(page.locator("h1")).to_contain_text("Damage")
    page.evaluate("scrollTo(0, 500)")
    page.go_back()
    expect(page.locator("h1")).to_contain_text("Combat")
    assert page.evaluate("scrollY") == 700
    page.go_forward()
    expect(page.locator("h1")).to_contain_text("Damage")
    assert page.evaluate("scrollY") == 500


def test_the_header_shows_that_a_page_is_on_its_way(page, address):
    held = []
    page.route("**/hex/move.html", lambda route: held.append(route))
    page.goto(f"{address}hex/size.html")
    with page.expect_request("**/hex/move.html"):
        page.tap(".neighbours [rel=next]")
    expect(page.locator(".md-header.is-waiting")).to_be_visible()
    held.pop().continue_()
    expect(page.locator("h1")).to_contain_text("Move")
    expect(page.locator(".is-waiting")).to_have_count(0)


def test_a_games_rules_are_one_tap_from_the_top_of_its_front_page(page, address):
    page.goto(f"{address}hex/index.html")
    page.get_by_role("link", name="Rules", exact=True).tap()
    expect(page.get_by_role("link", name="Rolling dice Difficulty")).to_be_in_viewport()


def test_links_that_a_host_has_stripped_of_html_change_the_page_in_place(page, site):
    with hosting({"/": site}, MeddlingHost) as server:
        page.goto(f"{server.origin}/hex/size")
        page.evaluate("window.isSameVisit = true")
        page.evaluate("for (const link of document.links) link.href = link.href.replace(/(index)?[.]html/, '')")
        page.tap(".neighbours [rel=next]")
        expect(page.locator("h1")).to_contain_text("Move")
        assert page.url == f"{server.origin}/hex/move"
        page.tap(".menu-button")
        expect(page.locator("[aria-current=page]")).to_have_text("Move")
        page.keyboard.press("Escape")
        page.go_back()
        expect(page.locator("h1")).to_contain_text("Size")
        assert page.evaluate("window.isSameVisit")


def test_every_page_can_be_reached_without_the_script(new_context, site, address):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(f"{address}hex/size.html")
    expect(page.locator(SEARCH_BUTTON)).to_be_hidden()
    page.tap(".menu-button")
    expect(page.locator("h1")).to_have_text("All pages")
    listed = {link.get_attribute("href").removeprefix("../") for link in page.locator(".page a").all()}
    built = {each.relative_to(site).as_posix() for each in site.rglob("*.html")}
    assert built - {"404.html"} - listed == {"assets/menu.html"}


def test_a_page_whose_script_is_lost_offers_no_dead_controls(page, address):
    page.route("**/tableside.js", lambda route: route.abort())
    page.goto(f"{address}hex/size.html")
    expect(page.locator("html")).to_have_class("no-js")
    expect(page.locator(SEARCH_BUTTON)).to_be_hidden()
    page.goto(f"{address}index.html")
    expect(page.locator(".tray")).to_be_hidden()
    for path, waits_for_script in {"hex/table.html": ".screens", "guide/offline.html": ".offline-panel"}.items():
        page.goto(address + path)
        expect(page.get_by_text("This needs a recent browser")).to_be_visible()
        expect(page.locator(waits_for_script)).to_be_hidden()


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    settings = """
        title = "Kniha <kouzel>"
        games = []
        language = "cs"
        accent = "#ffe066"
        logo = "znak.svg"
        stylesheet = "kniha.css"
        footer = "Napsal *Někdo*. <img src=x> [Úvod](index.md)"
        licence = "[CC BY](https://example.org/by)"
        words = { "Filter" = "Filtr", "Show {count} more" = "Dalších {count}" }
    """
    callouts = "".join(f"> [!{kind}]\n> Text, [odkaz](index.md) a ==2d6==.\n\n" for kind in CALLOUTS)
    files = {f"docs/Kouzla/{number}.md": f"# Kouzlo č. {number}\n" for number in range(1, SPELLS + 1)} | {
        "tableside.toml": settings,
        "docs/index.md": "# Vítejte\n\n[První](Kouzla/1.md)\n",
        "docs/Pravidla.md": f"# Pravidla\n\n{callouts}> [!tip]- Složená\n> Skrytá\n",
        "docs/znak.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
        "docs/kniha.css": ".md-footer { font-style: italic }",
    }
    project = write_files(tmp_path_factory.mktemp("book"), files)
    return build_site(project / "site", project)


def test_a_book_has_its_own_look_and_words_and_a_menu_that_suits_a_long_folder(page, book):
    with hosting({"/kniha/": book}) as server:
        page.goto(f"{server.origin}/kniha/index.html")
        page.get_by_role("link", name="První").tap()
        expect(page).to_have_title("Kouzlo č. 1 · Kniha <kouzel>")
        expect(page.locator("html")).to_have_attribute("lang", "cs")
        expect(page.locator(".neighbours [rel=next]")).to_have_text("Další Kouzlo č. 2")
        expect(page.locator(".md-footer")).to_have_css("font-style", "italic")
        expect(page.locator(".md-footer")).to_contain_text("Napsal Někdo. <img src=x> Úvod CC BY")
        assert page.locator(".md-header img").evaluate("(logo) => logo.naturalWidth") == 9
        assert serious_violations(page) == []

        page.tap(".menu-button")
        spells = page.locator(".drawer a[href*='Kouzla/']").filter(has_text="Kouzlo")
        expect(spells).to_have_count(100)
        page.get_by_role("button", name="Dalších 100").tap()
        expect(spells).to_have_count(200)
        page.get_by_role("searchbox", name="Filtr").fill("C. 24")
        expect(spells).to_have_count(11)
        spells.last.tap()
        expect(page.locator("h1")).to_contain_text("Kouzlo č. 249")
        page.tap(".menu-button")
        expect(page.locator("[aria-current=page]")).to_be_in_viewport()
        page.keyboard.press("Escape")
        page.locator(".md-footer").get_by_role("link", name="Úvod").tap()
        expect(page.locator("h1")).to_contain_text("Vítejte")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_kind_of_callout_has_its_own_sign_and_can_be_read(new_context, book, scheme):
    page = new_context(color_scheme=scheme).new_page()
    page.goto((book / "Pravidla.html").as_uri())
    signs = "(titles) => titles.map((title) => getComputedStyle(title, '::before').maskImage)"
    assert len(set(page.locator(".admonition-title").evaluate_all(signs)) - {"none"}) == len(CALLOUTS)
    assert control_faults(page, 320) + serious_violations(page) == []
    expect(page.get_by_text("Skrytá")).to_be_hidden()
    page.emulate_media(media="print")
    assert page.get_by_text("Skrytá").evaluate("(text) => text.checkVisibility()")
    page.emulate_media(media="screen")
    page.get_by_text("Složená").tap()
    expect(page.get_by_text("Skrytá")).to_be_visible()


def test_the_page_for_a_missing_address_has_the_books_look(page, book):
    with hosting({"/kniha/": book}) as server:
        page.goto(f"{server.origin}/kniha/index.html")
        cover = page.locator(".md-header").evaluate("(header) => getComputedStyle(header).backgroundColor")
        page.route("**/nic.html", lambda route: route.fulfill(path=book / "404.html", status=404))
        page.goto(f"{server.origin}/kniha/Kouzla/nikde/nic.html")
        expect(page.locator(".md-header")).to_have_css("background-color", cover)
        expect(page.locator(".md-header img")).to_have_js_property("naturalWidth", 9)
        page.get_by_role("link", name="Home").tap()
        expect(page.locator("h1")).to_contain_text("Vítejte")


def test_a_books_page_holds_no_menu_and_its_help_claims_nothing_of_the_book(book):
    page = (book / "Kouzla/100.html").read_text("utf-8")
    assert len(page) < 6000
    assert re.findall(r"Kouzlo č\. (\d+)</a>", page) == ["99", "101"]
    help_pages = "".join((book / path).read_text("utf-8") for path in ("credits.html", "guide/index.html"))
    assert not re.search("our own|unofficial|HEX|house rule|[Cc]haracter", help_pages)


def test_the_menu_of_a_book_in_one_file_follows_the_reader(new_context, tmp_path):
    chapters = (f"# Chapter {name}\n\n## About {name}\n\n" + "Words.\n\n" * 60 for name in "ABC")
    files = {"tableside.toml": "games = []", "docs/README.md": "# A book\n\nHello.", "docs/rules.md": "".join(chapters)}
    site = build_site(tmp_path / "site", write_files(tmp_path, files))
    page = new_context(**DESKTOP).new_page()
    page.goto((site / "index.html").as_uri())
    page.get_by_role("navigation", name="Contents").get_by_role("link", name="Chapter B").click()
    current = page.locator(".md-nav--primary [aria-current=page]")
    expect(current).to_contain_text(" B")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(current).to_have_text("About C")
    expect(page.locator(".md-nav--secondary")).to_have_count(0)


def test_the_home_page_answers_rolls_and_leads_to_each_games_table(page, address):
    page.goto(address)
    hero = page.locator(".hero").bounding_box()
    page.locator(".tray").get_by_role("button", name="Roll d20").tap()
    expect(page.locator(".tray .dice-result b")).to_have_text(re.compile(r"^(1?\d|20)$"))
    assert page.locator(".hero").bounding_box() == hero
    for example, answer in {"4d6kh3": "12.2", "2d6>=8": "41.7%", "7 dice vs 3": "77.3%"}.items():
        page.get_by_role("link", name=example, exact=True).tap()
        expect(page.locator(".search-answer")).to_contain_text(answer)
        page.get_by_role("button", name="Close").tap()
    tables = [link.get_attribute("href") for link in page.get_by_role("link", name="Characters").all()]
    assert tables == [f"{game}/table.html" for game in ("hex", "hero", "hexagram", "hexidecimate")]
    expect(page.locator("[data-game=hero] .sample")).to_have_text("62.5% to make 11- on 3d6")
