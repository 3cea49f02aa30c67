// One stay at one address of a screen, and what lasts only as long as that.

import { thisStay } from "../navigation.js";

/** @typedef {{ query: Record<string, string>, fragment: string }} Destination */

export class Place {
  address = location.href;
  stay = thisStay();
  /** @type {Message} */
  scratch = {};
  /**
   * By field, its newest edit. An older one that has not been sent yet is dropped.
   * @type {Map<string, unknown>}
   */
  edits = new Map();
  /** Whether the reader has been warned against leaving. */
  wasHeld = false;
  /** Typing joins one step of undo only within one run. */
  #run = Math.random().toString(36).slice(2);

  /** Its part of a request. */
  described() {
    const url = new URL(this.address);
    return {
      address: url.href.split(/[?#]/)[0],
      query: Object.fromEntries(url.searchParams),
      fragment: url.hash.slice(1),
      scratch: this.scratch,
      tab: { run: this.#run },
    };
  }

  /** @param {Destination} destination */
  addressOf({ query, fragment }) {
    return new URL(`?${new URLSearchParams(query)}${fragment && "#" + fragment}`, this.address).href;
  }

  /**
   * Changes the address without moving.
   * @param {Destination} destination
   */
  rename(destination) {
    this.address = this.addressOf(destination);
    history.replaceState(history.state, "", this.address);
  }

  /**
   * Moves on, so that Back returns here, and gives the new place.
   * @param {string} address
   */
  leaveFor(address) {
    history.replaceState({ ...history.state, scrollY }, "");
    if (address !== location.href) history.pushState(null, "", address);
    return new Place();
  }

  /** Whether the browser has gone to another address of the same page, or followed a link to this one. */
  hasMovedWithinPage() {
    const hasMoved = location.href !== this.address || thisStay() !== this.stay;
    return hasMoved && location.pathname === new URL(this.address).pathname;
  }
}
