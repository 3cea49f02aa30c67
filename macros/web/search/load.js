import { loadSearch } from "./start.js";

/** @param {string} name */
export function load(name) {
  /** @param {HTMLElement} box */
  const start = (box) =>
    // @ts-ignore: the box has both.
    loadSearch({ status: box.querySelector(".md-search-result__meta"), list: box.querySelector("ol") });
  return Promise.resolve(name === "results" ? start : null);
}
