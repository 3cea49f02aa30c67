// Starts what surrounds a page's content.

import { startDrawer } from "./drawer.js";
import { startKeys } from "./keys.js";
import { startMenu } from "./menu.js";
import { startOutline } from "./outline.js";
import { startScheme } from "./scheme.js";

export function startFrame() {
  startScheme();
  startDrawer();
  startKeys();
  // After the page has been drawn, and its calculators have asked their first questions.
  requestAnimationFrame(() =>
    setTimeout(() => {
      startMenu();
      startOutline();
    })
  );
}
