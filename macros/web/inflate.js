/** The type that marks a part of the runtime as already inflated. `compileStreaming` needs it too. */
export const INFLATED = "application/wasm";

/**
 * Unpacks gzipped bytes as they arrive. Reading the result rejects if they are damaged or cut short.
 * @param {BodyInit | null} gzipped
 */
export function inflate(gzipped) {
  const stream = new Response(gzipped ?? "").body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": INFLATED } });
}
