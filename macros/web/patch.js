// Changes a part of the page to new HTML, in place.

import morphdom from "morphdom";

/** @param {Element} element */
function isBeingTyped(element) {
  return element === document.activeElement && element.matches("input[type=text], textarea");
}

/** @param {HTMLDetailsElement} fold */
function nameOf(fold) {
  return fold.id || fold.querySelector("summary")?.textContent;
}

/**
 * Makes `element` hold `html`, touching only what differs, so that focus, typing and open folds survive.
 * @param {Element} element
 * @param {string} html
 * @param {(current: Element, next: Element) => boolean} isLeftAlone
 */
export function patch(element, html, isLeftAlone = isBeingTyped) {
  const wanted = /** @type {Element} */ (element.cloneNode(false));
  wanted.innerHTML = html;
  // morphdom makes a fold anew when something appears before it.
  const opened = new Set([...element.querySelectorAll("details")].filter((fold) => fold.open).map(nameOf));
  for (const fold of wanted.querySelectorAll("details")) fold.open ||= opened.has(nameOf(fold));
  morphdom(element, wanted, {
    childrenOnly: true,
    onBeforeElUpdated(current, next) {
      if (current.tagName === "DETAILS") next.toggleAttribute("open", current.hasAttribute("open"));
      return !isLeftAlone(current, next) && !current.isEqualNode(next);
    },
  });
}
