"""What a phone fetches of a large site, and what it leaves for later."""

import gzip
import json
import random
from zipfile import ZipFile

import pytest

from macros.publish.offline import publish_offline
from macros.publish.offline.archive import save_zip
from macros.publish.offline.inventory import APP, PACKS, WORKER, ZIP
from macros.publish.runtime.archive import unpack
from macros.publish.runtime.parts import START
from tests.support.sites import write_files

PAGES = {f"spells/Spell {n}.html": f"<p>Spell {n}</p>{'.' * 9000}".encode() for n in range(1000)}


def published(folder, files):
    """The service worker's list of files."""
    write_files(folder, {START: "", f"{APP}/icon-192.png": "icon", **files})
    publish_offline(folder, "Us", serving=False)
    return json.JSONDecoder().raw_decode((folder / WORKER).read_text().removeprefix("const BUILD="))[0]


def sizes(folder):
    return json.loads((folder / START).read_text().partition("=")[2].rstrip(";"))["sizes"]


def noise(size):
    return random.Random(size).randbytes(size)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    return folder, published(folder, PAGES)


def test_a_thousand_pages_travel_in_a_few_dozen_packs_whose_size_is_stated(book):
    folder, listing = book
    assert 30 < len(listing["packs"]) + len(listing["files"]) < 70
    arrived = {}
    for name, paths in listing["packs"].items():
        files = unpack(gzip.decompress((folder / PACKS / f"{name}.bin").read_bytes()))
        assert sorted(files) == sorted(paths)
        arrived |= files
    assert PAGES.items() <= arrived.items()
    assert sizes(folder)["download"] == pytest.approx(sum(f.stat().st_size for f in (folder / PACKS).iterdir()), 0.01)
    assert sizes(folder)["zip"] == (folder / ZIP).stat().st_size


def test_an_edit_and_a_new_page_each_change_one_pack(book, tmp_path):
    listing = published(tmp_path, PAGES | {"spells/Spell 7.html": "Mended", "spells/Aid.html": "New"})
    assert len(listing["packs"].keys() - book[1]["packs"].keys()) == 2


def test_small_pictures_go_with_the_pages_until_they_add_up(tmp_path):
    pictures = {f"art/{n}.png": noise(100_000 + n) for n in range(20)}
    listing = published(tmp_path, pictures | {"map.jpg": noise(300_000), "long.html": bytes(900_000)})
    assert sorted(listing["large"]) == [*(f"art/{n}.png" for n in range(14, 20)), "map.jpg"]
    assert sizes(tmp_path)["large"] == sum((tmp_path / path).stat().st_size for path in listing["large"])
    assert sizes(tmp_path)["zipIsWhole"]
    assert "us-offline/map.jpg" in ZipFile(tmp_path / ZIP).namelist()


def test_the_sites_zip_stays_within_a_hosts_limit_and_a_saved_one_has_everything(tmp_path):
    site = tmp_path / "site"
    published(site, {"index.html": "Home", "atlas.pdf": bytes(13_000_000)})
    assert not sizes(site)["zipIsWhole"]
    for _ in range(2):
        save_zip(site, tmp_path / "rules.zip")
    offered, saved = (set(ZipFile(file).namelist()) for file in (site / ZIP, tmp_path / "rules.zip"))
    assert saved - offered == {"us-offline/atlas.pdf"}
