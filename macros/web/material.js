// What other scripts need of the page around them. Only the theme's own scripts know Material's markup.

const TOAST_MS = 2500;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let toastTimer;

/**
 * An element that every page has.
 * @param {string} selector
 */
export function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Shows a short message for a moment, and has screen readers say it.
 * @param {string} text
 */
export function toast(text) {
  const message = part(".md-dialog");
  message.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => message.replaceChildren(), TOAST_MS);
}

/** How many pixels at the top of the window the header covers. */
export function headerHeight() {
  return part(".md-header").offsetHeight;
}

/** Where to put something that floats over the page. It is replaced when the page changes. */
export function pageContainer() {
  return part(".md-content");
}

/** The name of the game whose page this is, or "". */
export function currentGame() {
  return part(".page").dataset.game ?? "";
}
