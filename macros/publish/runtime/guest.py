"""Jobs that run in Pyodide at build time. Every import here is compiled afresh, so there are few."""

import marshal
from _frozen_importlib_external import MAGIC_NUMBER

from macros.publish.runtime.archive import pack, unpack

SOURCES = "/sources"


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
        places, frame = [], error.__traceback__
        while frame:
            places.append(f"{frame.tb_frame.f_code.co_filename}:{frame.tb_lineno}")
            frame = frame.tb_next
        return "|".join(places) + f"\n{type(error).__name__}: {error}"
    return ""
