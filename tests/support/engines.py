"""The system's Firefox and WebKitGTK, which Playwright cannot drive, and Chromium under the same few calls."""

import itertools
import json
import os
import re
import shutil
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import websocket
from selenium import webdriver

PATIENCE_SECONDS = 60
# Adds ever smaller pieces of noise to a database of its own, until the engine has room for none.
_FILL = """(async () => {
  const noise = () => crypto.getRandomValues(new Uint8Array(1024));
  for (let kilobytes = 8192, total = 0; kilobytes >= 1;) {
    if (total > 200000) throw new Error("The storage has no small limit");
    const opening = indexedDB.open("filler");
    opening.onupgradeneeded = () => opening.result.createObjectStore("noise", {autoIncrement: true});
    const database = await new Promise((done) => opening.onsuccess = () => done(opening.result));
    const writing = database.transaction("noise", "readwrite");
    writing.objectStore("noise").add(Array.from({length: kilobytes}, noise));
    const end = await new Promise((done) => writing.oncomplete = writing.onabort = done);
    if (end.type === "abort") kilobytes = Math.floor(kilobytes / 2);
    else total += kilobytes;
    database.close();
  }
})()"""
_EMPTY = "new Promise((done) => indexedDB.deleteDatabase('filler').onsuccess = () => done())"
_REFUSE = """void (globalThis.usualPut = IDBObjectStore.prototype.put, IDBObjectStore.prototype.put = () => {
  throw new DOMException("No room", "QuotaExceededError");
})"""
_ACCEPT = "void (IDBObjectStore.prototype.put = usualPut)"


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH. On Debian, install firefox-esr, webkit2gtk-driver and xvfb."
    return found


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def _between(engine, first, last):
    engine.evaluate(first)
    yield
    engine.evaluate(last)


class Chromium:
    def __init__(self, page):
        self.page = page

    def visit(self, address):
        self.page.goto(address)
        origin = self.evaluate("location.origin")
        self.devtools = self.page.context.new_cdp_session(self.page)
        self.devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 2_000_000})

    def evaluate(self, expression):
        return self.page.evaluate(f"() => ({expression})")

    def storage_full(self):
        return _between(self, _FILL, _EMPTY)


class Firefox:
    """Spoken to in WebDriver BiDi, which Firefox has built in: Debian has no geckodriver."""

    def __init__(self, socket):
        self.socket, self.numbers = socket, itertools.count()
        self.send("session.new", capabilities={})
        self.open_tab()

    def open_tab(self):
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", context=self.tab, viewport={"width": 1280, "height": 800})

    def send(self, method, **parameters):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (reply := json.loads(self.socket.recv())).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def visit(self, address):
        self.send("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def back(self):
        self.send("browsingContext.traverseHistory", context=self.tab, delta=-1)

    def evaluate(self, expression):
        as_json = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        outcome = self.send("script.evaluate", expression=as_json, target={"context": self.tab}, awaitPromise=True)
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def type(self, text):
        presses = [{"type": move, "value": key} for key in text for move in ("keyDown", "keyUp")]
        self.send("input.performActions", context=self.tab, actions=[{"type": "key", "id": "keys", "actions": presses}])

    def storage_full(self):
        return _between(self, _FILL, _EMPTY)


class WebKit:
    def __init__(self, driver):
        self.driver = driver
        driver.set_script_timeout(PATIENCE_SECONDS)
        driver.set_window_size(1280, 900)

    def open_tab(self):
        self.driver.switch_to.new_window("tab")

    def visit(self, address):
        self.driver.get(address)

    def back(self):
        self.driver.back()

    def evaluate(self, expression):
        return self.driver.execute_script(f"return ({expression})")

    def type(self, text):
        self.driver.switch_to.active_element.send_keys(text)

    def storage_full(self):
        """Its limit cannot be set from outside, so its writes are made to fail as they would."""
        return _between(self, _REFUSE, _ACCEPT)


@contextmanager
def _profile(preferences):
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "user.js").write_text(preferences, encoding="utf-8")
        yield folder


@contextmanager
def firefox(preferences=""):
    command = [program("firefox-esr", "firefox"), "--headless", "--no-remote", "--remote-debugging-port=0"]
    with (
        _profile(preferences) as profile,
        running(*command, "--profile", profile, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process,
    ):
        address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
        options = {"timeout": PATIENCE_SECONDS, "suppress_origin": True, "http_no_proxy": ["*"]}
        with closing(websocket.create_connection(f"{address}/session", **options)) as socket:
            yield Firefox(socket)


@contextmanager
def webkit():
    """It has no headless mode, so it gets a screen of its own."""
    with running(program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", stdout=subprocess.PIPE) as screen:
        environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(service=service) as driver:
            yield WebKit(driver)


def with_little_storage(name):
    ten_megabytes = 'user_pref("dom.quotaManager.temporaryStorage.fixedLimit", 10240);'
    return firefox(ten_megabytes) if name == "firefox" else webkit()
