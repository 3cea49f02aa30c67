"""What the tests of offline use ask of a page."""

from playwright.sync_api import expect

from tests.support.chromium import live, value

ROLL = "hex/calculators/roll.html"


def status_becomes(page, words):
    expect(page.locator(".offline-button")).to_have_attribute("title", words)


def kept_visit(context, address):
    """A new tab, once the site is stored."""
    page = context.new_page()
    page.goto(address)
    status_becomes(page, "Ready offline")
    return page


def answers_shared_link(page, address):
    page.goto(f"{address}?pool=5")
    expect(value(live(page), "success")).to_have_text("50%")


def finds(page, words):
    page.click(".md-header__button[for=__search]")
    page.locator(".md-search__input").press_sequentially(words)
    expect(page.locator(".md-search-result__link").first).to_contain_text(words, ignore_case=True)


def pages_of(site):
    return sorted(page.relative_to(site).as_posix() for page in site.rglob("*.html") if page.name != "404.html")


def follow_link(page, href):
    add = "href => Object.assign(document.body.appendChild(document.createElement('a')), {href}).click()"
    page.evaluate(add, href)
