// Opens and closes the search box, with its keys. The engine and the index load at the first focus.
// On a phone the open box covers the page, which is neither locked nor scrolled, so the reader keeps their place.

import { currentGame, part } from "../material.js";
import { word } from "../words.js";
import { loadSearch } from "./start.js";

const box = part(".md-search");
const input = /** @type {HTMLInputElement} */ (part(".md-search__input"));
const status = part(".md-search-result__meta");
const list = part(".md-search-result__list");

/** @type {ReturnType<typeof loadSearch> | null} */
let loading = null;
/** @type {HTMLElement | null} */
let cameFrom = null;
/** Android's Back closes the box, where the browser offers that. @type {{ destroy(): void } | undefined} */
let backWatcher;

const isOpen = () => box.classList.contains("is-open");

async function update() {
  open();
  if (!loading) status.textContent = word("Loading the search");
  loading ??= loadSearch({ status, list });
  const show = await loading.catch(() => null);
  if (show) {
    show(input.value, currentGame());
  } else {
    loading = null;
    status.textContent = word("The search could not load. Type to try again.");
    list.replaceChildren();
  }
}

function open() {
  if (isOpen()) return;
  box.classList.add("is-open");
  const Watcher = Reflect.get(globalThis, "CloseWatcher");
  backWatcher = Watcher && Object.assign(new Watcher(), { onclose: close });
}

function close() {
  box.classList.remove("is-open");
  backWatcher?.destroy();
  if (box.contains(document.activeElement)) /** @type {HTMLElement} */ (document.activeElement).blur();
}

/** @param {string} query */
function ask(query) {
  input.value = query;
  input.focus({ preventScroll: true });
  update();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!isOpen() || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const isOnButton = document.activeElement instanceof HTMLButtonElement;
  if (step) {
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a, button")];
    const here = Math.max(0, stops.findIndex((stop) => stop === document.activeElement));
    stops.at((here + step) % stops.length)?.focus();
  } else if (event.key === "Escape") {
    close();
    cameFrom?.focus({ preventScroll: true });
  } else if (event.key === "Tab") {
    input.focus({ preventScroll: true });
    box.classList.remove("is-open");
    backWatcher?.destroy();
  } else if (event.key !== "Enter" && event.key !== "Shift" && !(event.key === " " && isOnButton)) {
    input.focus({ preventScroll: true });
  }
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  const example = target.closest("[data-search]")?.dataset.search;
  if (example !== undefined) {
    event.preventDefault();
    ask(example);
  } else if (target.closest("label[for=__search]")) {
    // The label's own way would scroll the page.
    event.preventDefault();
    input.blur();
    input.focus({ preventScroll: true });
  } else if (target.closest("a, .search-close") || !event.composedPath().includes(box)) {
    if (isOpen()) close();
  }
}

export function startSearch() {
  input.addEventListener("focus", ({ relatedTarget }) => {
    if (isOpen()) return;
    cameFrom = relatedTarget instanceof HTMLElement ? relatedTarget : null;
    input.select();
    update();
  });
  input.addEventListener("input", () => {
    part(".md-search__scrollwrap").scrollTop = 0;
    update();
  });
  input.form?.addEventListener("reset", () => ask(""));
  input.form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    await update();
    if (isOpen()) list.querySelector("a")?.click();
  });
  document.addEventListener("click", onClick, { capture: true });
  document.addEventListener("keydown", onKey);

  // The reader was quicker than this script.
  if (document.activeElement === input) update();
}
