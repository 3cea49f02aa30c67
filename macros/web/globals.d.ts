// What the site's scripts find on the page, beyond the browser's own names. `deno check` reads this.

/** A request to `calculators.browser`, or its reply. */
// deno-lint-ignore no-explicit-any
type Message = Record<string, any>;

/** The page's handle on Python, from runtime/start.js. */
declare const tablesidePython: import("./runtime/python.js").Python;

interface HTMLScriptElement {
  /** What a script leaves on its own element for load.js. */
  payload?: unknown;
}

interface ParentNode {
  // The site selects HTML elements, but for the rare one that a tag's name selects.
  querySelector<K extends keyof HTMLElementTagNameMap>(selectors: K): HTMLElementTagNameMap[K] | null;
  querySelector<K extends keyof SVGElementTagNameMap>(selectors: K): SVGElementTagNameMap[K] | null;
  querySelector<E extends Element = HTMLElement>(selectors: string): E | null;
  querySelectorAll<K extends keyof HTMLElementTagNameMap>(selectors: K): NodeListOf<HTMLElementTagNameMap[K]>;
  querySelectorAll<E extends Element = HTMLElement>(selectors: string): NodeListOf<E>;
}

interface Element {
  closest<K extends keyof HTMLElementTagNameMap>(selector: K): HTMLElementTagNameMap[K] | null;
  closest<E extends Element = HTMLElement>(selectors: string): E | null;
}

/** The build writes this at the top of runtime/start.js. */
declare const RUNTIME: import("./runtime/runtime.d.ts").Runtime;

/** runtime/python.js writes this at the top of runtime/worker.js. */
declare const SETTINGS: import("./runtime/runtime.d.ts").Settings;

/** What runtime/deno.js uses. Deno's own declarations would let the site's scripts use what browsers lack. */
declare namespace Deno {
  function readFileSync(path: string): Uint8Array<ArrayBuffer>;
  function readTextFileSync(path: string): string;
  function writeTextFileSync(path: string, text: string): void;
  function exit(code: number): never;
}

// A worker's overloads would otherwise be tried first.
declare function addEventListener<K extends keyof WindowEventMap>(
  type: K,
  listener: (event: WindowEventMap[K]) => unknown,
  options?: boolean | AddEventListenerOptions,
): void;

/** What offline/worker.js is, and what the build writes at its top. */
declare const BUILD: import("./offline/offline.d.ts").Version;
