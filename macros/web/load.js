// Loads code or data when it is first needed. A page opened from a folder may neither fetch nor import, but it may
// run a script, so each file is a script that leaves a `payload` on its own element.

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/**
 * Resolves to the script's payload, which is kept. After a failure, the next call tries again.
 * The payload of `assets/lazy/NAME.js` is the exports of `macros/web/lazy/NAME.js`.
 * @template T
 * @param {string} address
 * @returns {Promise<T>}
 */
export function load(address) {
  if (!loading.has(address)) {
    const loaded = runScript(address);
    loading.set(address, loaded);
    loaded.catch(() => loading.delete(address));
  }
  return /** @type {Promise<T>} */ (loading.get(address));
}

/**
 * Resolves to the script's payload, which is not kept.
 * @param {string} address
 * @returns {Promise<unknown>}
 */
export function runScript(address) {
  const script = document.createElement("script");
  return new Promise((resolve, reject) => {
    script.onload = script.onerror = () => {
      script.remove();
      if (script.payload) resolve(script.payload);
      else reject(new Error(`${address} is missing or damaged`));
    };
    script.src = address;
    document.head.append(script);
  });
}
