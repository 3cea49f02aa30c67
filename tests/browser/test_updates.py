"""A hosted site changes under a phone that has kept it."""

import shutil

import pytest
from playwright.sync_api import expect

from macros.project import Project
from macros.publish.building import build
from tests.support.chromium import live, value
from tests.support.hosts import host_with
from tests.support.offline import ROLL, answers_shared_link, follow_link, kept_visit, status_becomes
from tests.support.sites import hosting, write_files

PATH = "/club/"
# Whatever the browser has once fetched, it would never ask for again.
CLINGING = host_with("max-age=31536000")
PROJECT = {"tableside.toml": 'games = ["hex"]'}
EDITIONS = {
    "first": {"docs/news.md": "# News\n\nWe meet on Monday."},
    "reworded": {"docs/news.md": "# News\n\nWe meet on Friday."},
    "house-ruled": {
        "docs/news.md": "# News\n\nWe meet on Sunday.",
        "house_rules.toml": "[hex]\ndice_per_average_success = 1",
    },
}
STORED = """async () => {
    const stored = {};
    for (const name of await caches.keys()) {
        const addresses = (await (await caches.open(name)).keys()).map(({url}) => url);
        stored[name] = addresses.filter((url) => !url.includes("/tabs/")).sort();
    }
    return stored;
}"""


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    folders = {name: write_files(tmp_path_factory.mktemp(name), PROJECT | files) for name, files in EDITIONS.items()}
    for project in folders.values():
        build(Project(project), project / "site")
    return {name: project / "site" for name, project in folders.items()}


@pytest.fixture
def phone(new_context):
    return new_context(service_workers="allow")


@pytest.fixture
def server(editions):
    with hosting({PATH: editions["first"]}, CLINGING) as server:
        server.address = server.origin + PATH
        yield server


def publish(server, site, page):
    server.folders[PATH] = site
    server.requests.clear()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def news(page, address):
    """What this page is given when it asks for the news."""
    return page.evaluate(
        "async to => (await (await fetch(to)).text()).match(/meet on (\\w+)/)[1]", address + "news.html"
    )


def follows_house_rule(page, does):
    """Five dice average enough only under the house rule."""
    expect(value(live(page), "can_take_average")).to_have_text("Yes" if does else "No")


def test_an_update_is_announced_and_reloading_loses_nothing(phone, server, editions):
    page = kept_visit(phone, server.address + ROLL)
    page.fill("[name=pool]", "5")
    page.click("[data-action=roll]")
    rolled = live(page).locator(".ruling").text_content()
    page.evaluate("localStorage.kept = 'a character'")
    publish(server, editions["reworded"], page)
    expect(page.locator(".update-notice")).to_contain_text("Update ready")
    with page.expect_navigation():
        page.get_by_role("button", name="Reload").click()
    status_becomes(page, "Ready offline")
    assert news(page, server.address) == "Friday"
    expect(value(live(page), "success")).to_have_text("50%")
    expect(page.locator(".ruling")).to_have_text(rolled)
    expect(page.locator(".recent li")).to_have_count(0)
    assert page.evaluate("localStorage.kept") == "a character"
    expect(page.locator(".update-notice")).to_be_empty()


def test_a_return_visit_finds_a_one_word_edit_by_itself_and_fetches_only_that(phone, server, editions):
    kept_visit(phone, server.address).close()
    first, reworded = editions["first"], editions["reworded"]
    server.folders[PATH] = reworded
    server.requests.clear()
    page = phone.new_page()
    page.goto(server.address + "news.html")
    status_becomes(page, "Update ready")
    fetched = {reworded / asked.removeprefix(PATH) for asked in server.requests}
    earlier = {file.read_bytes() for file in first.rglob("*") if file.is_file()}
    assert not [file for file in fetched if file.read_bytes() in earlier]
    assert len(fetched) <= 5, fetched
    assert sum(file.stat().st_size for file in fetched) < 200_000
    page.reload()
    expect(page.locator(".page")).to_contain_text("Friday")


def test_an_interrupted_update_changes_nothing_and_is_resumed(phone, server, editions, tmp_path):
    page = kept_visit(phone, server.address)
    partial = shutil.copytree(editions["house-ruled"], tmp_path / "site")
    (rules,) = partial.glob("assets/runtime/hosted/rules.*")
    listen = """name => {
        window.failure = "";
        new BroadcastChannel(name).onmessage = ({data}) => window.failure = data;
    }"""
    for spoil in (lambda: rules.write_bytes(rules.read_bytes()[:-9]), rules.unlink):
        spoil()
        page.evaluate(listen, f"tableside {server.address}")
        publish(server, partial, page)
        assert rules.name in page.wait_for_function("window.failure").json_value()
        assert news(page, server.address) == "Monday"

    answers_shared_link(page, server.address + ROLL)
    follows_house_rule(page, False)
    assert news(page, server.address) == "Monday"
    status_becomes(page, "Ready offline")

    publish(server, editions["house-ruled"], page)
    status_becomes(page, "Update ready")
    assert not [asked for asked in server.requests if "/packs/" in asked]
    page.reload()
    follows_house_rule(page, True)


