"""Which files of the standard library some imports need. It runs in Pyodide, whose syntax the host may lack."""

import _imp
import ast
import json
import sys
from zipfile import ZipFile

from macros.publish.runtime.imports import find_imports

STOCK_LIBRARY = "/lib/python314.zip"

# They import, but need threads, processes, sockets or a terminal, or Pyodide's bridge to JavaScript.
UNUSABLE = (
    *("_pyodide", "_pyodide_core", "_pyrepl", "_socket", "_ssl", "antigravity", "asyncio", "concurrent", "ctypes"),
    *("ftplib", "getpass", "http.client", "http.server", "imaplib", "multiprocessing", "pdb", "poplib", "pty"),
    *("pyodide", "smtplib", "socket", "socketserver", "ssl", "subprocess", "urllib.request", "webbrowser"),
    *("threading.Thread", "threading.Timer", "wsgiref", "xmlrpc", "zoneinfo"),
)

# What C code, or the interpreter itself, imports: no Python source shows it.
_HIDDEN_IMPORTS = {
    "builtins": ["_pylong", "codecs", "copyreg", "io", "os", "site", "warnings", "encodings", "encodings.utf_8"],
    "encodings": ["encodings.ascii", "encodings.latin_1", "encodings.unicode_escape", "encodings.utf_8_sig"],
    "json": ["encodings.utf_16", "encodings.utf_32"],
    "pickle": ["encodings.raw_unicode_escape"],
    "sysconfig": ["_sysconfigdata__emscripten_wasm32-emscripten"],
    "zipfile": ["encodings.cp437"],
    "_datetime": ["_strptime"],
    "_decimal": ["collections.abc", "numbers"],
    "_elementtree": ["copy", "xml.etree.ElementPath"],
    "_json": ["json.decoder"],
    "_pickle": ["_compat_pickle", "functools"],
    "_sqlite3": ["functools", "sqlite3.dump"],
    "_sre": ["re"],
    "_typing": ["annotationlib", "typing"],
    "array": ["collections.abc"],
    **{f"_codecs_{region}": ["_multibytecodec"] for region in ("cn", "hk", "iso2022", "jp", "kr", "tw")},
}

# Imports that never run in the browser, by importer.
_NOT_FOLLOWED = {
    # Stand-ins for C modules that Pyodide has.
    "abc": {"_py_abc"},
    "datetime": {"_pydatetime"},
    "importlib": {"importlib._bootstrap", "importlib._bootstrap_external"},
    "random": {"hashlib", "argparse"},
    # The prompt, help(), .pth files and memory tracing.
    "_py_warnings": {"tracemalloc"},
    "_sitebuiltins": {"pydoc"},
    "importlib.util": {"importlib._bootstrap", "importlib._bootstrap_external", "threading"},
    "site": {"locale", "rlcompleter"},
}


def survey(request: str) -> str:
    """The `wanted` modules and all that they may import, beyond the `known` ones, each with its file and imports.

    A module that Pyodide lacks or has built in has no file.
    """
    asked = json.loads(request)
    known, waiting = set(asked["known"]), asked["wanted"]
    found: dict[str, tuple[str | None, list[str]]] = {}
    with ZipFile(STOCK_LIBRARY) as stock:
        paths = {module_at(path): path for path in stock.namelist() if path.endswith(".py")}
        real = {*paths, *sys.builtin_module_names}
        while waiting:
            module = waiting.pop()
            if module in known or module in found:
                continue
            path = paths.get(module)
            imports = {module.rpartition(".")[0], *_HIDDEN_IMPORTS.get(module, [])}
            if path:
                imports.update(_imported_by(module, path, stock.read(path)))
            found[module] = None if _imp.is_frozen(module) else path, sorted(imports & real)
            waiting += imports & real
    return json.dumps(found)


def is_unusable(module: str) -> bool:
    return any(f"{module}.".startswith(f"{name}.") for name in UNUSABLE)


def module_at(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _imported_by(module: str, path: str, source: bytes) -> list[str]:
    package = module if path.endswith("/__init__.py") else module.rpartition(".")[0]
    passed_over = _NOT_FOLLOWED.get(module) or _NOT_FOLLOWED.get(package, set())
    return [
        name
        for found in find_imports(ast.parse(source), package, in_stdlib=True)
        if not (found.lazy and any(map(is_unusable, found.candidates())))
        for name in found.candidates()
        if name not in passed_over
    ]
