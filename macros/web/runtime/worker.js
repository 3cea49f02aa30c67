// The worker. It starts Python, and answers the page's requests one at a time.

import { boot, ENTRY } from "./boot.js";
import { PythonError } from "./interpreter.js";
import { receiveScript, tellPage } from "./page.js";
import { PartError, Parts } from "./parts.js";

/** @import { Question, ToWorker } from "./runtime.d.ts" */
/** @import { Running } from "./boot.js" */

// Long enough for the page to draw an answer.
const IDLE_MS = 100;
// A browser optimises WebAssembly only once it has run for a while, so the first keystrokes would take twice as long.
// On a return visit it goes on until Chromium has a megabyte of optimised code, which it then keeps for later visits.
const WARM_UP = { firstVisitMs: 250, returnVisitMs: 600, slowestMs: 150 };

const parts = new Parts(SETTINGS);
const started = boot(SETTINGS, parts);
/** @type {Promise<void> | undefined} */
let completion;
/** @type {number | undefined} */
let idleTimer;
let warmedUpMs = 0;

onmessage = (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if ("question" in data) answer(data.question).catch(crash);
  else receiveScript(data);
};

started.then((running) => {
  tellPage({ ready: true, avoidsWasmGc: running.python.avoidsWasmGc });
  whenIdle(running);
}, crash);

/** @param {Question} question */
async function answer({ request, game, isRepeatable }) {
  parts.prefetchCode(game);
  const running = await started;
  clearTimeout(idleTimer);
  let isQuick = false;
  try {
    await running.modules.install(game);
    const start = performance.now();
    tellPage({ reply: await handle(running, request) });
    isQuick = performance.now() - start < WARM_UP.slowestMs;
  } catch (error) {
    if (!(error instanceof PythonError || error instanceof PartError)) throw error;
    tellPage({ error: error.message });
  }
  whenIdle(running, isRepeatable && isQuick ? request : undefined);
}

/**
 * Only a calculator is asked before every module is installed. It changes nothing, so it can be asked again.
 * @param {Running} running
 * @param {string} request
 * @returns {Promise<string>}
 */
async function handle(running, request) {
  tellPage({ isWorking: true });
  try {
    return running.python.call(ENTRY, "handle", request);
  } catch (error) {
    if (!running.modules.wereLacking(error)) throw error;
  }
  tellPage({ isWorking: false });
  await running.modules.install();
  return handle(running, request);
}

/**
 * Does what the first answer could do without, and repeats a request to warm up.
 * @param {Running} running
 * @param {string} [request]
 */
function whenIdle(running, request, delayMs = IDLE_MS) {
  idleTimer = setTimeout(() => {
    completion ??= Promise.allSettled([running.snapshot.save(), running.modules.install()])
      .then(() => tellPage({ complete: true }));
    if (!request || warmedUpMs > (running.isRestored ? WARM_UP.returnVisitMs : WARM_UP.firstVisitMs)) return;
    const start = performance.now();
    running.python.call(ENTRY, "handle", request);
    // Some browsers' clocks are too coarse to time one call.
    warmedUpMs += Math.max(performance.now() - start, 3);
    // One at a time, so that a real request never waits long.
    whenIdle(running, request, 0);
  }, delayMs);
}

/** @param {unknown} error */
function crash(error) {
  tellPage({ crashed: String(error) });
}
