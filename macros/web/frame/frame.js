// Starts what surrounds a page's content.

import { part } from "../material.js";
import { onPage } from "../navigation.js";
import { startDrawer } from "./drawer.js";
import { startKeys } from "./keys.js";
import { drawMenu, listsHeadings } from "./menu.js";
import { mountOutline } from "./outline.js";
import { startScheme } from "./scheme.js";

/** @param {AbortSignal} signal */
async function mountSidebars(signal) {
  part(".md-sidebar--secondary").replaceChildren();
  // Without its file, the menu's button and the foot of the page still lead to the list of all pages.
  await drawMenu().catch(() => {});
  if (signal.aborted) return;
  if (listsHeadings()) {
    addEventListener("scroll", () => part(".md-nav--primary").offsetParent && drawMenu(), { signal });
  } else mountOutline(signal);
}

export function startFrame() {
  startScheme();
  startDrawer();
  startKeys();
  // After the page has been drawn, and its calculators have asked their first questions.
  requestAnimationFrame(() => setTimeout(() => onPage(mountSidebars)));
}
