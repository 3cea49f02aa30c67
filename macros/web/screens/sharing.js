// Ways to hand a link to someone: the clipboard, and a QR code, whose library is loaded only when one is shown.

import { load } from "../load.js";
import { siteRoot } from "../navigation.js";

/**
 * Copies a text box, and says how that went.
 * @param {string} id
 */
export async function copy(id) {
  const source = /** @type {HTMLTextAreaElement} */ (document.getElementById(id));
  source.select();
  try {
    await navigator.clipboard.writeText(source.value);
    return "Copied.";
  } catch {
    return "It is selected: copy it from there.";
  }
}

/**
 * Draws the text of each canvas's `data-qr` on it.
 * @param {HTMLElement} view
 */
export async function drawCodes(view) {
  for (const canvas of view.querySelectorAll("canvas")) {
    if (!canvas.dataset.qr) continue;
    try {
      /** @type {typeof import("../lazy/qr.js")} */
      const { drawCode } = await load(`${siteRoot}assets/lazy/qr.js`);
      drawCode(canvas, canvas.dataset.qr);
    } catch (error) {
      console.error(error);
      canvas.closest("figure")?.replaceChildren("The QR code could not be drawn. The link works without it.");
    }
  }
}
