"""A live answer and a search in Firefox and WebKitGTK, from a host and from a folder. Run with `-m engines`."""

import json
import time

import pytest

from tests.support import engines
from tests.support.folders import unzipped
from tests.support.hosts import host_with
from tests.support.sites import hosting

pytestmark = pytest.mark.engines

ROLL = "hex/calculators/roll.html"
ANSWER = "document.querySelector('form[data-state=live] data[data-name=success]')?.value"


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit], ids=lambda start: start.__name__)
def engine(request):
    with request.param() as engine:
        yield engine


@pytest.fixture(scope="module")
def folder(site, tmp_path_factory):
    return f"{unzipped(site, tmp_path_factory.mktemp('folder')).as_uri()}/"


@pytest.fixture(params=["address", "folder"])
def root(request):
    return request.getfixturevalue(request.param)


def wait_for(engine, expression, expected=True):
    deadline = time.monotonic() + engines.PATIENCE_SECONDS
    while (found := engine.evaluate(expression)) != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    assert found == expected


def type_into(engine, selector, text):
    engine.evaluate(f"((box) => (box.focus(), box.select()))(document.querySelector({json.dumps(selector)}))")
    engine.type(text)


def test_a_calculator_answers_what_is_typed(engine, root):
    engine.visit(f"{root}{ROLL}?pool=4&difficulty=4")
    wait_for(engine, ANSWER, "1/16")
    type_into(engine, "form[data-calculator] [name=pool]", "5")
    wait_for(engine, ANSWER, "3/16")
    assert engine.evaluate("tablesidePython.avoidsWasmGc") == isinstance(engine, engines.WebKit)


def test_a_search_finds_a_rule(engine, root):
    engine.visit(f"{root}index.html")
    type_into(engine, ".md-search__input", "teamwork")
    wait_for(engine, "[...document.querySelectorAll('.md-search-result__link')].some((a) => a.href.includes('/hex/'))")


def test_a_term_shows_its_definition(engine, root):
    engine.visit(f"{root}hex/damage.html")
    term = "document.querySelector('a[data-term$=stun]')"
    engine.evaluate(f"{term}.dispatchEvent(new PointerEvent('pointerover', {{bubbles: true, pointerType: 'mouse'}}))")
    wait_for(engine, "document.querySelector('.term-preview .formula')?.textContent", "Stun = Body")


def test_a_return_visit_answers_from_a_snapshot(engine, site):
    """A window under automation is private, and WebKit then keeps a cache only while some page is open on the site.

    So this has a host that no other test has visited, and leaves its first page open.
    """
    stored = "caches.open('python-snapshots').then((cache) => cache.keys()).then((keys) => keys.length)"
    with hosting({"/rules/": site}) as server:
        engine.visit(f"{server.origin}/rules/{ROLL}")
        wait_for(engine, ANSWER, "21/32")
        wait_for(engine, stored, 1)
        engine.open_tab()
        engine.visit(f"{server.origin}/rules/{ROLL}?pool=200&difficulty=200")
        wait_for(engine, ANSWER, f"1/{2**200}")
        assert engine.evaluate("tablesidePython.restored")


def test_a_calculator_works_after_going_back(engine, root):
    """These browsers keep the page, worker and all, while Playwright's Chromium loads it afresh."""
    engine.visit(f"{root}{ROLL}?pool=4&difficulty=4")
    wait_for(engine, ANSWER, "1/16")
    for _ in range(4):
        engine.visit(f"{root}index.html")
        engine.back()
        wait_for(engine, f"location.pathname.endsWith('{ROLL}')")
        # WebKit resets forms in a timer that it sets as the page is shown, which runs before this one.
        engine.evaluate("void (window.isSettled = false, setTimeout(() => window.isSettled = true))")
        wait_for(engine, "window.isSettled")
        wait_for(engine, "document.querySelector('[name=pool]')?.value", "4")
        wait_for(engine, ANSWER, "1/16")
    type_into(engine, "form[data-calculator] [name=pool]", "5")
    wait_for(engine, ANSWER, "3/16")


def test_pages_left_while_python_loads_hold_up_neither_the_next_nor_themselves(engine, site):
    with hosting({"/rules/": site}) as server:
        for pool in range(1, 9):
            engine.visit(f"{server.origin}/rules/{ROLL}?pool={pool}&difficulty={pool}")
            time.sleep(pool % 4 * 0.05)
        wait_for(engine, ANSWER, "1/256")
        engine.back()
        wait_for(engine, ANSWER, "1/128")


def test_one_visit_keeps_the_site_for_when_the_server_stops(engine, site):
    with hosting({"/rules/": site}, host_with("no-store")) as server:
        engine.visit(f"{server.origin}/rules/credits.html")
        wait_for(engine, "document.querySelector('.offline-button').title", "Ready offline")
    engine.open_tab()
    engine.visit(f"{server.origin}/rules/{ROLL}?pool=4&difficulty=4")
    wait_for(engine, ANSWER, "1/16")


def test_a_character_is_saved_and_reaches_the_fight(engine, root):
    def tap(selector):
        wait_for(engine, f"!!document.querySelector({json.dumps(f'.screens[data-state=live] {selector}')})")
        engine.evaluate(f"document.querySelector({json.dumps(f'.screens {selector}')}).click()")

    engine.visit(f"{root}hex/table.html")
    tap("[data-action*=create]")
    wait_for(engine, "document.activeElement.id", "edit-name-value")
    engine.type("Ida")
    tap("a[href='?view=fight']")
    wait_for(engine, "document.querySelector('.screens').dataset.state", "live")
    engine.visit(f"{root}hex/table.html?view=fight&again")
    tap("[data-action*=add_party]")
    wait_for(engine, "document.querySelector('#fighter-1')?.textContent.includes('Ida')")
