// Makes a rules page the reader's own, as Python says: marked rows, added cells, and calculators' first inputs.

import { fill } from "../calculator.js";
import { inputsInAddress, readInputs } from "../inputs.js";
import { actionOf, theSession } from "./session.js";

/**
 * Python's `Following`.
 * @typedef {object} Following
 * @property {string} notice
 * @property {string} screen
 * @property {Record<string, string>} marks
 * @property {Record<string, string>} cells
 * @property {string} heading
 * @property {Record<string, Record<string, string>>} inputs
 * @property {Record<string, string>} remarks
 */

/** @type {Following} */
const NOBODY = { notice: "", screen: "", marks: {}, cells: {}, heading: "", inputs: {}, remarks: {} };

/** The calculators that the address holds no inputs for. */
function untouchedForms() {
  return [...document.forms].filter((form) => calculatorOf(form) && !Object.keys(inputsInAddress(form)).length);
}

/** @param {HTMLFormElement} form */
function calculatorOf(form) {
  return form.getAttribute("data-calculator") ?? "";
}

/** @param {string} id */
function rowWithId(id) {
  return /** @type {HTMLTableRowElement} */ (document.getElementById(id));
}

class Follower {
  /** @type {HTMLElement[]} */
  added = [];
  /** @type {HTMLElement[]} */
  marked = [];
  /** @type {Set<HTMLFormElement>} */
  filled = new Set();
  /** The screen whose actions the notice's buttons are. */
  screen = "";

  /**
   * @param {HTMLElement} page
   * @param {AbortSignal} signal
   */
  constructor(page, signal) {
    this.page = page;
    this.signal = signal;
    theSession().addEventListener("change", () => this.ask(), { signal });
    // Reset goes back to where the calculator started.
    page.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.matches("[data-action=reset]")) this.ask();
    });
    this.ask();
  }

  /** @param {ReturnType<typeof actionOf> | null} action */
  async ask(action = null) {
    const session = theSession();
    const { game } = this.page.dataset;
    const prepare = () => {
      const hasSaved = [...session.documents.texts.keys()].some((key) => key.startsWith(`${game}.`));
      if (!(hasSaved || this.added.length) || (this.signal.aborted && !action)) return null;
      const rows = [...this.page.querySelectorAll("tr[id]")].map((row) => row.id);
      const calculators = untouchedForms().map(calculatorOf);
      return { game, follow: { rows, calculators }, query: { view: this.screen }, action };
    };
    // If Python cannot load, the page stays as it was built, and its calculators say why.
    const reply = await session.ask(prepare, Boolean(action)).catch(console.error);
    if (reply && !this.signal.aborted) this.show(reply.following ?? NOBODY);
  }

  /**
   * Appends an element that the next drawing takes away again.
   * @param {Element} parent
   * @param {string} name
   * @param {Record<string, string>} properties
   */
  add(parent, name, properties) {
    const element = Object.assign(document.createElement(name), properties);
    parent.append(element);
    this.added.push(element);
    return element;
  }

  /** @param {Following} following */
  show(following) {
    this.screen = following.screen;
    for (const element of this.added.splice(0)) element.remove();
    this.markRows(following);
    this.addCells(following);
    this.fillForms(following);
    if (following.notice) this.addNotice(following);
  }

  /** @param {Following} following */
  markRows({ marks }) {
    for (const row of this.marked.splice(0)) row.removeAttribute("aria-current");
    for (const [id, words] of Object.entries(marks)) {
      const row = rowWithId(id);
      row.setAttribute("aria-current", "true");
      this.marked.push(row);
      this.add(row.cells[0], "small", { className: "whose", textContent: words });
    }
  }

  /** @param {Following} following */
  addCells({ cells, heading }) {
    const tables = Object.keys(cells).map((id) => /** @type {HTMLTableElement} */ (rowWithId(id).closest("table")));
    for (const table of new Set(tables)) {
      this.add(table.rows[0], "th", { className: "personal", scope: "col", textContent: heading });
      for (const row of table.tBodies[0].rows) {
        this.add(row, "td", { className: "personal", textContent: cells[row.id] ?? "" });
      }
    }
  }

  /** @param {Following} following */
  fillForms({ inputs, remarks }) {
    for (const form of untouchedForms()) {
      const [values, remark] = [inputs[calculatorOf(form)], remarks[calculatorOf(form)]];
      if (remark) {
        form.querySelector(".headline")?.after(this.add(form, "p", { className: "note", textContent: remark }));
      }
      if (values || this.filled.has(form)) fill(form, { ...readInputs(form, true), ...values });
      if (values) this.filled.add(form);
      else this.filled.delete(form);
    }
  }

  /**
   * It floats at the foot of the window, so that its arrival moves nothing.
   * @param {Following} following
   */
  addNotice({ notice }) {
    const bar = this.add(this.page, "aside", { className: "following", innerHTML: notice });
    bar.setAttribute("aria-label", "Whose numbers these are");
    bar.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.matches("[data-action]")) this.ask(actionOf(target));
    });
  }
}

/** @param {AbortSignal} signal */
export function mountFollowing(signal) {
  const page = document.querySelector(".page");
  const canFollow = page?.dataset.game && page.querySelector("tr[id], form[data-calculator]");
  if (canFollow && !page.querySelector("[data-screens]")) new Follower(page, signal);
}
