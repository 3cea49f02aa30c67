"""Storage that aborts or is full, in Chromium and, with `-m engines`, in Firefox and WebKitGTK."""

import json
import time

import pytest

from tests.support import engines
from tests.support.screens import sample_texts
from tests.support.sites import hosting
from tests.support.table import PAGE, WITH_TABLE

SITE = "/rules/"
# The engine's own transaction is aborted, as WebKit does on returning from the background.
ABORTING = """void (globalThis.aborts = {getAll: 0, put: 0}, Object.keys(aborts).forEach((name) => {
  const usual = IDBObjectStore.prototype[name];
  IDBObjectStore.prototype[name] = function (...values) {
    const request = usual.apply(this, values);
    if (aborts[name] > 0 && !this.isDoomed) {
      aborts[name]--;
      this.isDoomed = true;
      queueMicrotask(() => this.transaction.abort());
    }
    return request;
  };
}))"""


class Player:
    """Plays through `evaluate` alone, which is all that the three engines share."""

    def __init__(self, engine, root):
        self.engine, self.root = engine, root
        engine.visit(f"{root}credits.html")
        self.stored(sample_texts())

    def stored(self, written=None):
        return self.engine.evaluate(f"({WITH_TABLE})({json.dumps([SITE, written or {}])})")

    def style(self):
        return json.loads(self.stored()["hex.character/mina"])["style"]

    def wait_for(self, selector):
        deadline = time.monotonic() + engines.PATIENCE_SECONDS
        while not self.engine.evaluate(f"!!document.querySelector({json.dumps(selector)})"):
            assert time.monotonic() < deadline, f"{selector} never came"
            time.sleep(0.03)
        return self

    def open_table(self):
        """By a link, so that the page's scripts and their faults stay."""
        link = f"Object.assign(document.createElement('a'), {{href: '{self.root}{PAGE}'}})"
        self.engine.evaluate(f"document.body.appendChild({link}).click()")
        return self

    def tap(self, selector):
        self.wait_for(f".screens:not([data-state=busy]) {selector}")
        self.engine.evaluate(f"document.querySelector({json.dumps(f'.screens {selector}')}).click()")
        return self.wait_for(".screens:not([data-state=busy])")

    def raise_style(self):
        return self.tap("[aria-label='Raise Style']")

    def notices(self):
        return self.engine.evaluate(
            "[...document.querySelectorAll('[role=alert][data-notice]:not([hidden])')].map((n) => n.dataset.notice)"
        )


@pytest.fixture(
    params=["chromium", *(pytest.param(name, marks=pytest.mark.engines) for name in ("firefox", "webkit"))],
)
def player(request, site):
    with hosting({SITE: site}) as server:
        if request.param == "chromium":
            yield Player(engines.Chromium(request.getfixturevalue("page")), server.origin + SITE)
        else:
            with engines.with_little_storage(request.param) as engine:
                yield Player(engine, server.origin + SITE)


def test_aborted_reads_and_writes_lose_nothing(player):
    player.engine.evaluate(ABORTING)
    player.engine.evaluate("aborts.getAll = 1000")
    player.open_table().wait_for(".screens:not([data-state=busy])")
    assert player.notices() == ["unread"]
    assert not player.engine.evaluate("!!document.querySelector('.screen')"), "no empty roster is shown"

    player.engine.evaluate("void Object.assign(aborts, {getAll: 1, put: 1})")
    player.tap("[data-notice=unread] [data-retry]").raise_style()
    assert (player.notices(), player.style()) == ([], 4), "one abort is mended unseen"

    player.engine.evaluate("aborts.put = 1000")
    assert player.raise_style().notices() == ["blocked"]
    player.engine.evaluate("aborts.put = 0")
    assert player.style() == 4
    assert (player.raise_style().notices(), player.style()) == ([], 6)


def test_full_storage_holds_the_work_until_there_is_room(player):
    player.open_table().raise_style()
    with player.engine.storage_full():
        player.tap("a[href^='?view=build']")
        notes = player.engine.evaluate("""(() => {
          const area = document.getElementById('edit-notes-value');
          area.value = Array.from({length: 9000}, () => String.fromCharCode(1040 + Math.random() * 60)).join('');
          area.dispatchEvent(new Event('input', {bubbles: true}));
          return area.value;
        })()""")
        assert player.wait_for(".screens[data-state=live]").notices() == ["full"]
    assert player.tap("[data-notice=full] [data-retry]").notices() == []
    assert json.loads(player.stored()["hex.character/mina"])["notes"] == notes
