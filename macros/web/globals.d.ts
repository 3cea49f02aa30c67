// What the site's scripts find on the page, beyond the browser's own names. `deno check` reads this.

/** A request to `calculators.browser`, or its reply. */
// deno-lint-ignore no-explicit-any
type Message = Record<string, any>;

/** The page's handle on Python, from runtime/start.js. */
declare const tablesidePython: import("./runtime/handle.d.ts").Python;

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
