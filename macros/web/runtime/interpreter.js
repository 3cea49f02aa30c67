// Pyodide's build of CPython, driven through Python's C API.
//
// Only strings cross between the languages, so Pyodide's own loader and its bridge to JavaScript objects are
// never started. That spares importing asyncio and a hundred other modules on every visit.

import { unpack } from "./archive.js";
import { memorySize, packMemory, unpackMemory } from "./memory.js";
import { withoutTrampoline } from "./webkit.js";

const LIBRARY = "/lib/python3.14";
const ENVIRONMENT = { LANG: "C.UTF-8", NO_COLOR: "1", PYTHONHOME: "/", PYTHONUTF8: "1", PYTHONDONTWRITEBYTECODE: "1" };
const AsyncFunction = /** @type {FunctionConstructor} */ ((async () => {}).constructor);

/** An exception in Python, which leaves the interpreter usable. Any other error means that it is not. */
export class PythonError extends Error {}

/**
 * Pyodide imports the address of each of OpenGL's functions, for native packages to look up. Null costs no time.
 * @param {WebAssembly.Imports} imports
 */
function withoutOpenGl(imports) {
  const nowhere = new WebAssembly.Global({ value: "i32", mutable: true }, 0);
  const addresses = new Proxy(imports["GOT.func"], {
    get: (real, /** @type {string} */ name) => name.startsWith("emscripten_gl") ? nowhere : real[name],
  });
  return { ...imports, "GOT.func": addresses };
}

export class Interpreter {
  /** Whether Pyodide asked for its wasm-GC trampoline, and was refused. */
  avoidsWasmGc = false;

  /** @type {Record<string, any>} Emscripten's module, where C's functions have an underscore before their names. */
  #c = {};
  /** @type {string[]} */
  #complaints = [];
  #installed = 0;

  /**
   * @param {string} emscripten The script from macros/publish/runtime/engine.py.
   * @param {Promise<WebAssembly.Module>} wasm
   * @param {{ environment?: Record<string, string>, avoidsWasmGc?: boolean }} options
   */
  static async load(emscripten, wasm, { environment = {}, avoidsWasmGc = false }) {
    const createModule = new AsyncFunction("moduleArg", "WebAssembly", emscripten);
    const python = new Interpreter();
    const assembly = avoidsWasmGc ? withoutTrampoline(() => (python.avoidsWasmGc = true)) : WebAssembly;
    python.#c = await new Promise((resolve, reject) => {
      const settings = {
        API: { config: {}, runtimeEnv: {} },
        noInitialRun: true,
        thisProgram: "/python",
        arguments: [],
        printErr: (/** @type {string} */ line) => python.#complaints.push(line),
        preRun: [(/** @type {{ ENV: object }} */ { ENV }) => Object.assign(ENV, ENVIRONMENT, environment)],
        /** @type {(imports: WebAssembly.Imports, receive: Function) => void} */
        instantiateWasm(imports, receive) {
          const wanted = withoutOpenGl(imports);
          wasm.then(async (code) => receive(await WebAssembly.instantiate(code, wanted), code)).catch(reject);
        },
      };
      createModule(settings, assembly).then(resolve, reject);
    });
    return python;
  }

  /**
   * Writes the files of an archive into the library folder.
   * @param {Uint8Array<ArrayBuffer>} archive
   */
  install(archive) {
    const { FS } = this.#c;
    const folders = new Set([LIBRARY]);
    FS.mkdirTree(LIBRARY);
    for (const [name, bytes] of unpack(archive)) {
      for (const { index } of name.matchAll(/\//g)) {
        const folder = `${LIBRARY}/${name.slice(0, index)}`;
        if (!folders.has(folder)) FS.mkdirTree(folder);
        folders.add(folder);
      }
      FS.writeFile(`${LIBRARY}/${name}`, bytes, { canOwn: true });
    }
    // Python lists a folder again only if its time has changed, and some browsers' clocks are too coarse for that.
    const timeMs = ++this.#installed * 1000;
    for (const folder of folders) FS.utime(folder, timeMs, timeMs);
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  write(path, bytes) {
    this.#c.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#c.FS.writeFile(path, bytes, { canOwn: true });
  }

  initialize() {
    this.#c._Py_InitializeEx(0);
  }

  /** Between calls, all of Python's state is in memory. */
  snapshot() {
    return packMemory(this.#c.HEAPU8, this.#c._sbrk(0), this.#stack());
  }

  /**
   * In place of `initialize`. The snapshot must come from the same files, in the same browser.
   * @param {ArrayBuffer} snapshot
   */
  restore(snapshot) {
    const size = memorySize(snapshot);
    if (size > this.#c.HEAPU8.length) this.#c.growMemory(size);
    unpackMemory(snapshot, this.#c.HEAPU8, this.#c._sbrk(0), this.#stack());
  }

  /** @returns {import("./memory.js").Span} */
  #stack() {
    return [this.#c._emscripten_stack_get_end(), this.#c._emscripten_stack_get_current()];
  }

  /** @param {string} module */
  import(module) {
    this.call("builtins", "__import__", module);
  }

  /**
   * Calls a module's function with one string. Returns its result as `str()` shows it.
   * @param {string} module
   * @param {string} name
   * @param {string} argument
   * @returns {string}
   */
  call(module, name, argument) {
    const c = this.#c;
    /** @type {number[]} */
    const buffers = [];
    /** @type {number[]} */
    const objects = [];
    const text = (/** @type {string} */ string) => buffers[buffers.push(c.stringToNewUTF8(string)) - 1];
    const own = (/** @type {number} */ object) => object ? objects[objects.push(object) - 1] : this.#raise();
    this.#complaints = [];
    try {
      const callable = own(
        c._PyObject_GetAttrString(own(c._PyImport_ImportModule(text(module))), text(name)),
      );
      const result = own(c._PyObject_CallOneArg(callable, own(c._PyUnicode_FromString(text(argument)))));
      // Half a surrogate pair, pasted by a user, goes back as the escape that JSON has for it.
      const bytes = c._PyUnicode_AsEncodedString(
        own(c._PyObject_Str(result)),
        text("utf-8"),
        text("backslashreplace"),
      );
      return c.UTF8ToString(c._PyBytes_AsString(own(bytes)) >>> 0);
    } finally {
      for (const object of objects) c._Py_DecRef(object);
      for (const buffer of buffers) c._free(buffer);
    }
  }

  /** @returns {never} */
  #raise() {
    this.#c._PyErr_PrintEx(0);
    throw new PythonError(this.#complaints.join("\n"));
  }
}
