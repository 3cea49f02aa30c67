// What calculators keep for the visit: the inputs that the reader changed, and the dice on the table.

import { siteRoot } from "./navigation.js";

/**
 * @typedef {object} Memory
 * @property {Record<string, string>} inputs
 * @property {Message | null} dice Python's account of the roll on show and the earlier ones.
 * @property {string} shownOn The form and inputs that the roll on show belongs to.
 * @property {{ stay: string, inputs: Record<string, string> }} [onScreen] A screen's form, whose inputs have no address.
 */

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

/** Names this entry of the tab's history: the same after a reload or Back, and new when a link is followed. */
export function thisStay() {
  if (!history.state?.stay) history.replaceState({ ...history.state, stay: Math.random().toString(36).slice(2) }, "");
  return String(history.state.stay);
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
