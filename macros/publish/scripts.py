"""The site's JavaScript, CSS and fonts, bundled and minified by esbuild."""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from macros.errors import BuildError
from macros.publish.cache import cached, fingerprint, fingerprint_files
from macros.publish.packages import packages, pins_fingerprint
from macros.publish.runtime.archive import Files, pack, unpack

WEB = Path(__file__).parents[1] / "web"

# Classic scripts, as a page opened from a folder can load no module. docs/guide/offline.md names these browsers.
_OPTIONS = (
    "--bundle",
    "--minify",
    "--format=iife",
    "--target=chrome117,firefox121,safari16.4",
    "--loader:.svg=dataurl",
    "--log-level=error",
    "--color=false",
)
_WITH_FONTS = ("--loader:.woff2=file", "--asset-names=fonts/[name]")
# The script leaves its exports on its own element, where load.js finds them.
_AS_PAYLOAD = (
    "--global-name=payload",
    "--banner:js=(()=>{",
    "--footer:js=document.currentScript.payload=payload})()",
)


def publish_scripts(site: Path) -> None:
    """Writes every page's script and style sheet, the fonts that it names, and the scripts of `macros/web/lazy/`."""
    for path, content in unpack(_remembered("site", lambda: pack(_site_scripts()))).items():
        file = site / "assets" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)


def bundle(entry: str) -> bytes:
    """`macros/web/<entry>`, a script or a style sheet, with all that it imports."""
    return _remembered(entry, lambda: esbuild(WEB, entry))


def _remembered(name: str, make: Callable[[], bytes]) -> bytes:
    sources = fingerprint_files(WEB, (file for file in WEB.rglob("*") if file.is_file()))
    return cached(fingerprint("bundle", name, sources, pins_fingerprint(), Path(__file__).read_bytes()), make)


def _site_scripts() -> Files:
    with TemporaryDirectory(prefix="tableside-") as temporary:
        folder = Path(temporary)
        esbuild(WEB, "tableside=main.js", "tableside=styles/main.css", *_WITH_FONTS, f"--outdir={folder}")
        if lazy := [f"lazy/{file.name}" for file in WEB.glob("lazy/*.js")]:
            esbuild(WEB, *lazy, *_AS_PAYLOAD, f"--outdir={folder / 'lazy'}")
        return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def esbuild(folder: Path, *arguments: str) -> bytes:
    """Runs esbuild in `folder`, and returns what it prints."""
    modules = packages()
    # Only this platform's package is installed. On Windows its program is not under bin/.
    program = next(file for file in modules.glob("@esbuild/*/**/esbuild*") if file.is_file())
    done = subprocess.run(
        [program, *_OPTIONS, *arguments],
        cwd=folder,
        env=os.environ | {"NODE_PATH": str(modules)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    if done.returncode:
        raise BuildError(f"The scripts in {folder} cannot be bundled:\n{done.stderr.decode(errors='replace').strip()}")
    return done.stdout
