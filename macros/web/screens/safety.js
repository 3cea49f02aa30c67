// Tells the reader how safe their documents are, and offers the ways to keep them.

import { part } from "../material.js";
import { download, fileText, named, ownKeys } from "./backup.js";

const NAMES_SHOWN = 3;
/** @type {Promise<boolean> | undefined} */
let persistence;

/** Asked once there is something to keep, since Firefox puts the question to the reader. */
function isPersistent() {
  return persistence ??= (async () => await navigator.storage.persisted() || await navigator.storage.persist())()
    .catch(() => false);
}

/**
 * @param {string} label
 * @param {() => void} act
 */
function button(label, act) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick: act });
}

/** @param {string} name */
function notice(name) {
  return part(`.screens [data-notice=${name}]`);
}

export class Safety {
  /**
   * @param {HTMLElement} root
   * @param {import("./session.js").Session} session
   * @param {(text: string) => void} importText
   */
  constructor(root, session, importText) {
    this.root = root;
    this.session = session;
    this.documents = session.documents;
    for (const each of root.querySelectorAll("[data-backup]")) each.addEventListener("click", () => this.backUp());
    session.settled().then(() => this.offerNeighbours(importText)).catch(() => {});
  }

  async backUp() {
    // While Python is loading or stuck, its queue must not hold a backup up.
    if (!this.documents.texts.size) await this.documents.refresh();
    if (this.isUnread) return this.update(false);
    download(this.documents, `${part(".page").dataset.site} ${new Date().toLocaleDateString("sv")}`);
  }

  get isUnread() {
    return this.documents.isUnread && !this.session.goesOnUnread;
  }

  /** @param {boolean} hasFailed Whether the screen could not be drawn. */
  update(hasFailed) {
    if (!this.root.isConnected) return;
    const { failure } = this.documents;
    const isFull = failure?.name === "QuotaExceededError";
    notice("unread").hidden = !this.isUnread;
    notice("full").hidden = !isFull;
    notice("blocked").hidden = !failure || isFull || this.isUnread;
    this.showFailure(hasFailed && !this.isUnread);
    const isEmpty = !ownKeys(this.documents).length;
    part(".screens .safety [data-backup]").hidden = isEmpty;
    const evictable = notice("evictable");
    if (failure || isEmpty) evictable.hidden = true;
    else {
      // Until the reader has answered, it is not persistent.
      if (!persistence) evictable.hidden = false;
      isPersistent().then((isSafe) => evictable.hidden = isSafe);
    }
  }

  /**
   * With no Python to draw the roster, each named document can still be exported.
   * @param {boolean} hasFailed
   */
  showFailure(hasFailed) {
    const exports = (hasFailed ? named(this.documents) : []).map(({ key, name }) =>
      button(`Export ${name}`, () => download(this.documents, name, [key]))
    );
    notice("failed").hidden = !hasFailed;
    notice("failed").querySelector("[data-list]")?.replaceChildren(...exports);
  }

  /** @param {(text: string) => void} importText */
  async offerNeighbours(importText) {
    if (ownKeys(this.documents).length || this.documents.failure) return;
    const moved = notice("moved");
    const offers = (await this.documents.neighbours()).map((other) => {
      const names = named(other).slice(0, NAMES_SHOWN).map(({ name }) => name).join(", ");
      return button(`Copy from ${other.site}${names && ` (${names})`}`, () => {
        importText(fileText(other));
        moved.hidden = true;
      });
    });
    moved.querySelector("[data-list]")?.replaceChildren(...offers);
    moved.hidden = !offers.length;
  }
}
