// Carries what a page holds only in memory across the reload that starts a new version.

import { siteRoot } from "../navigation.js";

const STORED = `tableside reloading ${siteRoot}`;
/** @type {Map<string, () => unknown>} */
const holders = new Map();
const carried = takeCarried();

/** @returns {Record<string, unknown>} */
function takeCarried() {
  try {
    const stored = JSON.parse(sessionStorage.getItem(STORED) ?? "null");
    sessionStorage.removeItem(STORED);
    return stored?.address === location.href ? stored.held : {};
  } catch {
    // The browser may forbid storage.
    return {};
  }
}

/**
 * Returns, once, what `read` gave before the reload.
 * @template T
 * @param {string} name
 * @param {() => T} read Its result must survive JSON.
 * @param {AbortSignal} signal
 */
export function carry(name, read, signal) {
  holders.set(name, read);
  signal.addEventListener("abort", () => holders.delete(name));
  const earlier = /** @type {T | undefined} */ (carried[name]);
  delete carried[name];
  return earlier;
}

export function reloadCarrying() {
  const held = Object.fromEntries([...holders].map(([name, read]) => [name, read()]));
  try {
    sessionStorage.setItem(STORED, JSON.stringify({ address: location.href, held }));
  } catch {
    if (holders.size && !confirm("Anything on this page that is not saved will be lost. Reload?")) return;
  }
  location.reload();
}
