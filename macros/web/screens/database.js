// One site's IndexedDB database. Unlike localStorage, it can check and write in one step.

import { siteRoot } from "../navigation.js";

export const PREFIX = "tableside:";
const TABLE = "documents";
const MOST_TRIES = 3;

/**
 * A request's result, or the end of a transaction.
 * @param {IDBRequest | IDBTransaction} work
 */
export function finished(work) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(work.error ?? new DOMException("It was abandoned", "AbortError"));
    if (work instanceof IDBRequest) {
      work.onsuccess = () => resolve(work.result);
      work.onerror = fail;
    } else {
      work.oncomplete = resolve;
      work.onabort = fail;
    }
  });
}

/**
 * Whether the browser dropped the work, rather than refused it. WebKit does so on returning from the background.
 * @param {Error | null} error
 */
export function isInterruption(error) {
  return error?.name === "AbortError" || error?.name === "UnknownError";
}

/** A hosted site is known by its path. A folder is known by its project, as each new zip lands somewhere new. */
export function siteName() {
  const { identity, site = "" } = document.querySelector(".page")?.dataset ?? {};
  return location.protocol === "file:" ? identity || site : new URL(siteRoot).pathname;
}

export class Database {
  /** @type {IDBDatabase | null} */
  #connection = null;
  #name;

  /** @param {string} site */
  constructor(site) {
    this.#name = PREFIX + site;
  }

  /**
   * Does `work` in one transaction. If that is interrupted, it starts again on a new connection.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(table: IDBObjectStore) => Promise<T>} work
   * @returns {Promise<T>}
   */
  async transact(mode, work) {
    for (let tries = 1;; tries++) {
      try {
        return await work(await this.#table(mode));
      } catch (error) {
        // Once Firefox has found the storage full, it lets that connection's next transaction only delete.
        this.close();
        if (tries === MOST_TRIES || !isInterruption(/** @type {Error} */ (error))) throw error;
      }
    }
  }

  close() {
    this.#connection?.close();
    this.#connection = null;
  }

  /** @param {IDBTransactionMode} mode */
  async #table(mode) {
    try {
      if (this.#connection) return this.#connection.transaction(TABLE, mode).objectStore(TABLE);
    } catch {
      // The connection closes when the site's data is cleared, and on iOS after a time in the background.
    }
    const request = indexedDB.open(this.#name);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    /** @type {IDBDatabase} */
    const connection = this.#connection = await finished(request);
    connection.onversionchange = () => connection.close();
    return connection.transaction(TABLE, mode).objectStore(TABLE);
  }
}
