// Loaded first in every page's head, so that Python starts while the page is still loading.

import { Python } from "./python.js";

const base = /** @type {HTMLScriptElement} */ (document.currentScript).src;
// A page may run this twice.
if (!("tablesidePython" in globalThis)) Object.assign(globalThis, { tablesidePython: new Python(RUNTIME, base) });
