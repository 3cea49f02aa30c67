// In the worker: its line to the page.

/**
 * @param {import("./runtime.d.ts").FromWorker} message
 * @param {Transferable[]} transfer
 */
export function tellPage(message, transfer = []) {
  postMessage(message, { transfer });
}

/** @type {Map<string, (reply: { payload?: string, failure?: string }) => void>} */
const awaited = new Map();

/**
 * Resolves to a script's payload. In a folder the worker may load nothing, so the page runs the script for it.
 * @param {string} address
 * @returns {Promise<string>}
 */
export function askForScript(address) {
  return new Promise((resolve, reject) => {
    awaited.set(address, ({ payload, failure }) => payload ? resolve(payload) : reject(new Error(failure)));
    tellPage({ wantsScript: address });
  });
}

/** @param {{ script: string, payload?: string, failure?: string }} reply */
export function receiveScript(reply) {
  awaited.get(reply.script)?.(reply);
  awaited.delete(reply.script);
}
