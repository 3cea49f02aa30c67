// Redraws a screen without losing what the reader has typed and Python has not yet taken.

import { markPresets } from "../controls.js";
import { patch } from "../patch.js";

// A calculator inside a screen looks after its own.
const CONTROLS = ":is(input:not([type=file]), select, textarea):not(form[data-calculator] *)";

/**
 * A select or a textarea is treated as an input that lacks some properties.
 * @typedef {HTMLInputElement} Control
 * @typedef {Record<string, string | boolean>} Drafts
 */

/** @param {Control} control */
function isTicked(control) {
  return control.type === "checkbox" || control.type === "radio";
}

/** @param {Control} control */
function held(control) {
  return isTicked(control) ? control.checked : control.value;
}

/** @param {Control} control */
function drawn(control) {
  if (control instanceof HTMLSelectElement) {
    return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value ?? "";
  }
  return isTicked(control) ? control.defaultChecked : control.defaultValue;
}

/**
 * @param {Control} control
 * @param {string | boolean} value
 */
function hold(control, value) {
  if (held(control) === value) return;
  if (isTicked(control)) control.checked = Boolean(value);
  else control.value = String(value);
}

/**
 * The same for a set of radio buttons, and for a control that has been drawn afresh.
 * @param {HTMLFormElement | null | undefined} form
 * @param {string} name
 */
export function fieldKey(form, name) {
  return `${form?.getAttribute("id")} ${name}`;
}

/** @param {Control} control */
function controlKey(control) {
  return `${fieldKey(control.form, control.name || control.id)} ${control.type === "radio" ? control.value : ""}`;
}

/** @param {Control} control */
function isLive(control) {
  return Boolean(control.form?.hasAttribute("data-live"));
}

/** The text control that has the caret, if any. */
function beingTyped() {
  const control = /** @type {Control | null} */ (document.activeElement);
  return control?.selectionStart == null ? null : control;
}

/** Gives a function that puts the caret back, since setting a control's text moves it. */
function rememberCaret() {
  const control = beingTyped();
  if (!control) return () => {};
  const { selectionStart: start, selectionEnd: end, selectionDirection: direction, scrollTop } = control;
  return () => {
    if (control.selectionStart === start && control.selectionEnd === end) return;
    control.setSelectionRange(start, end, direction ?? undefined);
    control.scrollTop = scrollTop;
  };
}

/**
 * A calculator stays as it is while its id does, and takes only its new settings from the drawing.
 * @param {Element} current
 * @param {Element} next
 */
function keepCalculator(current, next) {
  if (current.getAttribute("id") !== next.getAttribute("id")) return false;
  for (const name of ["data-setup", "data-on-roll"]) {
    const value = next.getAttribute(name);
    if (value === null) current.removeAttribute(name);
    else current.setAttribute(name, value);
  }
  return true;
}

export class Typing {
  /**
   * By field, how many of its edits are on their way to Python.
   * @type {Map<string, number>}
   */
  waiting = new Map();
  /**
   * By field, why it was not saved.
   * @type {Map<string, string>}
   */
  problems = new Map();

  /** @param {HTMLElement} view */
  constructor(view) {
    this.view = view;
  }

  /** @returns {Control[]} */
  controls() {
    return [...this.view.querySelectorAll(CONTROLS)].map((control) => /** @type {Control} */ (control));
  }

  /**
   * @param {string} key
   * @param {number} by
   */
  count(key, by) {
    const count = (this.waiting.get(key) ?? 0) + by;
    if (count) this.waiting.set(key, count);
    else this.waiting.delete(key);
  }

  /** The controls that save as they are typed in, and hold something that was not saved. */
  unsaved() {
    return this.controls().filter((each) => isLive(each) && this.problems.has(fieldKey(each.form, each.name)));
  }

  /** A form that is submitted is judged afresh each time, but unsaved typing stays until it is mended. */
  clearSubmittedProblems() {
    const unsaved = new Set(this.unsaved().map((control) => fieldKey(control.form, control.name)));
    for (const key of this.problems.keys()) if (!unsaved.has(key)) this.problems.delete(key);
  }

  /**
   * What has been typed or chosen, and is neither saved nor on its way to be.
   * @returns {Drafts}
   */
  drafts() {
    const unsent = this.controls().filter((control) => !isLive(control) && held(control) !== drawn(control));
    return Object.fromEntries([...unsent, ...this.unsaved()].map((control) => [controlKey(control), held(control)]));
  }

  /**
   * Puts drafts back, and gives the controls that took one.
   * @param {Drafts} drafts
   */
  restore(drafts) {
    const restored = this.controls().filter((control) => Object.hasOwn(drafts, controlKey(control)));
    for (const control of restored) {
      hold(control, drafts[controlKey(control)]);
      control.closest("details")?.setAttribute("open", "");
    }
    markPresets(this.view);
    return restored;
  }

  /**
   * `edited` is the field that this drawing answers, and `sent` a form whose text has been taken.
   * @param {string} html
   * @param {{ edited?: string, sent?: HTMLFormElement, isNewView: boolean }} cause
   */
  redraw(html, { edited, sent, isNewView }) {
    if (isNewView) {
      this.problems.clear();
      this.view.querySelector(".screen")?.remove();
    }
    const kept = this.#toKeep(edited, sent);
    const restoreCaret = rememberCaret();
    patch(this.view, html, (current, next) => {
      if (current.matches("form[data-calculator]")) return keepCalculator(current, next);
      const wanted = /** @type {Control} */ (next);
      const typed = beingTyped();
      if (current === typed && kept.has(controlKey(wanted))) return controlKey(typed) === controlKey(wanted);
      // morphdom leaves an empty textarea's text alone, and sets only its value.
      if (current instanceof HTMLTextAreaElement && current.defaultValue !== wanted.defaultValue) {
        current.defaultValue = wanted.defaultValue;
      }
      return false;
    });
    for (const control of this.controls()) {
      const typed = kept.get(controlKey(control));
      hold(control, typed && (typed.isFirm || typed.was === drawn(control)) ? typed.value : drawn(control));
    }
    restoreCaret();
    this.showProblems();
    markPresets(this.view);
  }

  showProblems() {
    for (const control of this.problems.size ? this.controls() : []) {
      const problem = this.problems.get(fieldKey(control.form, control.name));
      const place = control.closest("[data-field]")?.querySelector(".problem");
      if (!problem || !place) continue;
      place.textContent = problem;
      control.setAttribute("aria-invalid", "true");
      control.closest("details")?.setAttribute("open", "");
    }
  }

  /**
   * By control, what it holds. One that `isFirm` outlasts any drawing; a draft yields if Python draws a new value.
   * @param {string | undefined} edited
   * @param {HTMLFormElement | undefined} sent
   */
  #toKeep(edited, sent) {
    /** @type {Map<string, { value: string | boolean, was: string | boolean, isFirm: boolean }>} */
    const kept = new Map();
    for (const control of this.controls()) {
      const key = fieldKey(control.form, control.name);
      const isFirm = this.waiting.has(key) || this.problems.has(key) || (key === edited && control === beingTyped());
      const isDraft = !isLive(control) && held(control) !== drawn(control) && !sent?.contains(control);
      if (isFirm || isDraft) kept.set(controlKey(control), { value: held(control), was: drawn(control), isFirm });
    }
    return kept;
  }
}
