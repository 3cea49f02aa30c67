// Keys that work on every page.

/** What each key clicks. The search's label puts the caret in its box. */
const SHORTCUTS = new Map([
  ...["/", "s", "f"].map((key) => /** @type {const} */ ([key, "label[for=__search]"])),
  ...["n", "."].map((key) => /** @type {const} */ ([key, ".neighbours [rel=next]"])),
  ...["p", ","].map((key) => /** @type {const} */ ([key, ".neighbours [rel=prev]"])),
]);

export function startKeys() {
  document.addEventListener("keydown", (event) => {
    const selector = SHORTCUTS.get(event.key);
    if (!selector || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (document.activeElement?.closest("input, textarea, select, [contenteditable], dialog, .md-search")) return;
    event.preventDefault();
    document.querySelector(selector)?.click();
  });
}
