// Tells this browser tab from the others on the site, so that each has its own undo and hears of their saves.

import { PREFIX } from "./database.js";

/** @typedef {{ id: string, opened: number }} Identity */

/** @returns {Identity} */
function freshIdentity() {
  return { id: Math.random().toString(36).slice(2), opened: Date.now() };
}

/**
 * The identity that outlasts a reload, which is `replacement` from now on if one is given.
 * @param {string} site
 * @param {Identity} [replacement]
 * @returns {Identity}
 */
function lastingIdentity(site, replacement) {
  const key = `${PREFIX}${site} tab`;
  try {
    const identity = replacement ?? JSON.parse(sessionStorage.getItem(key) ?? "null") ?? freshIdentity();
    sessionStorage.setItem(key, JSON.stringify(identity));
    return identity;
  } catch {
    // The browser may forbid storage.
    return freshIdentity();
  }
}

export class Tab {
  #identity;
  /** @type {Set<string>} */
  #others = new Set();
  /** @type {BroadcastChannel | undefined} */
  #channel;

  /**
   * @param {string} site
   * @param {() => void} otherSaved
   */
  constructor(site, otherSaved) {
    this.#identity = lastingIdentity(site);
    try {
      this.#channel = new BroadcastChannel(PREFIX + site);
    } catch {
      // It is refused where storage is blocked, and then there is nothing to tell other tabs.
      return;
    }
    this.#channel.onmessage = ({ data }) => {
      if (data?.from) this.#others.add(data.from);
      if (data?.news === "opened") this.tell("here");
      else if (data?.news !== "here") otherSaved();
      // Duplicating a tab copies its identity too.
      else if (data.from === this.#identity.id) this.#identity = lastingIdentity(site, freshIdentity());
    };
    this.tell("opened");
  }

  /** @param {"opened" | "here" | "saved"} news */
  tell(news) {
    this.#channel?.postMessage({ from: this.#identity.id, news });
  }

  /** As `calculators.documents.history.Tab` reads it. */
  described() {
    return { ...this.#identity, others: [...this.#others], now: Date.now() };
  }
}
