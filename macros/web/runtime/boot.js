// In the worker: starts Python from the runtime's parts, or restores it from a snapshot.

import { Interpreter } from "./interpreter.js";
import { Modules } from "./modules.js";
import { tellPage } from "./page.js";
import { Snapshot } from "./snapshot.js";
import { IS_WEBKIT } from "./webkit.js";

/** @typedef {{ python: Interpreter, modules: Modules, snapshot: Snapshot, isRestored: boolean }} Running */

export const ENTRY = "calculators.browser";

/**
 * @param {import("./runtime.d.ts").Settings} settings
 * @param {import("./parts.js").Parts} parts
 * @returns {Promise<Running>}
 */
export async function boot(settings, parts) {
  const code = parts.wasm.then(({ content }) => WebAssembly.compileStreaming(content));
  const snapshot = new Snapshot(settings);
  // On a slow connection, Python starts while our own code is still arriving.
  const ours = parts.afterWasm(() => Promise.all([parts.bytes("core"), parts.text("rules")]));
  const [python, stdlib, memory] = await Promise.all([
    parts.text("emscripten").then((script) => Interpreter.load(script, code, { avoidsWasmGc: IS_WEBKIT })),
    parts.bytes("stdlib"),
    snapshot.load(),
    code,
  ]);

  python.install(stdlib);
  if (memory) {
    tellPage({ restoring: true });
    python.restore(memory);
  } else python.initialize();

  const [core, rules] = await ours;
  python.install(core);
  python.import(ENTRY);
  // Taken before the rules or any request arrive, so it holds neither.
  if (snapshot.isWanted) snapshot.hold(python.snapshot());
  python.call(ENTRY, "start", rules);
  return { python, modules: new Modules(python, parts), snapshot, isRestored: Boolean(memory) };
}
