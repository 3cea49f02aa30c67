"""A book with large pictures and a sound, offline, and addresses that lead nowhere."""

import io
import random
import re
import wave
from pathlib import Path

import pytest
from playwright.sync_api import expect

from macros.project import Project
from macros.publish.building import build
from tests.support.hosts import host_with
from tests.support.offline import kept_visit, status_becomes
from tests.support.sites import hosting, write_files

PATH = "/club/book/"
FETCH = """async ([address, headers]) => {
    const reply = await fetch(address, { headers }).catch(() => null);
    return reply && [reply.status, reply.headers.get("Content-Range"), (await reply.blob()).size];
}"""
STORED_BYTES = """async () => {
    let bytes = 0;
    for (const name of await caches.keys()) {
        for (const each of await (await caches.open(name)).matchAll()) bytes += (await each.blob()).size;
    }
    return bytes;
}"""


def picture(seed):
    padding = random.Random(seed).randbytes(200_000).hex()
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{seed}" height="9"><!--{padding}--></svg>'


def silence():
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(956))
    return file.getvalue()


class HostWithOurErrorPage(host_with("no-store")):
    def send_error(self, code, *_):
        self.send_response(code)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(Path(self.server.folders[PATH], "404.html").read_bytes())


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    pages = {
        "README.md": "# Atlas\n\n![North](north.svg) [A horn](horn.wav)",
        "South.md": "# South\n\n![South](south.svg)",
        "East.md": "# East\n\n![East](east.svg)",
    }
    files = {"horn.wav": silence(), "south.svg": picture(20), "east.svg": picture(30)}
    for name, north in (("first", 10), ("second", 11)):
        write_files(folder / "book", pages | files | {"north.svg": picture(north)})
        build(Project(folder / "book", only_pages=True), folder / name)
    return folder / "first", folder / "second"


@pytest.fixture
def phone(new_context):
    return new_context(service_workers="allow")


def stored_count_becomes(page, address, count):
    page.goto(address + "guide/offline.html")
    expect(page.locator(".offline-large")).to_contain_text(f"Stored on this device: {count} of 3.")


def width_of_picture(page, address):
    page.goto(address)
    return page.locator(".page img").evaluate("image => image.decode().then(() => image.naturalWidth, () => 0)")


def test_large_pictures_are_stored_when_seen_or_asked_for_and_follow_updates(phone, editions):
    with hosting({PATH: editions[0]}, host_with("no-store")) as server:
        address = server.origin + PATH
        page = kept_visit(phone, address)
        stored_count_becomes(page, address, 1)
        expect(page.locator(".page")).to_contain_text("take 1.2 MB more")
        download, space = re.findall(r"([\d.]+) MB", page.text_content("[data-offline-size=download]"))
        fetched = (editions[0] / asked.removeprefix(PATH) for asked in set(server.requests))
        assert float(download) == pytest.approx(
            sum(file.stat().st_size for file in fetched if file.suffix == ".bin") / 1e6, 0.05
        )
        assert float(space) == pytest.approx(page.evaluate(STORED_BYTES) / 1e6, 0.1)
        assert not [asked for asked in server.requests if "south" in asked or "east" in asked]
        assert width_of_picture(page, address + "South.html") == 20
        stored_count_becomes(page, address, 2)

        server.folders[PATH] = editions[1]
        page.evaluate("dispatchEvent(new Event('online'))")
        status_becomes(page, "Update ready")
        stored_count_becomes(page, address, 2)

        server.folders.clear()
        widths = [width_of_picture(page, address + name) for name in ("index.html", "South.html", "East.html")]
        assert widths == [11, 20, 0]
        stored_count_becomes(page, address, 2)
        page.get_by_role("button", name="Store them all now").click()
        expect(page.locator(".offline-large")).to_contain_text("east.svg is missing")

        server.folders[PATH] = editions[1]
        page.get_by_role("button", name="Store them all now").click()
        expect(page.locator(".offline-large")).to_contain_text("3 of 3")
        expect(page.get_by_role("button", name="Store them all now")).to_be_hidden()
    assert width_of_picture(page, address + "East.html") == 30

    answers = {
        "bytes=0-1": [206, "bytes 0-1/1000", 2],
        "bytes=900-": [206, "bytes 900-999/1000", 100],
        "bytes=-10": [206, "bytes 990-999/1000", 10],
        "bytes=990-5000": [206, "bytes 990-999/1000", 10],
        "bytes=1000-": [416, "bytes */1000", 0],
        "bytes=0-1, 5-6": [200, None, 1000],
    }
    assert {asked: page.evaluate(FETCH, [address + "horn.wav", {"Range": asked}]) for asked in answers} == answers


def test_a_missing_page_leads_home_from_any_depth_with_a_signal_or_without(phone, editions):
    def leads_home(page, missing):
        assert page.goto(address + missing).status == 404
        expect(page.get_by_role("heading", name="Page not found")).to_be_visible()
        page.get_by_role("link", name="Home").click()
        expect(page.locator(".page h1")).to_contain_text("Atlas")

    with hosting({PATH: editions[0]}, HostWithOurErrorPage) as server:
        address = server.origin + PATH
        page = phone.new_page()
        page.goto(address + "South?from=friend#top", wait_until="commit")
        page.wait_for_url(address + "South.html?from=friend#top")
        leads_home(page, "no/such/page.html")
        status_becomes(page, "Ready offline")
        leads_home(page, "gone")
    leads_home(page, "no/such/page.html")
    leads_home(page, "east.svg")
