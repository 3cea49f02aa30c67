// In the worker: keeps a copy of Python's memory between visits. It only saves time, so every failure is passed over.

const CACHE = "python-snapshots";
const SEAL = "Snapshot-Seal";
// Storage that never answers must not keep Python from starting.
const PATIENCE_MS = 4000;

/** Each site on a host has one, which its next version replaces. */
export class Snapshot {
  /** Whether none is stored, and one could be. */
  isWanted = false;

  #settings;
  #address;
  /** @type {ArrayBuffer | undefined} */
  #unsaved;

  /** @param {import("./runtime.d.ts").Settings} settings */
  constructor(settings) {
    this.#settings = settings;
    this.#address = new URL("snapshot", settings.base);
  }

  /** Resolves to the stored memory, if it is sound and may be used. */
  async load() {
    // In a folder, Firefox would keep a copy for each page.
    if (!isSecureContext || this.#settings.base.startsWith("file:")) return undefined;
    /** @type {Promise<undefined>} */
    const givingUp = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const memory = await Promise.race([this.#read().catch(() => null), givingUp]);
    this.isWanted = memory === null && this.#settings.trustsSnapshot;
    return memory;
  }

  /**
   * Takes the memory to `save` later.
   * @param {ArrayBuffer} memory
   */
  hold(memory) {
    this.#unsaved = memory;
  }

  async save() {
    const memory = this.#unsaved;
    this.#unsaved = undefined;
    if (!memory) return;
    const headers = { [SEAL]: await this.#seal(memory) };
    await (await caches.open(CACHE)).put(this.#address, new Response(memory, { headers }));
  }

  async #read() {
    if (!this.#settings.trustsSnapshot) await (await caches.open(CACHE)).delete(this.#address);
    const stored = await caches.match(this.#address, { cacheName: CACHE });
    if (!stored) return null;
    const memory = await stored.arrayBuffer();
    return stored.headers.get(SEAL) === await this.#seal(memory) ? memory : null;
  }

  /**
   * Damaged memory could give a wrong answer without crashing, so it is checked whole.
   * It also records which features the browser has, so another version of the browser cannot use it.
   * @param {ArrayBuffer} memory
   */
  async #seal(memory) {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", memory));
    return `${digest} ${this.#settings.snapshot} ${navigator.userAgent}`;
  }
}
