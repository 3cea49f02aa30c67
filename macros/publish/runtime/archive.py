"""Files packed for the browser: a line of size and name for each, an empty line, then their contents.

Unlike a zip, it needs no Python to unpack, and compresses as a whole. This module also runs in Pyodide.
"""

Files = dict[str, bytes]


def pack(files: Files) -> bytes:
    names = sorted(files)
    listing = "".join(f"{len(files[name])} {name}\n" for name in names)
    return (listing or "\n").encode() + b"\n" + b"".join(files[name] for name in names)


def unpack(archive: bytes) -> Files:
    listing, _, contents = archive.partition(b"\n\n")
    files, start = {}, 0
    for line in listing.splitlines():
        size, name = line.decode().split(" ", 1)
        files[name] = contents[start : start + int(size)]
        start += int(size)
    return files
