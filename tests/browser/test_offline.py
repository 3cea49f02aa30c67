"""One visit, and then no server."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.chromium import live, value
from tests.support.hosts import MeddlingHost, host_with
from tests.support.offline import ROLL, answers_shared_link, finds, follow_link, kept_visit, pages_of, status_becomes
from tests.support.sites import hosting

# With no help from the browser's own cache, only the service worker can answer.
FORGETFUL = host_with("no-store")


@pytest.fixture
def phone(new_context):
    return new_context(service_workers="allow")


@pytest.mark.parametrize("path", ["/", "/our%20club/r%C3%A8gles/"])
def test_one_visit_keeps_everything_for_when_the_server_stops(phone, site, path):
    with hosting({path: site}, FORGETFUL) as server:
        address = server.origin + path
        page = kept_visit(phone, address + "credits.html")
    runtime = Counter(asked for asked in server.requests if "/runtime/hosted/" in asked)
    assert set(runtime.values()) == {1}
    assert not [asked for asked in server.requests if re.search(r"/runtime/folder/|\.zip|/hex/", asked)]
    assert len(server.requests) < 60

    page.close()
    page = phone.new_page()
    answers_shared_link(page, address + ROLL)
    status_becomes(page, "Ready offline")
    read = "addresses => Promise.all(addresses.map(async (address) => (await fetch(address)).text()))"
    texts = page.evaluate(read, [address + name for name in pages_of(site)])
    assert texts == [(site / name).read_bytes().decode() for name in pages_of(site)]
    page.goto(address + "hex")
    assert page.url == address + "hex/index.html"
    page.goto(address)
    finds(page, "initiative")


def test_no_page_asks_another_host_and_every_calculator_answers_offline(phone, site):
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    with hosting({"/rules/": site}, FORGETFUL) as server:
        address = server.origin + "/rules/"
        page = kept_visit(phone, address)
    for name in pages_of(site):
        follow_link(page, address + name)
        page.wait_for_url(re.compile(re.escape(name)))
        expect(page.locator("form[data-calculator]:not([data-state=live])")).to_have_count(0)
        # A change of page leaves the head alone, so that is read here.
        head = (site / name).read_text(encoding="utf-8").partition("</head>")[0]
        assert not re.findall(r"""(?:src|href)=["']?(?:\w+:)?//""", head), name
    assert [url for url in asked if not url.removeprefix("blob:").startswith((server.origin + "/", "data:"))] == []


def test_keeping_waits_for_python_and_moves_nothing(phone, site):
    held = []
    with hosting({"/": site}) as server:
        page = phone.new_page()
        phone.route("**/hosted/stdlib*", lambda route: held.append(route))
        page.goto(f"{server.origin}/guide/offline.html")
        status_becomes(page, "Saving for offline…")
        watched = [page.locator(each).first for each in (".offline-button", ".md-header__title", ".page h2", "footer")]
        places = [each.bounding_box() for each in watched]
        while not held:
            page.wait_for_timeout(20)
        held[0].continue_()
        expect(page.locator(".offline-panel")).to_contain_text("Ready offline")
        last_part = max(at for at, asked in enumerate(server.requests) if "/runtime/hosted/" in asked)
        assert server.requests.index("/service-worker.js") > last_part
        assert [each.bounding_box() for each in watched] == places


def test_a_widget_lives_after_going_away_and_back(phone, site):
    with hosting({"/rules/": site}, FORGETFUL) as server:
        page = kept_visit(phone, f"{server.origin}/rules/{ROLL}?pool=5")
    for leave in (lambda: page.click(".offline-button"), lambda: page.goto("about:blank")):
        leave()
        expect(page.locator("form[data-calculator]")).to_have_count(0)
        page.go_back()
        for pool, chance in (("6", "65.6%"), ("5", "50%")):
            live(page).locator("[name=pool]").fill(pool)
            expect(value(live(page), "success")).to_have_text(chance)
        page.wait_for_url(re.compile("pool=5"))


def test_a_host_that_redirects_and_adds_markup(phone, site):
    with hosting({"/rules/": site}, MeddlingHost) as server:
        address = server.origin + "/rules/"
        page = kept_visit(phone, address + "credits.html")
        assert page.url == address + "credits"
    for spelling in (ROLL, ROLL.removesuffix(".html"), ROLL.replace(".html", "/"), ROLL.upper()):
        answers_shared_link(page, address + spelling)


def test_a_cache_cleared_by_someone_else_is_noticed_and_filled_again(phone, site):
    clear = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
    with hosting({"/": site}, FORGETFUL) as server:
        page = kept_visit(phone, server.origin)
        page.evaluate(clear)
        server.folders = {}
        page.evaluate("dispatchEvent(new Event('online'))")
        status_becomes(page, "Not ready offline")
        server.folders = {"/": site}
        page.reload()
        status_becomes(page, "Ready offline")
    answers_shared_link(page, f"{server.origin}/{ROLL}")


def test_it_installs_as_an_app(phone, site):
    with hosting({"/rules/": site}) as server:
        address = server.origin + "/rules/"
        page = kept_visit(phone, address + ROLL)
        page.click(".offline-button")
        page.wait_for_url("**/guide/offline.html")
        chromium = phone.new_cdp_session(page)
        found = chromium.send("Page.getAppManifest")
        assert found["errors"] == []
        manifest = found["manifest"]
        assert (manifest["scope"], manifest["id"]) == (address, address + "index.html")
        objections = chromium.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {each["errorId"] for each in objections} <= {"in-incognito"}
        measure = """async src => {
            const image = Object.assign(new Image(), {src});
            await image.decode();
            return `${image.width}x${image.height}`;
        }"""
        apple = {"url": page.get_attribute("[rel=apple-touch-icon]", "href"), "sizes": "180x180"}
        for icon in (*manifest["icons"], apple):
            assert page.evaluate(measure, icon["url"]) == icon["sizes"]


def test_the_install_check_waits_for_python_but_not_for_ever(phone, address):
    phone.add_init_script("onload = () => (globalThis.hadManifest = !!document.querySelector('[rel=manifest]'))")
    stalled = []
    phone.route("**/hosted/wasm.*", lambda route: stalled.append(route))
    page = phone.new_page()
    page.goto(address + ROLL)
    assert page.evaluate("hadManifest") is False
    expect(page.locator("link[rel=manifest]")).to_have_attribute("href", address + "assets/app/manifest.json")
    assert page.evaluate("tablesidePython.state") == "loading"
    stalled[0].abort()


def test_a_browser_that_refuses_says_so(phone, address):
    phone.add_init_script("delete Navigator.prototype.serviceWorker")
    page = phone.new_page()
    answers_shared_link(page, address + ROLL)
    status_becomes(page, "Online only")
