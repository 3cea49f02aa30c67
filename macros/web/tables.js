// Sorts and filters a table that has tools above it. What was chosen is kept for Back and for a reload.

import { inOrder } from "./cell-order.js";
import { word } from "./words.js";

/** @typedef {{ words: string, chosen: Record<string, string>, column: number, direction: number }} View */

/** @param {Element} cell */
function textOf(cell) {
  const extras = ".row-link, .house-rule sup, .dice-result";
  const bare = cell.querySelector(extras) ? /** @type {Element} */ (cell.cloneNode(true)) : cell;
  for (const extra of bare.querySelectorAll(extras)) extra.remove();
  return bare.textContent?.trim() ?? "";
}

/** @param {string} text */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("−", "-").toLowerCase();
}

class SortedTable {
  /** @type {View} */
  view = { words: "", chosen: {}, column: 0, direction: 0 };
  count = Object.assign(document.createElement("output"), { className: "rows-shown" });

  /**
   * @param {HTMLElement} tools
   * @param {string} key Tells it from the page's other tables.
   */
  constructor(tools, key) {
    const table = /** @type {HTMLTableElement} */ (tools.parentElement?.querySelector("table"));
    this.tools = tools;
    this.key = key;
    this.body = table.tBodies[0];
    this.headings = [...table.querySelectorAll("thead tr:not([hidden]) > *")];
    this.search = tools.querySelector("input");
    this.choosers = [...tools.querySelectorAll("[data-filter-column]")];
    this.rows = [...this.body.rows].map((row) => {
      const cells = [...row.cells].map(textOf);
      return { row, cells, words: folded(cells.filter((_, at) => !row.cells[at].matches(".chance")).join(" ")) };
    });
    this.language = document.documentElement.lang || undefined;
  }

  /** @param {AbortSignal} signal */
  mount(signal) {
    if (this.tools.hasAttribute("data-sorts")) {
      this.headings.forEach((heading, column) => this.addSorting(heading, column));
    }
    for (const chooser of this.choosers) this.addChoosing(chooser);
    this.search?.addEventListener("input", () => this.change({ words: this.search?.value }));
    this.tools.append(this.count);
    addEventListener("hashchange", () => this.reveal(), { signal });
    const saved = history.state?.tables?.[this.key];
    if (saved) this.show(saved);
  }

  /**
   * A third tap gives the author's order back.
   * @param {HTMLElement} heading
   * @param {number} column
   */
  addSorting(heading, column) {
    if (!heading.textContent?.trim() || heading.matches(".chance, :has(a)")) return;
    const button = Object.assign(document.createElement("button"), { type: "button", className: "sort" });
    button.dataset.repeats = "";
    button.append(...heading.childNodes);
    button.onclick = () => {
      const now = this.view.column === column ? this.view.direction : 0;
      this.change({ column, direction: now === 0 ? 1 : now === 1 ? -1 : 0 });
    };
    heading.append(button);
  }

  /** @param {HTMLElement} chooser Chips, or a menu. */
  addChoosing(chooser) {
    const column = Number(chooser.dataset.filterColumn);
    const choose = (/** @type {string} */ value) => this.change({ chosen: { ...this.view.chosen, [column]: value } });
    if (chooser instanceof HTMLSelectElement) {
      const values = new Set(this.rows.flatMap(({ cells }) => cells[column].split(", ")).filter(Boolean));
      chooser.append(...inOrder([...values], String, 1, this.language).map((value) => new Option(value, value)));
      chooser.onchange = () => choose(chooser.value);
    } else {
      for (const chip of chooser.querySelectorAll("button")) chip.onclick = () => choose(chip.value);
    }
  }

  /** A link to a row that is filtered out brings it back. */
  reveal() {
    const row = this.body.querySelector("tr[hidden]:target, tr[hidden]:has(:target)");
    if (row) this.change({ words: "", chosen: {} });
    row?.scrollIntoView();
  }

  /** @param {Partial<View>} changes */
  change(changes) {
    this.show({ ...this.view, ...changes });
    history.replaceState({ ...history.state, tables: { ...history.state?.tables, [this.key]: this.view } }, "");
  }

  /** @param {View} view */
  show(view) {
    if (view.column !== this.view.column || view.direction !== this.view.direction) this.sort(view);
    this.view = view;
    if (this.search && this.search.value !== view.words) this.search.value = view.words;
    for (const chooser of this.choosers) {
      const value = view.chosen[chooser.dataset.filterColumn ?? ""] ?? "";
      if (chooser instanceof HTMLSelectElement) chooser.value = value;
      chooser.classList.toggle("is-chosen", value !== "");
      for (const chip of chooser.querySelectorAll("button")) {
        chip.setAttribute("aria-pressed", `${chip.value === value}`);
      }
    }
    this.filter(view);
  }

  /** @param {View} view */
  sort({ column, direction }) {
    this.headings.forEach((heading, at) => {
      if (at === column && direction) heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      else heading.removeAttribute("aria-sort");
    });
    const rows = direction ? inOrder(this.rows, ({ cells }) => cells[column], direction, this.language) : this.rows;
    // Emptied first, as taking rows out one at a time is slow in a table of thousands.
    this.body.replaceChildren();
    for (const { row } of rows) this.body.append(row);
  }

  /** @param {View} view */
  filter(view) {
    const wanted = folded(view.words).split(/\s+/);
    const chosen = Object.entries(view.chosen).filter(([, value]) => value);
    let shown = 0;
    for (const { row, cells, words } of this.rows) {
      const fits = wanted.every((each) => words.includes(each)) &&
        chosen.every(([column, value]) => `, ${cells[Number(column)]}, `.includes(`, ${value}, `));
      if (row.hidden === fits) row.hidden = !fits;
      shown += Number(fits);
    }
    const total = this.rows.length;
    this.count.value = shown === total ? "" : word("{shown} of {total}", { shown, total });
  }
}

/** @param {AbortSignal} signal */
export function mountTables(signal) {
  const filtering = [...document.querySelectorAll(".table-tools")].filter((tools) =>
    tools.querySelector("input, [data-filter-column]")
  );
  filtering.forEach((tools, place) => new SortedTable(tools, String(place)).mount(signal));
}
