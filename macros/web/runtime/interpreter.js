// Pyodide's build of CPython, driven through Python's C API.
//
// Only strings cross between the languages, so Pyodide's own loader and its bridge to JavaScript objects are
// never started. That spares importing asyncio and a hundred other modules on every visit.

import { unpack } from "./archive.js";
import { memorySize, packMemory, unpackMemory } from "./memory.js";

const LIBRARY = "/lib/python3.14";
const AsyncFunction = (async () => {}).constructor;

/** An exception in Python, which leaves the interpreter usable. Any other error means that it is not. */
export class PythonError extends Error {}

export class Interpreter {
  #c;
  #complaints = [];

  /** `emscripten` is the script from macros/publish/runtime/engine.py, and `wasm` promises its compiled code. */
  static async load(emscripten, wasm, environment = {}) {
    const createModule = new AsyncFunction("moduleArg", emscripten);
    const python = new Interpreter();
    python.#c = await new Promise((resolve, reject) => {
      createModule({
        API: { config: {}, runtimeEnv: {} },
        noInitialRun: true,
        thisProgram: "/python",
        arguments: [],
        printErr: (line) => python.#complaints.push(line),
        preRun: [({ ENV }) =>
          Object.assign(ENV, {
            LANG: "C.UTF-8",
            NO_COLOR: "1",
            PYTHONHOME: "/",
            PYTHONUTF8: "1",
            PYTHONDONTWRITEBYTECODE: "1",
            ...environment,
          })],
        instantiateWasm(imports, receive) {
          wasm.then(async (code) => receive(await WebAssembly.instantiate(code, imports), code)).catch(
            reject,
          );
        },
      }).then(resolve, reject);
    });
    return python;
  }

  /** Writes the files of an archive into the library folder. */
  install(archive) {
    for (const [name, bytes] of unpack(archive)) this.write(`${LIBRARY}/${name}`, bytes);
  }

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

  /** In place of `initialize`. The snapshot must come from the same files, in the same browser. */
  restore(snapshot) {
    const size = memorySize(snapshot);
    if (size > this.#c.HEAPU8.length) this.#c.growMemory(size);
    unpackMemory(snapshot, this.#c.HEAPU8, this.#c._sbrk(0), this.#stack());
  }

  #stack() {
    return [this.#c._emscripten_stack_get_end(), this.#c._emscripten_stack_get_current()];
  }

  import(module) {
    this.call("builtins", "__import__", module);
  }

  /** Calls a module's function with one string. Returns its result as `str()` shows it. */
  call(module, name, argument) {
    const c = this.#c;
    const buffers = [];
    const objects = [];
    const text = (string) => buffers[buffers.push(c.stringToNewUTF8(string)) - 1];
    const own = (object) => object ? objects[objects.push(object) - 1] : this.#raise();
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

  #raise() {
    this.#c._PyErr_PrintEx(0);
    throw new PythonError(this.#complaints.join("\n"));
  }
}
