const NEWLINE = 10;

/**
 * Yields the name and bytes of each file in an archive made by macros/publish/runtime/archive.py.
 * @param {Uint8Array<ArrayBuffer>} archive
 * @returns {Generator<[string, Uint8Array<ArrayBuffer>]>}
 */
export function* unpack(archive) {
  const end = archive.findIndex((byte, at) => byte === NEWLINE && archive[at + 1] === NEWLINE);
  let start = end + 2;
  for (const [, size, name] of new TextDecoder().decode(archive.subarray(0, end)).matchAll(/(\d+) ([^\n]+)/g)) {
    yield [name, archive.subarray(start, start += Number(size))];
  }
}
