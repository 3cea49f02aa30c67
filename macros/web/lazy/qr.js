// Draws a QR code.

import { correction, generate } from "lean-qr";

/**
 * It is black on white in either theme, as some cameras read no other, with one pixel for each square.
 * @param {HTMLCanvasElement} canvas
 * @param {string} text
 */
export function drawCode(canvas, text) {
  const code = generate(text, { minCorrectionLevel: correction.L });
  code.toCanvas(canvas, { on: [0, 0, 0, 255], off: [255, 255, 255, 255] });
}
