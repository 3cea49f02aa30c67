// One tap, one act. For a moment after a tap, an unseen shield lies where the button was, so that the second tap
// of a double tap hits neither that button nor whatever is drawn there next, be it a button, a link or a field.

const SHIELD_MS = 350;
// A finger's second tap lands near its first, which may be just off the button.
const WOBBLE_PX = 16;
const GUARDED = ".page :is(button, summary, a[href*='?'], a[data-table])";
const COUNTS_EVERY_TAP = ":is([data-step], [data-repeats], .stepper *, .counter *)";

/** @param {Element} button */
export function countsEveryTap(button) {
  return button.matches(COUNTS_EVERY_TAP);
}

/**
 * @param {DOMRect} button
 * @param {MouseEvent} tap
 */
function shield(button, { clientX: x, clientY: y }) {
  const left = Math.min(button.left, x - WOBBLE_PX);
  const top = Math.min(button.top, y - WOBBLE_PX);
  const width = Math.max(button.right, x + WOBBLE_PX) - left;
  const height = Math.max(button.bottom, y + WOBBLE_PX) - top;
  const element = document.createElement("div");
  element.className = "tap-shield";
  element.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  // Focus stays where the first tap put it. Phones also aim a tap only at what listens for one.
  element.onmousedown = (event) => event.preventDefault();
  element.onclick = (event) => event.stopPropagation();
  document.body.append(element);
  setTimeout(() => element.remove(), SHIELD_MS);
}

/** @param {MouseEvent} event */
function tapped(event) {
  const { target, detail } = event;
  const button = target instanceof Element ? target.closest(GUARDED) : null;
  // A keyboard's click has no count, and no place.
  if (button && detail && !countsEveryTap(button)) shield(button.getBoundingClientRect(), event);
}

export function guardTaps() {
  document.addEventListener("click", tapped, { capture: true });
}
