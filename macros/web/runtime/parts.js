// In the worker: gets the runtime's parts, which macros/publish/runtime/parts.py wrote beside start.js.

import { inflate, INFLATED } from "../inflate.js";
import { askForScript, tellPage } from "./page.js";

/**
 * A part on its way. `arrival` settles once it no longer needs the connection.
 * @typedef {{ content: Response, arrival?: Promise<unknown> }} Delivery
 */

/** A part could not be fetched. That does Python no harm. */
export class PartError extends Error {}

export class Parts {
  #settings;
  /** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
  #bytes = new Map();
  /** @type {Set<string>} */
  #spoiled = new Set();

  /** @param {import("./runtime.d.ts").Settings} settings */
  constructor(settings) {
    this.#settings = settings;
    this.wasm = this.#deliver("wasm");
  }

  /**
   * The parts that hold a game's calculators, or with no game, all that starting Python does without.
   * @param {string} [game]
   */
  codeFor(game) {
    const isWanted = (/** @type {string} */ part) => game ? part === `game-${game}` : /^(game-|rest$)/.test(part);
    return Object.keys(this.#settings.parts).filter(isWanted);
  }

  /** @param {string} [game] */
  prefetchCode(game) {
    for (const part of this.codeFor(game)) this.afterWasm(() => this.bytes(part));
  }

  /**
   * Starts a download once the interpreter has left the connection free. Its failure is for whoever awaits it.
   * @template T
   * @param {() => Promise<T>} download
   */
  afterWasm(download) {
    const downloading = this.wasm.then(({ arrival }) => arrival).then(download);
    downloading.catch(() => {});
    return downloading;
  }

  /**
   * A part's content, fetched once. It rejects with a `PartError`, and the next call then tries again.
   * @param {string} part
   */
  bytes(part) {
    const bytes = this.#bytes.get(part) ?? this.#deliver(part)
      .then(async ({ content }) => new Uint8Array(await content.arrayBuffer()))
      .catch((error) => {
        this.#bytes.delete(part);
        this.#spoiled.add(part);
        throw new PartError(`The part “${part}” could not load: ${error.message}`);
      });
    this.#bytes.set(part, bytes);
    return bytes;
  }

  /** @param {string} part */
  async text(part) {
    return (await this.#deliver(part)).content.text();
  }

  /**
   * @param {string} part
   * @returns {Promise<Delivery>}
   */
  async #deliver(part) {
    const { base, parts, afresh } = this.#settings;
    const name = parts[part];
    if (base.startsWith("file:")) {
      return { content: inflate(fromBase64(await askForScript(new URL(`folder/${name}.js`, base).href))) };
    }
    const address = new URL(`hosted/${name}.bin`, base);
    // A part's name holds its hash, so a cached copy is never out of date.
    const response = await fetch(address, { cache: afresh || this.#spoiled.has(part) ? "reload" : "force-cache" });
    if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
    // The service worker keeps parts inflated.
    if (response.headers.get("Content-Type") === INFLATED) return { content: response };
    const downloaded = name.slice(part.length + 1);
    const arrival = response.clone().arrayBuffer()
      .then((content) => tellPage({ downloaded, content }, [content]), () => {});
    return { content: inflate(response.body), arrival };
  }
}

/**
 * @param {string} text
 * @returns {Uint8Array<ArrayBuffer>}
 */
function fromBase64(text) {
  if ("fromBase64" in Uint8Array) return /** @type {Function} */ (Uint8Array.fromBase64)(text);
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}
