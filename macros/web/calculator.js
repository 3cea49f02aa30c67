// Carries a form's inputs to Python, and its answer back.

import { markPresets } from "./controls.js";
import { addressWith, FormAddress, inputsInAddress, readInputs, writeInputs } from "./inputs.js";
import { toast } from "./material.js";
import { siteRoot, thisStay } from "./navigation.js";
import { patch } from "./patch.js";
import { recall, remember } from "./remembered.js";

/** @typedef {import("./inputs.js").Inputs} Inputs */

/** @type {Record<string, string>} */
const STATUS = {
  loading: "Out of date: the calculator is still loading…",
  outdated: "Working…",
  invalid: "Out of date: mend the marked input.",
  failed: "The calculator could not load.",
  crashed: "Out of date: that question could not be answered.",
};
// Most answers come within a frame, and a screen reader should not hear "Working" before each.
const WORKING_DELAY_MS = 200;
const MOST_STAYS = 10;
/** @type {Map<HTMLElement, Calculator>} */
const mounted = new Map();

class Calculator {
  /** What the reader did with the dice since the last question: "roll", "settle" or "clear". */
  act = "";
  hasNewDice = false;
  isAsking = false;
  edition = 0;
  /** Whether the answer that came with the form still fits the inputs. */
  isBaked = true;
  /** @type {Record<string, unknown>} Values from a link that no chip or checkbox can hold. Python reads or refuses them. */
  unplaced = {};
  /** @type {Set<string>} */
  editedNames = new Set();
  /** @type {Message | null} */
  dice = null;
  /** Whether `dice` were rolled on another form or for other inputs, and so belong with the earlier rolls. */
  isElsewhere = false;
  /** Whether a reload or Back brought the dice back, and the screen has yet to hear of them. */
  isResumed = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  statusTimer;

  /**
   * @param {HTMLElement} form
   * @param {AbortSignal} signal
   */
  constructor(form, signal) {
    this.form = form;
    this.signal = signal;
    this.name = form.getAttribute("data-calculator") ?? "";
    this.setup = form.getAttribute("data-setup");
    // A screen's address and inputs are the screen's own.
    this.address = form.closest("[data-screens]")
      ? null
      : new FormAddress(form, () => this.inputs(), (inputs) => this.startAgain(inputs), signal);
    // A roll that is opened from a sheet again starts with an empty table.
    this.stay = this.address ? "" : thisStay();
    form.addEventListener("input", ({ target }) => this.edited(/** @type {HTMLInputElement} */ (target)));
    form.addEventListener("change", ({ target }) => this.typingEnded(/** @type {HTMLElement} */ (target)));
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("click", ({ target }) => {
      const control = /** @type {HTMLElement} */ (target).closest("[data-action]");
      if (control) this.actions[control.dataset.action ?? ""]?.(control);
    });
    tablesidePython.addEventListener("change", () => this.runtimeChanged(), { signal });
    this.start();
  }

  start() {
    const id = this.form.getAttribute("id");
    const resumed = recall(this.name).stays?.find(({ stay, form }) => stay === this.stay && form === id);
    const memory = resumed ?? recall(this.name);
    const linked = this.address ? inputsInAddress(this.form) : {};
    const isLinked = Object.keys(linked).length > 0;
    this.part(".asking").removeAttribute("disabled");
    this.setState("baked");
    if (isLinked || location.hash === `#${id}`) this.unfold();
    if (this.address || resumed) this.place(isLinked ? linked : memory.inputs);
    this.isResumed = Boolean(resumed);
    this.dice = memory.dice;
    this.isElsewhere = memory.shownOn !== this.whereabouts();
    this.ask();
  }

  /** @type {Record<string, (control: HTMLElement) => unknown>} */
  actions = {
    roll: () => this.ask("roll"),
    clear: () => {
      this.form.querySelector("[data-action=roll]")?.focus();
      this.ask("clear");
    },
    unfold: () => {
      this.unfold();
      const asking = this.part(".asking");
      asking.tabIndex = -1;
      asking.focus({ preventScroll: true });
    },
    retry: () => tablesidePython.state === "failed" ? tablesidePython.retry() : this.ask(),
    reset: () => {
      remember(this.name, { inputs: {} });
      this.address?.set(null);
      this.startAgain({});
    },
    open: (link) => {
      const page = /** @type {HTMLAnchorElement} */ (link);
      page.href = addressWith(this.form, this.inputs(), page.href, "").href;
    },
    share: async () => {
      const url = addressWith(this.form, this.inputs());
      if (!document.querySelector("[data-layout=calculator]")) url.hash = this.form.getAttribute("id") ?? "";
      try {
        await navigator.clipboard.writeText(url.href);
        toast("Link copied");
      } catch {
        prompt("Copy this link", url.href);
      }
    },
  };

