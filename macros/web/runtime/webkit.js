// CPython calls its C functions through a trampoline. Pyodide's quick one is a small module that uses wasm-GC, which
// has crashed pages on iOS (pyodide#5428 and #5670). Where that does not compile, Pyodide uses JavaScript instead.

// Every browser on iOS is WebKit, whatever it calls itself, and only WebKit's errors have a `line`.
export const IS_WEBKIT = "line" in new Error();

/**
 * A stand-in for `WebAssembly` that refuses to compile the trampoline, as a browser without wasm-GC would.
 * @param {() => void} onRefusal
 * @returns {typeof WebAssembly}
 */
export function withoutTrampoline(onRefusal) {
  const Module = new Proxy(WebAssembly.Module, {
    construct(Real, [bytes]) {
      if (!new TextDecoder().decode(bytes).includes("trampoline_call")) return new Real(bytes);
      onRefusal();
      throw new WebAssembly.CompileError("wasm-GC is not used in this browser");
    },
  });
  return Object.create(WebAssembly, { Module: { value: Module } });
}
