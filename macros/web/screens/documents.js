// A site's saved documents, as text by key, with any changes that could not be saved yet.

import { Database, finished, isInterruption, PREFIX } from "./database.js";

export const HISTORY = "history/";

/**
 * By key, the `text` to save (null to delete), and the `base` that it was made from.
 * @typedef {Map<string, { text: string | null, base: string | undefined }>} Writes
 */

/** @param {unknown} value */
function asText(value) {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/**
 * @param {Map<string, string>} texts
 * @param {Writes} writes
 */
function apply(texts, writes) {
  for (const [key, { text }] of writes) {
    if (text === null) texts.delete(key);
    else texts.set(key, text);
  }
}

export class SavedDocuments {
  /**
   * What this tab shows: what is saved, under what could not be.
   * @type {Map<string, string>}
   */
  texts = new Map();
  /**
   * Why the storage could not be read or written.
   * @type {Error | null}
   */
  failure = null;

  /** @type {Map<string, string>} */
  #saved = new Map();
  /** @type {Writes} */
  #unsaved = new Map();
  #hasRead = false;
  #database;

  /** @param {string} site */
  constructor(site) {
    this.site = site;
    this.#database = new Database(site);
  }

  get hasUnsaved() {
    return this.#unsaved.size > 0;
  }

  /** Whether there may be documents that could not be read, so that showing none would be untrue. */
  get isUnread() {
    return !this.#hasRead && isInterruption(this.failure);
  }

  /** Reads the storage again, and says whether it could. */
  async refresh() {
    try {
      const [keys, values] = await this.#database.transact(
        "readonly",
        (table) => Promise.all([finished(table.getAllKeys()), finished(table.getAll())]),
      );
      this.#saved = new Map();
      for (const [place, key] of keys.entries()) this.#saved.set(String(key), asText(values[place]));
      this.#hasRead = true;
      if (!this.hasUnsaved) this.failure = null;
    } catch (error) {
      this.failure = /** @type {Error} */ (error);
      return false;
    }
    this.texts = new Map(this.#saved);
    apply(this.texts, this.#unsaved);
    return true;
  }

  /**
   * Saves `changes` with all that is still unsaved. It is "stale", and changes nothing, if another tab got there
   * first; "forked" if unsaved work went beside another tab's; and "held" if the storage failed.
   * @param {Record<string, string | null>} changes
   * @returns {Promise<"nothing" | "saved" | "stale" | "forked" | "held">}
   */
  async commit(changes) {
    const writes = new Map(this.#unsaved);
    for (const [key, text] of Object.entries(changes)) {
      writes.set(key, { base: this.#saved.get(key), ...writes.get(key), text });
    }
    if (!writes.size) return "nothing";
    let overtaken;
    try {
      overtaken = await this.#database.transact("readwrite", (table) => this.#write(table, writes));
    } catch (error) {
      this.failure = /** @type {Error} */ (error);
      this.#unsaved = writes;
      apply(this.texts, writes);
      return "held";
    }
    if (!overtaken) {
      // Without the other tab's documents, the action would be stale for ever.
      if (!await this.refresh()) throw this.failure;
      return "stale";
    }
    this.#unsaved.clear();
    this.failure = null;
    apply(this.#saved, writes);
    apply(this.texts, writes);
    if (overtaken.length || !this.#hasRead) await this.refresh();
    return overtaken.some((key) => !key.startsWith(HISTORY)) ? "forked" : "saved";
  }

  /**
   * Gives the keys that another tab had changed, or null if the action must be done again on the new documents.
   * Unsaved work is too old to do again, so it is saved beside theirs.
   * @param {IDBObjectStore} table
   * @param {Writes} writes
   */
  async #write(table, writes) {
    const keys = [...writes.keys()];
    const found = await Promise.all(keys.map((key) => finished(table.get(key))));
    const overtaken = keys.filter((key, place) => asText(found[place]) !== writes.get(key)?.base);
    if (overtaken.some((key) => !this.#unsaved.has(key))) return null;
    try {
      for (const [key, { text }] of writes) {
        if (!overtaken.includes(key)) text === null ? table.delete(key) : table.put(text, key);
        else if (text !== null && !key.startsWith(HISTORY)) table.add(text, key + Date.now().toString(36));
      }
    } catch (error) {
      table.transaction.abort();
      throw error;
    }
    await finished(table.transaction);
    return overtaken;
  }

  /** The other sites that have saved anything at this origin. One may be this site, before it moved. */
  async neighbours() {
    const names = (await indexedDB.databases?.() ?? []).map(({ name }) => name ?? "");
    const sites = names.filter((name) => name.startsWith(PREFIX) && name !== PREFIX + this.site);
    const others = sites.map((name) => new SavedDocuments(name.slice(PREFIX.length)));
    await Promise.all(others.map((other) => other.refresh().then(() => other.#database.close())));
    return others.filter((other) => other.texts.size);
  }
}
