// A copy of WebAssembly memory without its pages of zeros. `stack` is a range of bytes, `[start, end]`, that holds
// nothing between calls. It is most of the memory in use, and is neither read nor written.
// The layout, in 32-bit words: the memory's size in bytes, the number of pages kept, their numbers, their contents.

const PAGE = 4096;

/** @typedef {[start: number, end: number]} Span */

/**
 * @param {Uint8Array} memory
 * @param {number} used Where the heap ends.
 * @param {Span} stack
 */
export function packMemory(memory, used, stack) {
  const words = new Int32Array(memory.buffer);
  const kept = pagesBelow(used, stack).filter((page) =>
    words.subarray(page * PAGE / 4, (page + 1) * PAGE / 4).some(Boolean)
  );
  const start = 4 * (2 + kept.length);
  const packed = new Uint8Array(start + kept.length * PAGE);
  new Uint32Array(packed.buffer).set([memory.length, kept.length, ...kept]);
  kept.forEach((page, n) => packed.set(memory.subarray(page * PAGE, (page + 1) * PAGE), start + n * PAGE));
  return packed.buffer;
}

/** @param {ArrayBuffer} packed */
export function memorySize(packed) {
  return new Uint32Array(packed)[0];
}

/**
 * @param {ArrayBuffer} packed
 * @param {Uint8Array} memory
 * @param {number} used Where the heap of this fresh memory ends: it holds values that Python may since have zeroed.
 * @param {Span} stack
 */
export function unpackMemory(packed, memory, used, stack) {
  const count = new Uint32Array(packed)[1];
  const contents = new Uint8Array(packed, 4 * (2 + count));
  for (const page of pagesBelow(used, stack)) memory.fill(0, page * PAGE, (page + 1) * PAGE);
  new Uint32Array(packed, 8, count).forEach((page, n) => {
    memory.set(contents.subarray(n * PAGE, (n + 1) * PAGE), page * PAGE);
  });
}

/**
 * @param {number} limit
 * @param {Span} stack
 */
function pagesBelow(limit, [start, end]) {
  const pages = Array.from({ length: Math.ceil(limit / PAGE) }, (_, page) => page);
  return pages.filter((page) => page * PAGE < start || (page + 1) * PAGE > end);
}
