// Tells this browser tab from the others on the site, so that each has its own undo and hears of their saves.

import { PREFIX } from "./database.js";

/**
 * The same after a reload.
 * @param {string} key
 * @returns {{ id: string, opened: number }}
 */
function lastingIdentity(key) {
  const fresh = { id: Math.random().toString(36).slice(2), opened: Date.now() };
  try {
    const identity = JSON.parse(sessionStorage.getItem(key) ?? "null") ?? fresh;
    sessionStorage.setItem(key, JSON.stringify(identity));
    return identity;
  } catch {
    // The browser may forbid storage.
    return fresh;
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
    this.#identity = lastingIdentity(`${PREFIX}${site} tab`);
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
