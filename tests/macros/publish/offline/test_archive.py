from io import BytesIO
from zipfile import ZipFile

import pytest

from macros.errors import BuildError
from macros.publish.offline import archive
from macros.publish.offline.archive import folder_name, packed, save_zip
from macros.publish.offline.inventory import ZIP
from tests.support.sites import tableside, write_files


def test_the_zip_is_one_small_folder_with_every_page_and_one_runtime(site):
    assert (site / ZIP).stat().st_size <= 8_000_000
    with ZipFile(site / ZIP) as zipped:
        assert zipped.testzip() is None
        names = zipped.namelist()
    assert {name.partition("/")[0] for name in names} == {"tableside-offline"}
    paths = [name.partition("/")[2] for name in names]
    assert {page.relative_to(site).as_posix() for page in site.rglob("*.html")} - set(paths) == {"404.html"}
    assert len([path for path in paths if "/wasm." in path]) == 1
    assert {path for path in paths if "/" not in path} == {"index.html", "credits.html"}
    assert not [path for path in paths if path.endswith(".zip") or "/packs/" in path]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Les Héros", "les-heros"),
        ("../<b>CON</b>", "bconb"),
        ("龍", "tableside"),
        ("", "tableside"),
        ("a" * 300, "a" * 40),
    ],
)
def test_any_title_makes_a_safe_folder_name(title, name):
    assert folder_name(title) == f"{name}-offline"


def test_a_rebuild_does_not_compress_the_runtime_again(monkeypatch, tmp_path):
    monkeypatch.setenv("TABLESIDE_CACHE", str(tmp_path))
    runtime = {"assets/runtime/folder/wasm.0.js": bytes(200_000)}
    first = packed(runtime | {"index.html": b"one"}, "Us")
    compressed, write = [], ZipFile.writestr
    monkeypatch.setattr(ZipFile, "writestr", lambda *given: (compressed.append(given[1].filename), write(*given)))
    assert ZipFile(BytesIO(packed(runtime | {"index.html": b"two"}, "Us"))).read("us-offline/index.html") == b"two"
    assert compressed == ["us-offline/index.html"]
    assert packed(runtime | {"index.html": b"one"}, "Us") == first


@pytest.fixture
def small_site(tmp_path):
    return write_files(tmp_path / "site", {ZIP: packed({"index.html": b"new"}, "Us")})


@pytest.mark.parametrize("earlier", [None, b"", packed({"index.html": b"old"}, "Them")], ids=["none", "empty", "ours"])
def test_our_own_zip_is_replaced(small_site, tmp_path, earlier):
    if earlier is not None:
        write_files(tmp_path, {"out/rules.zip": earlier})
    save_zip(small_site, tmp_path / "out/rules.zip")
    assert [file.read_bytes() for file in (tmp_path / "out").iterdir()] == [(small_site / ZIP).read_bytes()]


@pytest.mark.parametrize("name", ["notes.txt", "photos.zip", "added-to.zip", "site", "docs/rules.zip"])
def test_any_other_file_is_refused_before_building(small_site, tmp_path, name):
    write_files(tmp_path, {"tableside.toml": "", "notes.txt": "My campaign"})
    write_files(tmp_path, {"added-to.zip": (small_site / ZIP).read_bytes()})
    for each in ("photos.zip", "added-to.zip"):
        with ZipFile(tmp_path / each, "a") as zipped:
            zipped.writestr("map.txt", "X marks the spot")
    before = {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}
    done = tableside("build", "--site-dir", "built", "--zip", name, cwd=tmp_path)
    assert (done.returncode, done.stderr.splitlines()[-1].split(": ")[:2]) == (1, ["tableside", name])
    assert {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()} == before


def test_a_full_disk_leaves_the_last_zip(small_site, tmp_path, monkeypatch):
    def fill_up(source, draft):
        draft.write_bytes(b"PK")
        raise OSError(28, "No space left on device")

    earlier = packed({"index.html": b"old"}, "Us")
    write_files(tmp_path, {"out/rules.zip": earlier})
    monkeypatch.setattr(archive.shutil, "copyfile", fill_up)
    with pytest.raises(BuildError, match="cannot write the zip: No space"):
        save_zip(small_site, tmp_path / "out/rules.zip")
    assert [file.read_bytes() for file in (tmp_path / "out").iterdir()] == [earlier]
