"""The notices and licence texts for other people's code that a site ships, read from the packages themselves."""

import json
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from macros.publish.packages import packages

# esbuild only builds, and Pyodide's package has no licence file.
_SHIPPED_PACKAGES = ("@fontsource/alegreya", "lean-qr", "minisearch", "morphdom", "porter2")

_PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0: https://www.mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/{version}
Tableside's macros/publish/runtime/engine.py has removed unused parts from the copy on this site.

Pyodide is built with Emscripten, which is under the MIT licence:
https://github.com/emscripten-core/emscripten/blob/main/LICENSE
"""

_PYTHON = """\
Python is under the Python Software Foundation License. That licence, and those of the libraries that are built
into Python, are at https://docs.python.org/3.14/license.html
This site has a part of the standard library, compiled to bytecode without its docstrings.

"""


def licences() -> bytes:
    modules = packages()
    texts = {
        f"Pyodide {_version(modules / 'pyodide')}": _PYODIDE.format(version=_version(modules / "pyodide")),
        "Python": _PYTHON + _python_licence(),
        "Material for MkDocs": distribution("mkdocs-material").read_text("licenses/LICENSE"),
    }
    for name in _SHIPPED_PACKAGES:
        file = next((modules / name).glob("LICENSE*"))
        texts[f"{name} {_version(modules / name)}"] = file.read_text(encoding="utf-8")
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text}" for title, text in texts.items()).encode("utf-8-sig")


def _version(package: Path) -> str:
    return str(json.loads((package / "package.json").read_bytes())["version"])


def _python_licence() -> str:
    """The copy that came with the Python that runs the build: in its library, or above it on Windows."""
    library = Path(sysconfig.get_path("stdlib"))
    copies = (folder / "LICENSE.txt" for folder in (library, library.parent))
    return next((copy.read_text(encoding="utf-8") for copy in copies if copy.is_file()), "")
