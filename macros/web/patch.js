// Changes a part of the page to new HTML, in place.

import morphdom from "morphdom";

/** @param {Element} element */
function isBeingTyped(element) {
  return element === document.activeElement && element.matches("input[type=text], textarea");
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
  morphdom(element, wanted, {
    childrenOnly: true,
    onBeforeElUpdated(current, next) {
      if (current.tagName === "DETAILS") next.toggleAttribute("open", current.hasAttribute("open"));
      return !isLeftAlone(current, next) && !current.isEqualNode(next);
    },
  });
}
