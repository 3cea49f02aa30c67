// What dice in the text and tables that roll have in common: asking Python, and showing the wait for it.

import { word } from "./words.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} content
 */
export function create(tag, className, ...content) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...content);
  return element;
}

/**
 * Rolls, and gives the total and an element that shows it with its dice.
 * @param {string} notation
 * @returns {Promise<{ total: number, shown: HTMLElement }>}
 */
export async function rollDice(notation) {
  const reply = await tablesidePython.call({ ask: "roll", expression: notation });
  const shown = create("span", "rolled");
  shown.innerHTML = reply.html;
  if (reply.success !== null) shown.append(`, ${reply.success ? word("success") : word("failure")}`);
  return { total: reply.total, shown };
}

/**
 * Fills `result`, which goes after `place`, with what `roll` gives.
 * @param {Element} button
 * @param {Element} result
 * @param {Element} place
 * @param {() => Promise<(Node | string)[]>} roll
 */
export async function showRolling(button, result, place, roll) {
  // Taps while Python loads are one roll, so that nobody sees a result replaced unasked.
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  // It is in the page before it is filled, as only a change to it is announced.
  result.setAttribute("role", "status");
  if (!result.isConnected) place.after(result);
  tablesidePython.retry();
  if (tablesidePython.state !== "ready") result.textContent = ` ${word("Loading…")}`;
  try {
    result.replaceChildren(...await roll());
  } catch (error) {
    console.error(error);
    result.textContent = ` ${word("Could not roll. Tap to try again.")}`;
  } finally {
    button.removeAttribute("aria-busy");
  }
}
