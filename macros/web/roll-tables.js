// Rolls on a table, and then rolls the dice and linked tables in the result. Each row lists the totals that give it.

import { siteRoot } from "./navigation.js";
import { create, rollDice, showRolling } from "./rolling.js";
import { word } from "./words.js";

const TABLE = ".playable[data-dice]";
// Tables may lead to each other in a circle.
const MOST_TABLES = 12;

/** @typedef {{ table: HTMLElement, address: string }} Found A table, and the address of its page. */

/**
 * The cells beside a total, or else the one below it.
 * @param {HTMLTableCellElement} first
 * @param {number} width The columns that an entry takes, with its total.
 */
function cellsOfEntry(first, width) {
  const row = /** @type {HTMLTableRowElement} */ (first.parentElement);
  if (width > 1) return [...row.cells].slice(first.cellIndex + 1, first.cellIndex + width);
  return [/** @type {HTMLTableElement} */ (row.closest("table")).rows[row.rowIndex + 1].cells[first.cellIndex]];
}

/** @param {HTMLElement} table */
function clearMarks(table) {
  for (const marked of table.querySelectorAll("[aria-current], .is-rolled")) {
    marked.removeAttribute("aria-current");
    marked.classList.remove("is-rolled");
  }
}

/**
 * Marks the entries for a total, and gives the cells of each, less its number and chance.
 * @param {HTMLElement} table
 * @param {number} total
 * @param {number} [column] Takes only this one of an entry's cells. Marks from the columns before it stay.
 */
function markEntries(table, total, column) {
  if (!column) clearMarks(table);
  return [...table.querySelectorAll(`[data-totals~="${total}"]`)].map((first) => {
    const cells = cellsOfEntry(/** @type {HTMLTableCellElement} */ (first), Number(table.dataset.entryWidth));
    // Where the totals run along the top, an entry is a column.
    (cells[0].parentElement === first.parentElement ? first.parentElement : first)?.setAttribute(
      "aria-current",
      "true",
    );
    const taken = column === undefined ? cells : [cells[column]];
    for (const cell of [first, ...taken]) cell.classList.add("is-rolled");
    return taken;
  });
}

/**
 * A cell's content, able to stand on any page.
 * @param {HTMLTableCellElement} cell
 * @param {string} address
 */
function copyOf(cell, address) {
  const copy = create("span", "", ...cell.cloneNode(true).childNodes);
  for (const earlier of copy.querySelectorAll(".dice-result")) earlier.remove();
  for (const inner of copy.querySelectorAll("*")) {
    inner.removeAttribute("id");
    for (const name of ["href", "src"]) {
      const relative = inner.getAttribute(name);
      if (relative) inner.setAttribute(name, new URL(relative, address).href);
    }
  }
  return copy;
}

/**
 * The table that a link leads to: the first under its heading, or the only one on its page.
 * @param {HTMLAnchorElement} link
 * @returns {Promise<Found | undefined>}
 */
async function linkedTable(link) {
  if (!link.href.startsWith(siteRoot) || !link.pathname.endsWith(".html")) return;
  let page = document;
  if (link.pathname !== location.pathname) {
    // A site that is opened from a folder cannot fetch, so there the link is left to be tapped.
    const response = await fetch(link.href).catch(() => null);
    if (!response?.ok) return;
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  }
  const start = link.hash ? page.getElementById(decodeURIComponent(link.hash.slice(1))) : null;
  if (start?.closest("table")) return;
  const landmarks = [...page.querySelectorAll(`.page :is(${TABLE}, h1, h2, h3, h4, h5, h6, [id^="^"])`)];
  const tables = landmarks.filter((each) => each.matches(TABLE));
  const next = start ? landmarks[landmarks.indexOf(start) + 1] : tables.length === 1 && tables[0];
  if (next && next.matches(TABLE) && (!start || landmarks.includes(start))) return { table: next, address: link.href };
}

/**
 * @param {Found} found
 * @param {HTMLElement[]} rolled The tables that this tap has rolled so far.
 * @param {number} [column]
 * @returns {Promise<HTMLElement>}
 */
async function resultOf({ table, address }, rolled, column) {
  // A table that comes up again keeps the mark on its first result.
  if (rolled.includes(table)) table = /** @type {HTMLElement} */ (table.cloneNode(true));
  rolled.push(table);
  const { total, shown } = await rollDice(table.dataset.dice ?? "");
  const headings = table.querySelectorAll("thead tr:not([hidden]) > *");
  const entries = markEntries(table, total, column);
  const lines = create("div", "entry", entries.length ? "" : word("No row has this total."));
  for (const cells of entries) {
    for (const cell of cells.filter((each) => each.textContent?.trim() || each.children.length)) {
      const copy = copyOf(cell, address);
      const name = (cells.length > 1 || column !== undefined) && headings[cell.cellIndex]?.textContent;
      lines.append(create("p", "", name ? create("small", "", `${name} `) : "", copy));
      for (const button of copy.querySelectorAll(".dice-roll")) {
        button.after(create("span", "dice-result", " = ", (await rollDice(button.dataset.roll ?? "")).shown));
      }
      for (const link of copy.querySelectorAll("a")) {
        const linked = rolled.length < MOST_TABLES && await linkedTable(link);
        if (linked) lines.append(await resultOf(linked, rolled));
      }
    }
  }
  return create("div", "outcome", shown, lines);
}

/**
 * Changes the dice of a table that offers several, and its chances with them.
 * @param {HTMLSelectElement} menu
 */
export function chooseDice(menu) {
  const table = /** @type {HTMLElement} */ (menu.closest(TABLE));
  table.dataset.dice = menu.value;
  for (const cell of table.querySelectorAll("[data-chances]")) {
    cell.textContent = cell.getAttribute("data-chances")?.split(" ")[menu.selectedIndex] ?? "";
  }
  clearMarks(table);
  table.querySelector(".table-result")?.replaceChildren();
}

/** @param {HTMLElement} button */
export function rollOnTable(button) {
  const table = /** @type {HTMLElement} */ (button.closest(TABLE));
  const result = table.querySelector(".table-result") ?? create("div", "table-result");
  const count = Number(button.dataset.columns ?? 0);
  return showRolling(button, result, /** @type {Element} */ (button.parentElement), async () => {
    const outcomes = [];
    for (const column of count ? Array(count).keys() : [undefined]) {
      outcomes.push(await resultOf({ table, address: location.href }, [], column));
    }
    return outcomes;
  });
}
