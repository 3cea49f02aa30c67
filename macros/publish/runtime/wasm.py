"""Just enough of WebAssembly's binary format to drop exports, and the code that only they could reach."""

import re
from collections.abc import Container, Iterator
from io import BytesIO

_HEADER_SIZE = 8
_IMPORTS, _EXPORTS, _START, _ELEMENTS, _CODE = 2, 7, 8, 9, 10
_FUNCTION, _GLOBAL = 0, 3

# The opcodes of call, return_call and ref.func, each followed by a function's index. Instructions are not decoded,
# so this also matches within other operands. That can keep a function needlessly, but never lose one.
_MENTION = re.compile(rb"[\x10\x12\xd2](?=([\x80-\xff]{0,4}[\x00-\x7f]))")
# No locals, `unreachable`, `end`. It is valid for any signature, so no function changes its index.
_TRAP = b"\x00\x00\x0b"
# One segment of function indices, placed at 1 in the first table.
_PLAIN_TABLE = b"\x01\x00\x41\x01\x0b"


def imported_names(wasm: bytes) -> set[str]:
    return {name for name, _ in _imports(_sections(wasm)[_IMPORTS])}


def keep_exports(wasm: bytes, names: Container[str]) -> bytes:
    """Data is untouched, as is every function that the table or a remaining export can reach."""
    sections = _sections(wasm)
    exports = [export for export in _exports(sections[_EXPORTS]) if export[0] in names]
    sections[_EXPORTS] = _vector(
        [_sized(name.encode()) + _number(kind) + _number(index) for name, kind, index in exports]
    )

    first = sum(kind == _FUNCTION for _, kind in _imports(sections[_IMPORTS]))
    code = BytesIO(sections[_CODE])
    bodies = {first + n: _read_sized(code) for n in range(_read_number(code))}
    live = _reachable(bodies, [*_table(sections), *(index for _, kind, index in exports if kind == _FUNCTION)])
    sections[_CODE] = _vector([_sized(body if index in live else _TRAP) for index, body in bodies.items()])
    return wasm[:_HEADER_SIZE] + b"".join(_number(kind) + _sized(content) for kind, content in sections.items())


def _reachable(bodies: dict[int, bytes], waiting: list[int]) -> set[int]:
    live = set()
    while waiting:
        if (index := waiting.pop()) in bodies and index not in live:
            live.add(index)
            waiting += [_read_number(BytesIO(mention)) for mention in set(_MENTION.findall(bodies[index]))]
    return live


def _table(sections: dict[int, bytes]) -> list[int]:
    """The functions that are called through pointers."""
    if _START in sections or not sections[_ELEMENTS].startswith(_PLAIN_TABLE):
        raise ValueError("This module has ways into its code that are not followed here")
    entries = BytesIO(sections[_ELEMENTS].removeprefix(_PLAIN_TABLE))
    return [_read_number(entries) for _ in range(_read_number(entries))]


def _sections(wasm: bytes) -> dict[int, bytes]:
    """By kind. Pyodide has just one custom section."""
    stream, sections = BytesIO(wasm[_HEADER_SIZE:]), {}
    while kind := stream.read(1):
        sections[kind[0]] = _read_sized(stream)
    return sections


def _imports(section: bytes) -> Iterator[tuple[str, int]]:
    entries = BytesIO(section)
    for _ in range(_read_number(entries)):
        _module, name, kind = _read_sized(entries), _read_sized(entries), _read_number(entries)
        # A function has its type's index. A global has its type and whether it may change.
        for _ in range({_FUNCTION: 1, _GLOBAL: 2}[kind]):
            _read_number(entries)
        yield name.decode(), kind


def _exports(section: bytes) -> Iterator[tuple[str, int, int]]:
    """Each one's name, kind and index."""
    entries = BytesIO(section)
    for _ in range(_read_number(entries)):
        yield _read_sized(entries).decode(), _read_number(entries), _read_number(entries)


def _read_sized(stream: BytesIO) -> bytes:
    return stream.read(_read_number(stream))


def _read_number(stream: BytesIO) -> int:
    """Seven bits a byte, lowest first. The top bit says that more follow."""
    [byte] = stream.read(1)
    return byte if byte < 0x80 else byte & 0x7F | _read_number(stream) << 7


def _number(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _number(value >> 7)


def _sized(content: bytes) -> bytes:
    return _number(len(content)) + content


def _vector(entries: list[bytes]) -> bytes:
    return _number(len(entries)) + b"".join(entries)
