// In the worker: which archives of Python's modules are installed. Only the first answer's are there from the start.

import { PythonError } from "./interpreter.js";

// From macros/publish/runtime/waiting.py.
const WAITING = "_tableside_waiting";
const NOT_DOWNLOADED = `${WAITING}.NotDownloaded`;

export class Modules {
  #python;
  #parts;
  #missing;

  /**
   * Until all are installed, an import that finds nothing stops its request.
   * @param {import("./interpreter.js").Interpreter} python
   * @param {import("./parts.js").Parts} parts
   */
  constructor(python, parts) {
    this.#python = python;
    this.#parts = parts;
    this.#missing = new Set(parts.codeFor());
    python.call(WAITING, "expect_more", "");
  }

  /**
   * Installs what a calculator of this game needs for its usual answer, or with no game, everything.
   * It rejects if a part cannot be fetched.
   * @param {string} [game]
   */
  async install(game) {
    const wanted = this.#parts.codeFor(game).filter((part) => this.#missing.has(part));
    const archives = await Promise.all(wanted.map((part) => this.#parts.bytes(part)));
    for (const [index, part] of wanted.entries()) {
      // Another call may have installed it meanwhile.
      if (!this.#missing.delete(part)) continue;
      this.#python.install(archives[index]);
      if (!this.#missing.size) this.#python.call(WAITING, "expect_no_more", "");
    }
  }

  /**
   * Whether this error only means that a module is not installed yet.
   * @param {unknown} error
   */
  wereLacking(error) {
    return this.#missing.size > 0 && error instanceof PythonError && error.message.includes(NOT_DOWNLOADED);
  }
}
