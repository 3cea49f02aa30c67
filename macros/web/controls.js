// Steppers and presets, wherever they appear. They only change an input's text: Python judges it.

/**
 * @param {HTMLInputElement} input
 * @param {string | number} value
 */
function enter(input, value) {
  input.value = String(value);
  input.dispatchEvent(new Event("input", { bubbles: true }));
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {HTMLElement} button */
function step(button) {
  const input = /** @type {HTMLInputElement} */ (button.parentElement?.querySelector("input"));
  const [low, high] = [Number(input.dataset.low), Number(input.dataset.high)];
  const current = parseInt(input.value.replace(/[−–]/, "-").replace(/\s/g, ""), 10);
  const wanted = Number.isNaN(current) ? 0 : current + Number(button.dataset.step);
  enter(input, Math.min(Math.max(wanted, low), high));
}

/** @param {HTMLElement} button */
function presetInput(button) {
  const named = `input[name="${CSS.escape(button.dataset.set ?? "")}"]`;
  return /** @type {HTMLInputElement} */ (button.closest("form, .fields")?.querySelector(named));
}

/** @param {HTMLElement} container */
export function markPresets(container) {
  for (const button of container.querySelectorAll("[data-set]")) {
    button.setAttribute("aria-pressed", String(presetInput(button).value.trim() === button.getAttribute("value")));
  }
}

/**
 * When Safari brings a page back, it resets whatever has autocomplete off, and leaves the answer as it was.
 * @param {PageTransitionEvent} event
 */
function keepInputsOnReturn({ persisted }) {
  for (const element of persisted ? document.querySelectorAll(".page [autocomplete=off]") : []) {
    element.setAttribute("autocomplete", "on");
    addEventListener("pageshow", () => element.setAttribute("autocomplete", "off"), { once: true });
  }
}

export function startControls() {
  addEventListener("pagehide", keepInputsOnReturn);
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.step) step(button);
    else if (button?.dataset.set) enter(presetInput(button), button.getAttribute("value") ?? "");
  });
  document.addEventListener("keydown", (event) => {
    const side = { ArrowDown: "first", ArrowUp: "last" }[event.key];
    const { target } = event;
    if (!side || !(target instanceof HTMLInputElement)) return;
    const button = target.closest(".stepper")?.querySelector(`[data-step]:${side}-of-type`);
    if (!button) return;
    event.preventDefault();
    step(button);
  });
}
