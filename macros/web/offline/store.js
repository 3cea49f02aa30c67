// One site's cache. Files are stored by hash, so versions share what they have in common and never overwrite each
// other. Only this cache is ever opened: its neighbours belong to other sites, and to Python's snapshots.

/** @param {ArrayBuffer} content */
export async function hashOf(content) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content), 0, 16);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The entries of one kind in the site's cache, by name. */
export class CacheSection {
  #cacheName;
  #prefix;

  /**
   * @param {string} root The site's address.
   * @param {"files" | "versions" | "tabs" | "wanted"} kind
   */
  constructor(root, kind) {
    this.#cacheName = `tableside ${root}`;
    this.#prefix = `${root}kept/${kind}/`;
  }

  /** @param {string} name */
  get(name) {
    return caches.match(this.#prefix + name, { cacheName: this.#cacheName });
  }

  /**
   * @param {string} name
   * @param {BodyInit} content
   * @param {HeadersInit} headers
   */
  async put(name, content, headers = {}) {
    await (await caches.open(this.#cacheName)).put(this.#prefix + name, new Response(content, { headers }));
  }

  /** @param {string} name */
  async delete(name) {
    await (await caches.open(this.#cacheName)).delete(this.#prefix + name);
  }

  async names() {
    const keys = await (await caches.open(this.#cacheName)).keys();
    return keys.filter(({ url }) => url.startsWith(this.#prefix)).map(({ url }) => url.slice(this.#prefix.length));
  }

  /** @param {Set<string>} wanted */
  async keepOnly(wanted) {
    await Promise.all((await this.names()).filter((name) => !wanted.has(name)).map((name) => this.delete(name)));
  }
}

/**
 * The channel on which the service worker tells a site's pages why it could not install, or of its large files.
 * @param {string} root
 * @param {"" | "large"} topic
 */
export function channel(root, topic = "") {
  return new BroadcastChannel(`tableside ${root}${topic}`);
}

/**
 * Why something could not be stored, in words for the reader.
 * @param {unknown} error
 */
export function explain(error) {
  const { name, message } = /** @type {Error} */ (error);
  return name === "QuotaExceededError" ? "This device has no room for it." : message;
}
