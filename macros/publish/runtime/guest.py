"""Jobs that run in Pyodide at build time. Every import here is compiled afresh, so there are few."""

import marshal
import sys
from _frozen_importlib_external import MAGIC_NUMBER

from macros.publish.runtime.archive import pack, unpack

SOURCES = "/sources"
_LIBRARY = "/lib/python3.14/"

_kept: set[str] = set()


def compile_sources(optimize: str) -> str:
    """An archive of bytecode, in hexadecimal, for the archive at `SOURCES`."""
    with open(SOURCES, "rb") as file:  # noqa: PTH123
        sources = unpack(file.read())
    header = MAGIC_NUMBER + bytes(12)
    compiled = {
        f"{path}c": header + marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=int(optimize)))
        for path, source in sources.items()
    }
    return pack(compiled).hex()


def attempt(statement: str) -> str:
    """Nothing if it runs. Otherwise the error, after a `path:line` for each frame that it passed through."""
    try:
        exec(statement, {})
    except (Exception, SystemExit) as error:
        # The sheet kit names the declaration that is at fault. Any line that was running is later, and so preferred.
        place = getattr(error, "place", None)
        places, frame = [f"{place[0]}:{place[1]}"] if place else [], error.__traceback__
        while frame:
            places.append(f"{frame.tb_frame.f_code.co_filename}:{frame.tb_lineno}")
            frame = frame.tb_next
        return "|".join(places) + f"\n{type(error).__name__}: {error}"
    return ""


def list_imported(_: str) -> str:
    """The file of each module that is imported and not yet kept, a line each."""
    files = (getattr(module, "__file__", None) for name, module in list(sys.modules.items()) if name not in _kept)
    return "\n".join(file.removeprefix(_LIBRARY) for file in files if file)


def keep_imported(_: str) -> None:
    _kept.update(sys.modules)


def forget_imported(_: str) -> None:
    """Unloads every module that is not kept, so that the next game has to import it again."""
    for name in sys.modules.keys() - _kept:
        module = sys.modules.pop(name)
        package, _, member = name.rpartition(".")
        if package in _kept and vars(sys.modules[package]).get(member) is module:
            delattr(sys.modules[package], member)
