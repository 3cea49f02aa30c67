// Dice in a page's text: a tap rolls them, and one more shows their odds. One listener serves every page of a visit.

import { chooseDice, rollOnTable } from "./roll-tables.js";
import { create, rollDice, showRolling } from "./rolling.js";
import { word } from "./words.js";

/**
 * @param {string} notation
 * @param {number} total
 */
async function showOdds(notation, total) {
  const headings = {
    total: word("Total"),
    chance: word("Chance"),
    at_least: word("At least"),
    average: word("Average"),
  };
  const reply = await tablesidePython.call({ ask: "roll", expression: notation, total, headings });
  const close = create("button", "plain", word("Close"));
  const dialog = create("dialog", "dice-odds", create("header", "", create("h2", "", notation), close));
  dialog.setAttribute("aria-label", `${word("Odds")}: ${notation}`);
  dialog.insertAdjacentHTML("beforeend", reply.html);
  // A tap outside lands on the dialog's backdrop.
  dialog.onclick = ({ target }) => (target === dialog || target === close) && dialog.close();
  dialog.onclose = () => dialog.remove();
  document.querySelector(".page")?.append(dialog);
  dialog.showModal();
}

/** @param {HTMLElement} button */
function rollInText(button) {
  const notation = button.dataset.roll ?? "";
  const next = button.nextElementSibling;
  const result = next?.matches(".dice-result") ? next : create("span", "dice-result");
  return showRolling(button, result, button, async () => {
    const { total, shown } = await rollDice(notation);
    const odds = create("button", "odds-link", word("Odds"));
    odds.onclick = () =>
      showOdds(notation, total).catch(() => result.append(" ", word("Could not roll. Tap to try again.")));
    return [" = ", shown, " ", odds];
  });
}

export function startRolls() {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.matches(".dice-roll")) rollInText(button);
    if (button?.matches(".roll-table")) rollOnTable(button);
  });
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target.matches(".dice-choice")) chooseDice(target);
  });
}
