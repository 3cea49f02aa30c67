// One request at a time between the stored documents and Python. It outlives a change of page, as Python does.

import { siteRoot } from "../navigation.js";
import { siteName } from "./database.js";
import { SavedDocuments } from "./documents.js";
import { Tab } from "./tabs.js";

const FORKED = "Another tab changed the same thing while this one could not save. Both versions are kept.";

/** @typedef {{ name: string, values: Message, changed?: string, file?: { name: string, base64: string } }} Action */

/** It fires "change" when the documents may have been changed elsewhere. */
export class Session extends EventTarget {
  documents = new SavedDocuments(siteName());
  /** What the reader has yet to be told. It waits for a screen, as a rules page has nowhere to say it. */
  warning = "";
  /** Whether the reader chose to go on though their documents could not be read. */
  goesOnUnread = false;

  #tab = new Tab(siteName(), () => this.#changedElsewhere());
  /** @type {string | null} */
  #token = null;
  /**
   * What Python holds, so that it is sent only the difference.
   * @type {Map<string, string>}
   */
  #sent = new Map();
  /** @type {Promise<unknown>} */
  #last = this.documents.refresh();
  #actionsWaiting = 0;

  constructor() {
    super();
    // A frozen tab misses the other tabs' messages.
    document.addEventListener("visibilitychange", () => document.hidden || this.#changedElsewhere());
    addEventListener("beforeunload", (event) => {
      if (this.documents.hasUnsaved || this.#actionsWaiting) event.preventDefault();
    });
  }

  /** Once all that was asked for so far is done. */
  settled() {
    return this.#last;
  }

  /** Reads the storage again, after all that was asked for so far. */
  refresh() {
    return this.#inTurn(() => this.documents.refresh());
  }

  /**
   * Resolves once what Python wrote is stored.
   * @param {() => Message | null} prepare Makes the request at its turn, or gives null to skip it.
   * @returns {Promise<Message | null>}
   */
  ask(prepare, isAction = false) {
    this.#actionsWaiting += Number(isAction);
    return this.#inTurn(async () => {
      if (this.documents.isUnread && !this.goesOnUnread) throw this.documents.failure;
      const request = prepare();
      while (request) {
        const reply = await this.#callTwice(request);
        const outcome = await this.documents.commit(reply.writes);
        if (outcome === "saved" || outcome === "forked") this.#tab.tell("saved");
        if (outcome === "forked") {
          this.warning = FORKED;
          return await this.#call({ ...request, action: null });
        }
        if (outcome !== "stale") return reply;
      }
      return null;
    }).finally(() => this.#actionsWaiting -= Number(isAction));
  }

  #changedElsewhere() {
    this.refresh();
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }

  /**
   * Python only proposes changes, so a request whose worker died can safely go to the worker that replaces it.
   * @param {Message} request
   */
  #callTwice(request) {
    return this.#call(request).catch((error) => {
      if (tablesidePython.state !== "loading") throw error;
      return this.#call(request);
    });
  }

  /**
   * @param {Message} request
   * @returns {Promise<Message>}
   */
  async #call(request) {
    const token = this.#token;
    const before = token ? this.#sent : new Map();
    const now = new Map(this.documents.texts);
    const changed = Object.create(null);
    for (const key of before.keys()) if (!now.has(key)) changed[key] = null;
    for (const [key, text] of now) if (before.get(key) !== text) changed[key] = text;
    this.#token = null;
    const tab = { ...this.#tab.described(), ...request.tab };
    const reply = await tablesidePython.call({ ask: "screen", root: siteRoot, token, changed, ...request, tab });
    if (reply.resend) return this.#call(request);
    this.#token = reply.token;
    this.#sent = now;
    return reply;
  }
}

/** @type {Session | undefined} */
let session;

export function theSession() {
  return session ??= new Session();
}

/**
 * The action that an element's `data-action` describes.
 * @param {Element} element
 * @param {Message} values
 * @returns {Action}
 */
export function actionOf(element, values = {}, changed = "", attribute = "data-action") {
  const [name, own] = JSON.parse(element.getAttribute(attribute) ?? "");
  return { name, values: { ...values, ...own }, changed };
}
