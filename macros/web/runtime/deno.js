// Runs the browser's Python at build time, for macros/publish/runtime/pyodide.py, which prepares the folder.

import { unpack } from "./archive.js";
import { Interpreter } from "./interpreter.js";

const wasm = WebAssembly.compile(Deno.readFileSync("wasm"));
// Fixed hashes make equal sources compile to equal bytes. Columns for tracebacks are a sixth of the download.
const environment = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const python = await Interpreter.load(Deno.readTextFileSync("emscripten"), wasm, { environment });

for (const [path, bytes] of unpack(Deno.readFileSync("files"))) python.write(path, bytes);
for (const [, archive] of unpack(Deno.readFileSync("archives"))) python.install(archive);
python.initialize();

/** @type {[module: string, name: string, argument: string][]} */
const calls = JSON.parse(Deno.readTextFileSync("calls"));
Deno.writeTextFileSync("results", JSON.stringify(calls.map((call) => python.call(...call))));
// Emscripten holds a message channel open, which would keep Deno waiting.
Deno.exit(0);
