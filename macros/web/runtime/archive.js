/** Yields the name and bytes of each file in an archive made by macros/publish/runtime/archive.py. */
export function* unpack(archive) {
  const NEWLINE = 10;
  const end = archive.findIndex((byte, at) => byte === NEWLINE && archive[at + 1] === NEWLINE);
  let start = end + 2;
  for (const [, size, name] of new TextDecoder().decode(archive.subarray(0, end)).matchAll(/(\d+) (.+)/g)) {
    yield [name, archive.subarray(start, start += Number(size))];
  }
}