def test_a_first_visit_that_cannot_be_kept_says_why_and_tries_again(phone, server, editions, tmp_path):
    server.folders[PATH] = partial = shutil.copytree(editions["first"], tmp_path / "site")
    shutil.rmtree(partial / "assets/packs")
    page = phone.new_page()
    page.clock.install()
    page.goto(server.address + "guide/offline.html")
    status_becomes(page, "Not ready offline")
    expect(page.locator(".offline-panel")).to_contain_text(".bin is missing")
    server.folders[PATH] = editions["first"]
    page.clock.fast_forward(10_000)
    status_becomes(page, "Ready offline")


def test_a_stale_cache_in_front_of_the_host_does_not_get_in(phone, server, editions, tmp_path):
    page = kept_visit(phone, server.address)
    stale = shutil.copytree(editions["reworded"], tmp_path / "site")
    for path in ("news.html", "assets/runtime/start.js"):
        shutil.copyfile(editions["first"] / path, stale / path)
    publish(server, stale, page)
    status_becomes(page, "Update ready")
    page.reload()
    status_becomes(page, "Ready offline")
    assert news(page, server.address) == "Friday"


def test_each_of_two_tabs_is_wholly_one_version(phone, server, editions):
    staying, moving = (kept_visit(phone, f"{server.address}{ROLL}?pool=5") for _ in range(2))
    for edition in ("reworded", "house-ruled"):
        publish(server, editions[edition], moving)
        status_becomes(moving, "Update ready")
        moving.reload()
        status_becomes(moving, "Ready offline")
    server.folders.clear()
    follows_house_rule(moving, True)
    assert news(moving, server.address) == "Sunday"

    # A browser stops an idle service worker, which must still know whose page is whose.
    chromium = phone.new_cdp_session(staying)
    chromium.send("ServiceWorker.enable")
    chromium.send("ServiceWorker.stopAllWorkers")
    status_becomes(staying, "Update ready")
    staying.get_by_role("button", name="Later").click()
    assert news(staying, server.address) == "Monday"
    follows_house_rule(staying, False)

    follow_link(staying, server.address + "news.html")
    expect(staying.locator(".page")).to_contain_text("Sunday")
    assert staying.evaluate("tablesideOffline.version") == moving.evaluate("tablesideOffline.version")


def test_a_link_to_a_page_that_only_the_new_version_has(phone, server, editions):
    kept_visit(phone, server.address).close()
    server.folders[PATH] = editions["house-ruled"]
    page = kept_visit(phone, server.address + "house-rules.html")
    follow_link(page, f"{server.address}{ROLL}?pool=5")
    follows_house_rule(page, True)


def test_sites_beside_and_inside_each_other_keep_their_own_caches(phone, server, editions):
    others = {PATH + "inner/": editions["reworded"], "/club-two/": editions["first"]}
    server.folders = others | server.folders
    outer = kept_visit(phone, server.address)
    follow_link(outer, server.address + "inner/news.html")
    expect(outer.locator(".page")).to_contain_text("Friday")
    status_becomes(outer, "Ready offline")
    assert outer.evaluate("navigator.serviceWorker.controller.scriptURL").endswith("/inner/service-worker.js")
    kept_visit(phone, server.origin + "/club-two/").close()
    outer.goto(server.address)
    outer.evaluate("caches.open('a blog').then(cache => cache.put('/blog', new Response('post')))")

    before = outer.evaluate(STORED)
    publish(server, editions["house-ruled"], outer)
    status_becomes(outer, "Update ready")
    after = outer.evaluate(STORED)
    assert len(before["python-snapshots"]) == 3
    assert [name for name in before if before[name] != after.get(name)] == [f"tableside {server.address}"]

    server.folders.clear()
    for path, day in ((PATH, "Sunday"), (PATH + "inner/", "Friday"), ("/club-two/", "Monday")):
        outer.goto(f"{server.origin}{path}news.html")
        expect(outer.locator(".page")).to_contain_text(day)


def test_a_preview_keeps_nothing_and_replaces_a_site_kept_at_its_address(phone, server, editions, tmp_path):
    page = kept_visit(phone, server.address + "guide/offline.html")
    build(Project(editions["reworded"].parent), tmp_path / "site", serving=True)
    assert not list((tmp_path / "site").rglob("*.zip"))
    phone.new_cdp_session(page).send("Network.clearBrowserCache")
    publish(server, tmp_path / "site", page)
    status_becomes(page, "Preview")
    expect(page.locator(".page")).to_contain_text("A preview has no zip")
    page.wait_for_function("tablesidePython.isComplete")
    assert page.evaluate("navigator.serviceWorker.getRegistrations().then(all => all.length)") == 0


def test_reloading_keeps_a_fight_and_a_half_pasted_monster(phone, server, editions):
    page = kept_visit(phone, server.address + "hex/table.html?view=fight")
    paste = page.get_by_label("Stat blocks, or a line each")
    paste.fill("Ida: attack 10, defense 6, stun 3, health 5, initiative 6")
    page.get_by_role("button", name="Add these").click()
    expect(paste).to_have_value("")
    page.evaluate("document.querySelectorAll('[data-screens] details').forEach(each => each.open = true)")
    paste.fill("Lizard: attack 8,")
    publish(server, editions["house-ruled"], page)
    with page.expect_navigation():
        page.get_by_role("button", name="Reload").click()
    status_becomes(page, "Ready offline")
    expect(page.locator(".screen")).to_contain_text("Ida")
    expect(paste).to_have_value("Lizard: attack 8,")
    expect(paste).to_be_visible()
