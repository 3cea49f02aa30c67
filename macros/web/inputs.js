// A form's inputs as text, in the form and in the address.

/** @typedef {Record<string, string>} Inputs */

/**
 * Menus and text areas are among them, and differ only where the code below says.
 * @param {HTMLElement} form
 */
function controls(form) {
  return /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input[name], select[name], textarea[name]")]);
}

/**
 * @param {HTMLElement} form
 * @param {boolean} initial Whether to give the values that the form was drawn with.
 */
export function readInputs(form, initial = false) {
  /** @type {Inputs} */
  const inputs = {};
  for (const control of controls(form)) {
    const checked = initial ? control.defaultChecked : control.checked;
    if (control.type === "checkbox") inputs[control.name] = String(checked);
    else if (control.type !== "radio") inputs[control.name] = initial ? initialText(control) : control.value;
    else if (checked) inputs[control.name] = control.value;
  }
  return inputs;
}

/** @param {HTMLInputElement} control */
function initialText(control) {
  return control.defaultValue ?? control.querySelector("[selected]")?.getAttribute("value") ?? "";
}

/**
 * @param {HTMLElement} form
 * @param {Record<string, unknown>} values
 */
export function writeInputs(form, values) {
  const initial = readInputs(form, true);
  for (const control of controls(form)) {
    if (!Object.hasOwn(values, control.name)) continue;
    const value = String(values[control.name]);
    if (control.type === "checkbox") control.checked = value === "true";
    else if (control.type === "radio") control.checked = value === control.value;
    else control.value = value;
    // A folded input that changes the answer must not stay out of sight.
    if (value !== initial[control.name]) control.closest("details")?.setAttribute("open", "");
  }
}

/**
 * The first calculator on a page has the plain keys, and each later one puts its id before them.
 * @param {HTMLElement} form
 */
function prefix(form) {
  return document.querySelector("form[data-calculator]") === form ? "" : `${form.getAttribute("id")}.`;
}

/**
 * @param {HTMLElement} form
 * @returns {Inputs}
 */
export function inputsInAddress(form) {
  const query = new URLSearchParams(location.search);
  const start = prefix(form);
  const names = Object.keys(readInputs(form, true)).filter((name) => query.has(start + name));
  return Object.fromEntries(names.map((name) => [name, query.get(start + name) ?? ""]));
}

/**
 * The address with these inputs in it. Those in view go in even when unchanged, so that a link outlives a change
 * of defaults.
 * @param {HTMLElement} form
 * @param {Inputs | null} inputs
 */
export function addressWith(form, inputs, address = location.href, start = prefix(form)) {
  const url = new URL(address);
  const initial = readInputs(form, true);
  for (const { name, type } of controls(form)) {
    const isInView = type !== "textarea" && !form.querySelector(`details [name="${CSS.escape(name)}"]`);
    const belongs = inputs && (inputs[name] !== initial[name] || (isInView && inputs[name] !== ""));
    if (belongs) url.searchParams.set(start + name, inputs[name]);
    else url.searchParams.delete(start + name);
  }
  return url;
}

// Safari refuses more than 100 changes of address in 10 seconds.
const ADDRESS_PAUSE_MS = 120;

/** Keeps a form's inputs in the address, and notices when Back or a link brings others. */
export class FormAddress {
  path = location.pathname;
  isDue = false;
  isPausing = false;

  /**
   * @param {HTMLElement} form
   * @param {() => Inputs} read
   * @param {(inputs: Inputs) => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(form, read, onChange, signal) {
    this.form = form;
    this.read = read;
    this.query = JSON.stringify(inputsInAddress(form));
    addEventListener("popstate", () => {
      const inputs = inputsInAddress(form);
      if (location.pathname !== this.path || JSON.stringify(inputs) === this.query) return;
      this.query = JSON.stringify(inputs);
      onChange(inputs);
    }, { signal });
    signal.addEventListener("abort", () => this.isDue && this.set(read()));
  }

  update() {
    this.isDue = true;
    if (this.isPausing) return;
    this.set(this.read());
    this.isPausing = true;
    setTimeout(() => {
      this.isPausing = false;
      if (this.isDue) this.update();
    }, ADDRESS_PAUSE_MS);
  }

  /** @param {Inputs | null} inputs */
  set(inputs) {
    this.isDue = false;
    if (location.pathname !== this.path) return;
    history.replaceState(history.state, "", addressWith(this.form, inputs));
    this.query = JSON.stringify(inputsInAddress(this.form));
  }
}