  /** @param {string} selector For an element that every form has. */
  part(selector) {
    return /** @type {HTMLElement} */ (this.form.querySelector(selector));
  }

  /** @param {string} name */
  field(name) {
    return this.form.querySelector(`[data-field="${CSS.escape(name)}"]`);
  }

  inputs() {
    return /** @type {Inputs} */ ({ ...readInputs(this.form), ...this.unplaced });
  }

  /** The same after a reload, or Back, and so the dice are still there. */
  whereabouts() {
    return JSON.stringify([location.pathname, this.form.getAttribute("id"), this.stay, this.inputs()]);
  }

  unfold() {
    this.form.removeAttribute("data-folds");
  }

  /** @param {Inputs} inputs */
  startAgain(inputs) {
    this.unplaced = {};
    this.editedNames.clear();
    this.isElsewhere = true;
    if (Object.keys(inputs).length) this.unfold();
    this.place({ ...readInputs(this.form, true), ...inputs });
    this.ask();
  }

  /** @param {Record<string, unknown>} values */
  place(values) {
    writeInputs(this.form, values);
    const held = readInputs(this.form);
    for (const [name, value] of Object.entries(values)) {
      const isChosen = this.field(name)?.querySelector("select, [type=radio], [type=checkbox]");
      if (isChosen && held[name] !== String(value)) this.unplaced[name] = value;
    }
  }

  /** @param {HTMLInputElement} control */
  edited(control) {
    delete this.unplaced[control.name];
    if (!control.closest("[data-real-dice]")) this.editedNames.add(control.name);
    this.ask();
    this.address?.update();
  }

  /** @param {HTMLElement} control */
  typingEnded(control) {
    if (control.closest("[data-real-dice]")) this.ask("settle");
  }

  /** For when a screen has drawn the form again. */
  redrawn() {
    const setup = this.form.getAttribute("data-setup");
    if (setup === this.setup) return;
    this.setup = setup;
    this.isBaked = false;
    this.ask();
  }

  /** One question at a time: what is typed meanwhile is asked next, and the outdated reply is not shown. */
  async ask(act = "") {
    this.edition++;
    if (act && (act !== "settle" || !this.act)) this.act = act;
    markPresets(this.form);
    this.isBaked &&= !act && JSON.stringify(this.inputs()) === JSON.stringify(readInputs(this.form, true));
    if (!this.isBaked) this.setState(tablesidePython.state === "ready" ? "outdated" : "loading");
    if (this.isAsking) return;
    this.isAsking = true;
    try {
      let reply, asked;
      do {
        asked = this.edition;
        reply = await this.send();
      } while (asked !== this.edition && !this.signal.aborted);
      this.show(reply);
    } catch (error) {
      console.error(error);
      this.setState(tablesidePython.state === "failed" ? "failed" : "crashed");
    } finally {
      this.isAsking = false;
    }
  }

  async send() {
    const { name: calculator, act, dice, setup, isElsewhere: elsewhere, isResumed: resumed } = this;
    const inputs = this.inputs();
    this.act = "";
    const request = { ask: "calculate", calculator, inputs, root: siteRoot, act, dice, setup, elsewhere, resumed };
    const reply = await tablesidePython.call(request, { isRepeatable: true });
    if (!reply.parts) return reply;
    // What happened to the dice counts even if the reply is outdated.
    this.dice = reply.dice;
    if (elsewhere) this.isElsewhere = false;
    this.isResumed = false;
    this.hasNewDice ||= act === "roll";
    this.emptyDice(reply.cleared, inputs, reply.typed);
    if (reply.roll) this.form.dispatchEvent(new CustomEvent("roll", { bubbles: true, detail: reply.roll }));
    return reply;
  }

