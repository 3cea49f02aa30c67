// What calculators keep for the visit: the inputs that the reader changed, and the dice on the table.

import { siteRoot } from "./navigation.js";

/**
 * @typedef {object} Memory
 * @property {Record<string, string>} inputs
 * @property {Message | null} dice Python's account of the roll on show and the earlier ones.
 * @property {string} shownOn The form and inputs that the roll on show belongs to.
 * @property {Stay[]} [stays] The latest of its forms on screens, whose inputs have no address.
 */

/** @typedef {Omit<Memory, "stays"> & { stay: string, form: string | null }} Stay */

const STORED = `tableside calculators ${siteRoot}`;
/** @type {Map<string, Memory>} */
const memories = new Map(stored());

/** @returns {[string, Memory][]} */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORED) ?? "[]");
  } catch {
    // The browser may forbid storage.
    return [];
  }
}

/**
 * @param {string} calculator
 * @returns {Memory}
 */
export function recall(calculator) {
  return memories.get(calculator) ?? { inputs: {}, dice: null, shownOn: "" };
}

/**
 * @param {string} calculator
 * @param {Partial<Memory>} changes
 */
export function remember(calculator, changes) {
  memories.set(calculator, { ...recall(calculator), ...changes });
  try {
    sessionStorage.setItem(STORED, JSON.stringify([...memories]));
  } catch {
    // Then they last until the next reload.
  }
}
