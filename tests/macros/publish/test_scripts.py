import json

import pytest

from macros.errors import BuildError
from macros.publish import scripts
from macros.publish.packages import PINS


@pytest.fixture
def web(tmp_path, monkeypatch):
    monkeypatch.setattr(scripts, "WEB", tmp_path)
    return tmp_path


def test_modules_and_packages_become_one_classic_script(web):
    (web / "main.js").write_text('import morph from "morphdom"; import { a } from "./a.js"; morph(a);')
    (web / "a.js").write_text('export const a = "first";')
    script = scripts.bundle("main.js")
    assert b"(()=>{" in script[:20]
    assert b"first" in script
    assert b"onBeforeElUpdated" in script

    (web / "a.js").write_text('export const a = "second";')
    assert b"second" in scripts.bundle("main.js")


def test_a_rebuild_starts_no_program(web, monkeypatch):
    (web / "main.css").write_text('@import "./a.css";')
    (web / "a.css").write_text("p { color: red }")
    scripts.bundle("main.css")
    monkeypatch.delattr("subprocess.run")
    assert scripts.bundle("main.css") == b"p{color:red}\n"


def test_an_error_has_its_file_and_line(web):
    (web / "main.js").write_text("\nlet = = 1;")
    with pytest.raises(BuildError, match=r"main\.js:2"):
        scripts.bundle("main.js")


def test_fonts_and_lazy_scripts_are_published_beside_the_main_ones(web, tmp_path_factory):
    font = "alegreya-latin-700-normal.woff2"
    for folder in ("styles", "lazy"):
        (web / folder).mkdir()
    (web / "main.js").write_text("alert(1)")
    (web / "styles/main.css").write_text(f'@font-face {{ src: url("@fontsource/alegreya/files/{font}") }}')
    (web / "lazy/code.js").write_text('export { generate } from "lean-qr";')
    site = tmp_path_factory.mktemp("site")
    scripts.publish_scripts(site)
    written = {file.relative_to(site / "assets").as_posix() for file in site.rglob("*.*")}
    assert written == {"tableside.js", "tableside.css", f"fonts/{font}", "lazy/code.js"}
    assert f"./fonts/{font}" in (site / "assets/tableside.css").read_text()
    assert "document.currentScript.payload=" in (site / "assets/lazy/code.js").read_text()


def test_types_are_checked_against_the_versions_that_are_bundled():
    pinned = json.loads((PINS / "package.json").read_text())["dependencies"]
    imports = json.loads((PINS.parents[2] / "deno.json").read_text())["imports"].values()
    checked = dict(each.removeprefix("npm:").rsplit("@", 1) for each in imports if each.startswith("npm:"))
    assert checked.items() <= pinned.items()