  /**
   * Empties the fields whose dice made way for the next roll, unless they have been typed in since.
   * @param {string[]} names
   * @param {Inputs} asked
   * @param {Inputs} empty
   */
  emptyDice(names, asked, empty) {
    const held = this.inputs();
    const stale = names.filter((name) => held[name] === asked[name] && held[name] !== empty[name]);
    writeInputs(this.form, Object.fromEntries(stale.map((name) => [name, empty[name]])));
    if (stale.length) this.address?.update();
  }

  /** @param {Message} reply */
  show({ parts, problems = {}, typed, dice, button }) {
    this.showProblems(problems);
    if (!parts) {
      const homeless = Object.keys(problems).filter((name) => !this.field(name));
      return this.setState("invalid", homeless.map((name) => (name && `${name}: `) + problems[name]).join(" "));
    }
    writeInputs(this.form, Object.fromEntries(Object.keys(this.unplaced).map((name) => [name, typed[name]])));
    this.unplaced = {};
    for (const part of this.form.querySelectorAll("[data-part]")) {
      // New dice replace the old even if they match, so that they land, and are announced, again.
      if (this.hasNewDice && part.dataset.part === "ruling") part.replaceChildren();
      patch(part, parts[part.dataset.part ?? ""]);
    }
    this.form.querySelector("[data-action=roll]")?.replaceChildren(button);
    this.form.querySelector(".recent")?.replaceChildren(...dice.earlier.map(listItem));
    if (this.hasNewDice) this.form.querySelector(".ruling")?.scrollIntoView({ block: "nearest" });
    this.hasNewDice = false;
    this.setState("live");
    if (!this.signal.aborted) this.keepForTheVisit();
  }

  /** @param {Record<string, string>} problems */
  showProblems(problems) {
    for (const field of this.form.querySelectorAll("[data-field]")) {
      const problem = problems[field.dataset.field ?? ""] ?? "";
      const message = field.querySelector(".problem");
      if (!message || message.textContent === problem) continue;
      message.textContent = problem;
      for (const control of field.querySelectorAll("[name]")) {
        control.setAttribute("aria-invalid", String(problem !== ""));
      }
      if (!problem) continue;
      field.closest("details")?.setAttribute("open", "");
      this.unfold();
    }
  }

  keepForTheVisit() {
    const held = this.inputs();
    const edited = this.address ? [...this.editedNames].map((name) => [name, held[name]]) : [];
    const inputs = { ...recall(this.name).inputs, ...Object.fromEntries(edited) };
    const table = { dice: this.dice, shownOn: this.whereabouts() };
    const stays = (recall(this.name).stays ?? []).filter(({ stay }) => stay !== this.stay);
    if (this.stay) stays.push({ ...table, inputs: held, stay: this.stay, form: this.form.getAttribute("id") });
    remember(this.name, { ...table, inputs, stays: stays.slice(-MOST_STAYS) });
  }

  /** @param {string} state */
  setState(state, message = "") {
    this.form.dataset.state = state;
    const say = () => {
      this.part(".status span").textContent = message || STATUS[state] || "";
      this.form.toggleAttribute("data-outdated", state !== "live" && !this.isBaked);
    };
    clearTimeout(this.statusTimer);
    if (state === "outdated") this.statusTimer = setTimeout(say, WORKING_DELAY_MS);
    else say();
    this.part(".status button").hidden = state !== "failed" && state !== "crashed";
  }

  runtimeChanged() {
    if (tablesidePython.state === "failed" || this.form.dataset.state !== "failed") return;
    this.setState("baked");
    this.ask();
  }
}

/** @param {string} text */
function listItem(text) {
  return Object.assign(document.createElement("li"), { textContent: text });
}

/**
 * Sets some of a form's inputs and answers again, leaving the address alone.
 * @param {HTMLElement} form
 * @param {Record<string, unknown>} values
 */
export function fill(form, values) {
  mounted.get(form)?.place(values);
  mounted.get(form)?.ask();
}

/**
 * Brings the page's forms to life. A screen calls it after each drawing.
 * @param {AbortSignal} signal
 */
export function mountCalculators(signal) {
  for (const form of mounted.keys()) if (!form.isConnected) mounted.delete(form);
  for (const form of document.querySelectorAll("form[data-calculator]")) {
    if (mounted.has(form)) mounted.get(form)?.redrawn();
    else mounted.set(form, new Calculator(form, signal));
  }
}
